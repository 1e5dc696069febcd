// What the probes share: a ROM around their code, which reports in hexadecimal on the serial port.
import { build } from "../e2e/assemble.mjs";

export function randomFrom(seed) {
  const below = (limit) => Math.floor(((seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff) * limit);
  const long = () => below(0x10000) * 0x10000 + below(0x10000);
  return { below, long, pick: (...items) => items[below(items.length)] };
}

// `report` sends d0 as eight digits. The code starts with DMA off and the custom chips in a6.
export function romOf(code) {
  const source = `
        .word   0x1114, 0x4ef9
        .long   start
        .org    0x100
start:  move.w  #0x2700,sr
        move.b  #3,0xbfe201
        move.b  #2,0xbfe001
        lea     0xc00,sp
        lea     0xdff000,a6
        move.w  #0x7fff,0x96(a6)
        move.w  #0x7fff,0x9a(a6)
        move.w  #0x8000,0x2a(a6)
        move.w  #5,0x32(a6)
        bra     main
report: movem.l d0-d2,-(sp)
        moveq   #7,d2
1:      rol.l   #4,d0
        bfextu  d0{28:4},d1
        move.b  (digits,pc,d1.w),d1
        bset    #8,d1
2:      btst    #4,0xdff018
        beq.s   2b
        move.w  d1,0xdff030
3:      btst    #4,0xdff018
        dbeq    d1,3b
        dbra    d2,1b
        movem.l (sp)+,d0-d2
        rts
digits: .ascii  "0123456789abcdef"
main:
${code}
done:   bra.s   done
        .org    0x7fff0
        .word   0x18, 0x19, 0x1a, 0x1b, 0x1c, 0x1d, 0x1e, 0x1f
`;
  const commands = [
    ["m68k-linux-gnu-as", "-m68020", "--register-prefix-optional", "-o", "code.o", "code.s"],
    ["m68k-linux-gnu-ld", "-Ttext=0xf80000", "-e0", "--oformat=binary", "-o", "code.bin", "code.o"],
  ];
  return build(source, commands, "code.bin")[0];
}
