// Loops of one instruction, eight times over. Each reports the slots that 50 turns took.
import { romOf } from "./rom.mjs";

const [CHIP_CODE, CHIP_DATA] = [0x4000, 0x8000];

const bodies = [
  "nop", "moveq #1,d0", "add.l d1,d0", "move.w #1,d0", "add.l #100000,d0", "lea (8,a0),a1",
  "lea (8,a0,d2.w),a1", "lsl.l #4,d0", "asr.w d1,d0", "swap d0", "bset d1,d0", "abcd d1,d0",
  "mulu.w d1,d0", "muls.l d1,d0", "divu.w d1,d3", "divs.l d1,d3", "bfextu d1{3:9},d0",
  "bra.s 1f; nop; 1:", "bvs.s 1f; nop; 1:", "bsr.s 1f; bra.s 2f; 1: rts; 2:",
  "move.w (a0),d0", "move.l (a0),d0", "move.l (1,a0),d0", "move.w (8,a0,d2.w),d0",
  "move.w ([4,a0]),d0", "move.l d0,(a0)", "move.w #1,(8,a0)", "move.l (a0),(8,a0)", "add.w d0,(a0)",
  "move.l d0,(a0); add.l d1,d0; add.l d1,d0; add.l d1,d0", "move.l (a0),d0; add.l d1,d0; add.l d1,d0",
  "movem.l d0-d3,(8,a0)", "movem.l (8,a0),d0/d4-d6", "move.w d0,(0x1fe,a6)", "move.l d0,(0x44,a6)",
  "btst #6,(2,a6)", "tst.b 0xbfe001", "move.l (a2),d0",
];

// Where the code runs, CACR, and BPLCON0 for a display that fetches 16 bits at a time.
const settings = {
  cached: ["chip", 9, 0],
  "uncached, in chip RAM": ["chip", 8, 0],
  "uncached, in ROM": ["ROM", 8, 0],
  "cached, under 6 planes": ["chip", 9, 0x6200],
};

const cases = Object.entries(settings).flatMap(([setting, values]) => bodies.map((body) => [setting, body, ...values]));

const codeOf = ([, body, place, cacr, bplcon0], i) => `
        move.w  #${bplcon0},0x100(a6)
        lea     loop${i},a3
        ${place === "chip" ? "bsr     copy" : ""}
        moveq   #${cacr},d0
        bsr     measure
        bra     after${i}
        .balign 4
loop${i}: .rept   8
        ${body}
        .endr
        dbra    d7,loop${i}
        rts
after${i}:
`;

const harness = `
        move.l  #0x0a8130c1,0x8e(a6)
        move.l  #0x003800d0,0x92(a6)
        move.w  #0x8300,0x96(a6)
        bra     first
copy:   lea     ${CHIP_CODE},a1
        moveq   #63,d0
1:      move.l  (a3)+,(a1)+
        dbra    d0,1b
        lea     ${CHIP_CODE},a3
        rts
now:    move.l  4(a6),d0
        move.l  4(a6),d1
        cmp.b   d0,d1
        bls.s   now
        bfextu  d1{15:9},d0
        mulu.w  #227,d0
        bfextu  d1{24:8},d1
        add.l   d1,d0
        rts
measure: movec  d0,cacr
        lea     ${CHIP_DATA},a0
        move.l  a0,(4,a0)
        lea     digits,a2
1:      bsr.s   now
        divu.w  #227,d0
        cmp.w   #12,d0
        bne.s   1b
        bsr.s   now
        move.l  d0,-(sp)
        moveq   #3,d1
        moveq   #0,d2
        move.l  #1000,d3
        moveq   #49,d7
        jsr     (a3)
        bsr.s   now
        sub.l   (sp)+,d0
        bra     report
first:
`;

export const names = cases.map(([setting, body]) => `${setting}: ${body}`);
export const rom = () => romOf(harness + cases.map(codeOf).join(""));
