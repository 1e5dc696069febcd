/* 65816 machine code as ca65 writes it. */
import { hex } from "../ui/format";

/* Sixteen opcodes to each paragraph. An operand is spelt with the placeholders of OPERAND_BYTES. */
const OPCODES = `
    brk b; ora (b,x); cop b; ora b,s; tsb b; ora b; asl b; ora [b]
    php; ora #m; asl a; phd; tsb w; ora w; asl w; ora l

    bpl r; ora (b),y; ora (b); ora (b,s),y; trb b; ora b,x; asl b,x; ora [b],y
    clc; ora w,y; inc a; tcs; trb w; ora w,x; asl w,x; ora l,x

    jsr w; and (b,x); jsl l; and b,s; bit b; and b; rol b; and [b]
    plp; and #m; rol a; pld; bit w; and w; rol w; and l

    bmi r; and (b),y; and (b); and (b,s),y; bit b,x; and b,x; rol b,x; and [b],y
    sec; and w,y; dec a; tsc; bit w,x; and w,x; rol w,x; and l,x

    rti; eor (b,x); wdm b; eor b,s; mvp k; eor b; lsr b; eor [b]
    pha; eor #m; lsr a; phk; jmp w; eor w; lsr w; eor l

    bvc r; eor (b),y; eor (b); eor (b,s),y; mvn k; eor b,x; lsr b,x; eor [b],y
    cli; eor w,y; phy; tcd; jml l; eor w,x; lsr w,x; eor l,x

    rts; adc (b,x); per f; adc b,s; stz b; adc b; ror b; adc [b]
    pla; adc #m; ror a; rtl; jmp (w); adc w; ror w; adc l

    bvs r; adc (b),y; adc (b); adc (b,s),y; stz b,x; adc b,x; ror b,x; adc [b],y
    sei; adc w,y; ply; tdc; jmp (w,x); adc w,x; ror w,x; adc l,x

    bra r; sta (b,x); brl f; sta b,s; sty b; sta b; stx b; sta [b]
    dey; bit #m; txa; phb; sty w; sta w; stx w; sta l

    bcc r; sta (b),y; sta (b); sta (b,s),y; sty b,x; sta b,x; stx b,y; sta [b],y
    tya; sta w,y; txs; txy; stz w; sta w,x; stz w,x; sta l,x

    ldy #i; lda (b,x); ldx #i; lda b,s; ldy b; lda b; ldx b; lda [b]
    tay; lda #m; tax; plb; ldy w; lda w; ldx w; lda l

    bcs r; lda (b),y; lda (b); lda (b,s),y; ldy b,x; lda b,x; ldx b,y; lda [b],y
    clv; lda w,y; tsx; tyx; ldy w,x; lda w,x; ldx w,y; lda l,x

    cpy #i; cmp (b,x); rep #b; cmp b,s; cpy b; cmp b; dec b; cmp [b]
    iny; cmp #m; dex; wai; cpy w; cmp w; dec w; cmp l

    bne r; cmp (b),y; cmp (b); cmp (b,s),y; pei (b); cmp b,x; dec b,x; cmp [b],y
    cld; cmp w,y; phx; stp; jml [w]; cmp w,x; dec w,x; cmp l,x

    cpx #i; sbc (b,x); sep #b; sbc b,s; cpx b; sbc b; inc b; sbc [b]
    inx; sbc #m; nop; xba; cpx w; sbc w; inc w; sbc l

    beq r; sbc (b),y; sbc (b); sbc (b,s),y; pea w; sbc b,x; inc b,x; sbc [b],y
    sed; sbc w,y; plx; xce; jsr (w,x); sbc w,x; inc w,x; sbc l,x`
    .trim()
    .split(/[;\n]\s*/);

const OPERAND_BYTES: Record<string, number | undefined> = {
    b: 1 /* a byte */,
    w: 2 /* a word */,
    l: 3 /* a long address */,
    m: 2 /* a constant as wide as the accumulator */,
    i: 2 /* a constant as wide as the index registers */,
    r: 1 /* a near branch */,
    f: 2 /* a far branch */,
    k: 2 /* a block move's banks */,
};
const PLACEHOLDER = /\b[bwlmirfk]\b/;
/** The bit of the status register that makes such a constant one byte. */
const NARROWED_BY: Record<string, number | undefined> = { m: 0x20, i: 0x10 };
const REP = 0xc2;
const SEP = 0xe2;

export interface Instruction {
    address: number;
    bytes: Uint8Array;
    text: string;
}

/** Starts with 16-bit registers, and follows REP and SEP in the order of their addresses. */
export function disassemble(code: Uint8Array, origin: number): Instruction[] {
    const instructions: Instruction[] = [];
    let status = 0;
    for (let offset = 0; offset < code.length;) {
        const instruction = decode(code.subarray(offset), origin + offset, status);
        const [opcode, bits = 0] = instruction.bytes;
        if (opcode === REP) {
            status &= ~bits;
        } else if (opcode === SEP) {
            status |= bits;
        }
        instructions.push(instruction);
        offset += instruction.bytes.length;
    }
    return instructions;
}

function decode(code: Uint8Array, address: number, status: number): Instruction {
    const pattern = OPCODES[code[0] ?? 0] ?? "";
    const kind = PLACEHOLDER.exec(pattern)?.[0] ?? "";
    const size = status & (NARROWED_BY[kind] ?? 0) ? 1 : (OPERAND_BYTES[kind] ?? 0);
    const bytes = code.subarray(0, 1 + size);
    if (bytes.length <= size) {
        const rest = [...bytes].map((byte) => `$${hex(byte, 2)}`);
        return { address, bytes, text: `.byte ${rest.join(",")}` };
    }
    const value = bytes.subarray(1).reduceRight((high, byte) => (high << 8) | byte, 0);
    const text = pattern.replace(PLACEHOLDER, () => operand(kind, value, size, address));
    return { address, bytes, text };
}

function operand(kind: string, value: number, size: number, address: number): string {
    if (kind === "k") {
        return `#$${hex(value >> 8, 2)},#$${hex(value & 0xff, 2)}`;
    }
    if (kind === "r" || kind === "f") {
        const distance = kind === "r" ? (value << 24) >> 24 : value;
        /* A branch stays in its bank. */
        return `$${hex((address + 1 + size + distance) & 0xffff, 4)}`;
    }
    return `$${hex(value, 2 * size)}`;
}
