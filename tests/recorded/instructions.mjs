// Random 68020 instructions. Each reports a hash of its registers, flags, memory and exception frame.
import { randomFrom, romOf } from "./rom.mjs";

const [SCRATCH, POINTERS, STATE, FRAME, VECTORS] = [0x2000, 0x2400, 0x2800, 0x2880, 0x3000];
const [X, N, Z, V, C] = [16, 8, 4, 2, 1];
const COUNT = 2500;
const { below, long, pick } = randomFrom(68020);

// d7 is always a small index, and a0 to a4 lie in the scratch memory, at any alignment.
const dn = () => `d${below(7)}`;
const an = () => `a${below(5)}`;
const index = () => `d7.${pick("w", "l")}*${pick(1, 2, 4, 8)}`;
const near = () => below(32) - 16;
const control = () =>
  pick(
    `(${an()})`,
    `(${near()},${an()})`,
    `(${near()},${an()},${index()})`,
    `(${near()}.w,${an()},${index()})`,
    `(${SCRATCH + 128}.l,za0,${index()})`,
    `([${4 * below(4)}.w,a5],${index()},${near()}.w)`,
    `([16.l,a5,d7.w*4],${near()}.l)`,
    `([${POINTERS}.w,za5])`,
    `${SCRATCH + below(200)}.${pick("w", "l")}`,
  );
const memory = () => pick(control(), control(), `(${an()})+`, `-(${an()})`);
const alterable = () => pick(dn(), memory());
const value = () => pick(long(), long(), below(70), 0, 0x80000000, 0xffffffff, 0x8000, 2 ** 32 - 1 - below(300));
const constant = (size) => `#${value() % { b: 0x100, w: 0x10000, l: 2 ** 32 }[size]}`;
const data = (size) => pick(dn(), memory(), constant(size), `(digits.l,pc,${index()})`);
const any = (size) => (size === "b" ? data(size) : pick(data(size), data(size), an()));
const condition = () => pick(..."t f hi ls cc cs ne eq vc vs pl mi ge lt gt le".split(" "));
const field = () => `${pick(dn(), control())}{${pick(below(32), "d7")}:${pick(1 + below(32), dn())}}`;
const twoOf = (first = below(7)) => `d${first}:d${(first + 1 + below(6)) % 7}`;
const bothWays = (one, other) => pick(`${one},${other}`, `${other},${one}`);

// Each gives an instruction, and the flags not to compare. README.md says what is left out.
const makers = [
  (s) => [`move.${s} ${any(s)},${alterable()}`],
  (s) => [`${pick("add", "sub", "cmp")}.${s} ${any(s)},${dn()}`],
  (s) => [`${pick("add", "sub", "and", "or", "eor")}.${s} ${pick(dn(), constant(s))},${alterable()}`],
  (s) => [`${pick("and", "or")}.${s} ${data(s)},${dn()}`],
  (s, w) => [`${pick("movea", "adda", "suba", "cmpa")}.${w} ${any(w)},${an()}`],
  (s, w) => [`${pick("addq", "subq")}.${w} #${1 + below(8)},${pick(alterable(), an())}`],
  (s) => [`${pick("clr", "neg", "negx", "not")}.${s} ${alterable()}`],
  (s) => [pick(`tst.${s} ${any(s)}`, `cmpi.${s} ${constant(s)},(digits.l,pc)`, `cmpm.${s} (${an()})+,(${an()})+`)],
  (s) => [`${pick("addx", "subx")}.${s} ${pick(`${dn()},${dn()}`, `-(${an()}),-(${an()})`)}`],
  (s) => [`${pick("asl", "asr", "lsl", "lsr", "rol", "ror", "roxl", "roxr")}${pick(`.${s} ${pick(dn(), "#3")},${dn()}`, `.w ${memory()}`)}`],
  () => [`${pick("btst", "bchg", "bclr", "bset")} ${pick(dn(), `#${below(8)}`)},${alterable()}`],
  () => [pick(`s${condition()} ${alterable()}`, `tas ${dn()}`, `swap ${dn()}`, `exg ${dn()},${an()}`, `exg ${an()},${an()}`)],
  (s, w) => [pick(`ext.${w} ${dn()}`, `extb.l ${dn()}`, `lea ${control()},${an()}`, `pea ${control()}`)],
  (s, w) => [`movep.${w} ${bothWays(dn(), `(${near()},${an()})`)}`],
  (s, w) => [`movem.${w} ${pick(`#${1 + below(0x1fff)},${control()}`, `d1/d4/a0-a2,-(${an()})`, `${pick(control(), `(${an()})+`)},d0/d3/a1-a2`)}`],
  () => [`${pick("mulu", "muls")}.${pick(`w ${data("w")},${dn()}`, `l ${data("l")},${pick(dn(), twoOf())}`)}`, N | Z],
  () => [`${pick("divu", "divs")}${pick(`.w ${data("w")},${dn()}`, `${pick(".l", "l.l")} ${data("l")},${twoOf()}`)}`, N | Z | V],
  () => [`${pick("bftst", "bfchg", "bfclr", "bfset")} ${field()}`],
  () => [pick(`${pick("bfextu", "bfexts", "bfffo")} ${field()},${dn()}`, `bfins ${dn()},${field()}`)],
  (s) => [`move.l d1,(a0); cas.${s} ${pick("d1", dn())},${dn()},${pick("(a0)", memory())}`],
  () => [`move.l d1,(a0); move.l ${pick("d2", "d3")},(a1); cas2.l ${pick("d1", "d0")}:d2,d4:d5,(a0):(a1)`],
  (s) => [`move.${s} #${-below(99)},(a0); move.${s} #${below(99)},(${{ b: 1, w: 2, l: 4 }[s]},a0); cmp2.${s} (a0),${pick(dn(), "d7", "a1")}`, N | V],
  (s, w) => [`chk.${w} ${data(w)},${dn()}`, N | Z | V | C],
  () => [`${pick("pack", "unpk")} ${pick(`${dn()},${dn()}`, `-(${an()}),-(${an()})`)},${constant("w")}`],
  () => [`move.b #0x${below(100)},d0; move.b #0x${below(100)},d1; ${pick("abcd d0,d1", "sbcd d0,d1", "nbcd d0")}`, N | V],
  (s, w) => [pick("trapf", `trapf.${w} #1`, "trapv", `trap #${below(15)}`, "illegal", ".word 0xa000", ".word 0xf200, 0")],
  (s, w) => [pick(`link.${w} ${an()},#${-2 * below(9)}`, `link ${an()},#-4; unlk a0`, `bsr.l 1f; 1: addq.l #6,(sp); rtd #${2 * below(4)}`)],
  () => [`b${pick("ra", "hi", "eq", "lt", "cs")}.${pick("s", "w", "l")} 1f; db${condition()} ${dn()},1f; moveq #1,d0; 1:`],
  (s) => [`moves.${s} ${bothWays(pick(dn(), "a4"), control())}`],
  () => [pick(`move ccr,${alterable()}`, `move ${data("w")},ccr`, `eori ${constant("b")},ccr`, `move sr,${dn()}`)],
  () => [`movec ${dn()},${pick("sfc", "dfc", "usp", "msp")}; movec ${pick("sfc", "dfc", "usp", "isp", "msp", "vbr")},${dn()}`],
  () => [`move #0x0700,sr; ${pick("move sr,d0", "movec vbr,d0", "rte", "move ccr,d0", "reset", "moves.b d0,(a0)")}; trap #3`],
  () => [`move #${pick("0xa700", "0x6700")},sr; nop; bra.s 1f; nop; 1: illegal`],
  () => [`lea ${SCRATCH + 200},a0; movec a0,msp; move #0x3700,sr; move.l d0,-(sp); movec isp,d1; move #0x2700,sr`],
  () => [`move.w #${pick(0, 0x2000, 0xb000)},-(sp); pea 1f; move.w #${0x2700 + below(32)},-(sp); rte; 1:`],
];

const cases = Array.from({ length: COUNT }, (_, i) => {
  const [text, undefinedFlags = 0] = makers[i % makers.length](pick("b", "w", "l"), pick("w", "l"));
  const registers = [
    ...Array.from({ length: 7 }, value),
    below(8) - 4,
    ...Array.from({ length: 5 }, () => SCRATCH + 80 + below(100)),
    POINTERS,
  ];
  return { text, registers, flags: below(32), kept: (X | N | Z | V | C) & ~undefinedFlags };
});

const codeOf = ({ text, registers, flags, kept }, i) => `
        lea     case${i}.l,a6
        jsr     prepare
        move    #${flags},ccr
        ${text}
        jmp     finish
case${i}: .long   ${registers}
        .word   ${kept}
`;

// A case ends at `finish`, or at an exception, whose frame is then part of the result.
const harness = `
        lea     ${VECTORS},a0
        movec   a0,vbr
        moveq   #63,d0
1:      move.l  #caught,(a0)+
        dbra    d0,1b
        moveq   #0,d0
        movec   d0,sfc
        movec   d0,dfc
        movec   d0,usp
        movec   d0,msp
        bra     first
prepare: lea    ${SCRATCH - 64},a0
        move.l  (a6),d0
        moveq   #95,d1
1:      mulu.l  #1103515245,d0
        addq.l  #7,d0
        move.l  d0,(a0)+
        dbra    d1,1b
        lea     ${POINTERS - 16},a0
        moveq   #15,d1
1:      pea     (${SCRATCH + 100}.w,za0,d1.w*2)
        move.l  (sp)+,(a0)+
        dbra    d1,1b
        clr.l   ${FRAME}
        clr.l   ${FRAME + 4}
        movem.l (a6)+,d0-d7/a0-a5
        rts
caught: move.l  (2,sp),${FRAME}
        move.w  (6,sp),${FRAME + 4}
        move.b  (sp),${FRAME + 6}
        move.w  (sp),ccr
finish: movem.l d0-d7/a0-a7,${STATE}
        move    ccr,d0
        and.w   (a6)+,d0
        ext.l   d0
        lea     0xc00,sp
        lea     ${STATE},a0
        moveq   #15,d1
        bsr.s   hash
        lea     ${FRAME},a0
        moveq   #1,d1
        bsr.s   hash
        lea     ${SCRATCH - 64},a0
        moveq   #95,d1
        bsr.s   hash
        bsr     report
        jmp     (a6)
hash:   mulu.l  #16777619,d0
        rol.l   #5,d0
        add.l   (a0)+,d0
        dbra    d1,hash
        rts
first:
`;

export const names = cases.map(({ text }) => text);
export const rom = () => romOf(harness + cases.map(codeOf).join(""));
