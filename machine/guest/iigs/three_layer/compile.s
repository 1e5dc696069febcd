; The tile compiler: turns BG0 into the code that draws every layer.
;
; Each word of a tile becomes a fragment, in a slot as long as the longest. A shorter one ends with
; a branch over the rest, which is filled with nop so that a listing makes sense.
;
;                 opaque      transparent         mixed               animated
;   one layer     pea DATA    pea DATA            pea DATA            lda TILE,x
;   (3 bytes)                                                         pha
;
;   two layers    pea DATA    lda (POINTER),y     lda (POINTER),y     lda (POINTER),y
;   (9 bytes)                 pha                 and #MASK           and TILE_MASK,x
;                                                 ora #DATA           ora TILE,x
;                                                 pha                 pha
;
;   two, by PEI   pea DATA    pei (BG1)           lda BG1
;   (9 bytes)                                     and #MASK
;                                                 ora #DATA
;                                                 pha
;
;   three layers  pea DATA    lda BG2,x           lda BG2,x
;   (13 bytes)                and [POINTER],y     and [POINTER],y
;                             ora (POINTER),y     ora (POINTER),y
;                             pha                 and #MASK
;                                                 ora #DATA
;                                                 pha
;
; With three layers, `and` and `ora` read one pointer in two ways. With its third byte it points to
; BG1's mask; without, the data bank takes that byte's place, and it points to BG1's pixels.

.include "layout.inc"

PIXEL_LOW_BITS = $1111
STRIP_BYTES    = 2 * TILE_LINES
TWO_NOPS       = OP_NOP * $0101
MERGE_SIZE     = 7              ; and #, ora #, pha

.zeropage

column:         .res 2
slot:           .res 2
place:          .res 2
compiler:       .res 2
entry_filter:   .res 2

; What a column's strips have in common.
map_column:     .res 2
half:           .res 2          ; the offset of its strips in their tiles
offset:         .res 2          ; of its place in a line
behind:         .res 3 * 2      ; the instructions that load what is behind BG0
direct:         .res 2          ; pei
constant:       .res 2          ; pea
push:           .res 2          ; pha, in the high byte
push_and_skip:  .res 2          ; pha and bra

row:            .res 2
pixels:         .res 2
solid:          .res 2
tally:          .res 3          ; each of its two counts is incremented as a word

.code

.proc choose_compiler
        lda kind
        asl
        tax
        lda settings + Settings::worst
        beq :+
        inx
        inx
:       lda f:compilers,x
        sta compiler

        lda #$FFFF
        ldx animating
        bne :+
        lda #$FFFF - ENTRY_ANIMATED
:       ldx settings + Settings::show
        cpx #SHOW_BG0 + 1
        bcc :+
        lda #0                  ; hidden: every tile is the empty one
:       sta entry_filter
        rts
.endproc

; Works out what `column` has in common on every line, at `place`, with `slot`'s operands.
.proc start_column
        lda column
        lsr
        stz half
        bcc :+
        ldx #STRIP_BYTES
        stx half
:       xba                     ; a column of the map is 64 bytes
        lsr
        lsr
        sta map_column
        ldx place
        lda f:WORK + Work::offsets,x
        sta offset

        ldy #OP_PEA
        lda #OP_PEI
        sta direct
        lda #OP_PHA
        cpx #2 * FIELD_WORDS
        bcc :+
        ldy #OP_LDA_IMMEDIATE   ; an edge leaves its word in A
        lda #OP_LDA_DIRECT
        sta direct
        lda #OP_NOP
:       sty constant
        xba
        sta push
        xba
        ora #OP_BRA << 8
        sta push_and_skip

        lda slot                ; the pointers are three bytes apart
        lsr
        adc slot
        xba
        ldx kind
        jmp (.loword(choosers),x)
.endproc

; Each of these has the slot's pointer in the high byte of A.
.proc behind_two
        ora #OP_LDA_INDIRECT_Y
        sta behind
        rts
.endproc

.proc behind_three
        ora #OP_AND_LONG_Y
        sta behind + 2
        eor #OP_AND_LONG_Y ^ OP_ORA_INDIRECT_Y
        sta behind + 4
        ldx slot
        lda f:WORK + Work::bg2_operands,x
        xba
        ora #OP_LDA_DIRECT_X
        sta behind
        rts
.endproc

.proc behind_pei
        lda slot
        bne :+
        ldx place               ; the right edge shares the direct page of the slot to its left
        cpx #2 * RIGHT_EDGE
        bne :+
        lda #2 * FIELD_WORDS
:       xba
        tsb direct
        ora #OP_LDA_DIRECT
        sta behind
        rts
.endproc

; Compiles the started column's strip in row X / 2 of the map.
.proc compile_strip
        stx row
        select_row
        clc
        adc offset
        tay
        txa
        adc map_column
        tax
        lda f:WORK + Work::map,x
        and entry_filter
        bit #ENTRY_ANIMATED
        bne compile_animated
        ora half
        tax
        stz tally
        jmp (compiler)
.endproc

; Y is the strip's first slot, and A its entry. The code names the tile and holds no pixels.
.proc compile_animated
        and #ENTRY_ANIMATED
        dec
        asl
        ldx half
        beq :+
        inc
:       asl
        xba
        ldx kind
        bne over_bg1
        ora #OP_LDA_DIRECT_X
        sta pixels
        store_in_lines push, 1, ::TILE_LINES
        store_in_lines pixels, 0, ::TILE_LINES
        jmp done

over_bg1:
        ora #OP_ORA_DIRECT_X
        sta pixels
        clc
        adc #(ANIMATED_MASKS << 8) + OP_AND_DIRECT_X - OP_ORA_DIRECT_X
        sta solid
        store_in_lines behind, 0, ::TILE_LINES
        store_in_lines solid, 2, ::TILE_LINES
        store_in_lines push, 5, ::TILE_LINES
        store_in_lines pixels, 4, ::TILE_LINES
        store_in_lines #TWO_NOPS, 7, ::TILE_LINES
done:   lda #ANIMATED_TALLY
        ldx row
        jmp set_tally
.endproc

; ---- The fragments. Y is the slot. Every store is of two bytes, so their order matters. ----

.macro emit_behind size, lines
    .repeat (size - ::MERGE_SIZE) / 2, index
        store_in_lines behind + 2 * index, 2 * index, lines
    .endrepeat
.endmacro

.macro emit_transparent size, with_pei, lines
    .if with_pei
        store_in_lines direct, 0, lines
        store_in_lines #OP_BRA | (size - 4) << 8, 2, lines
        store_in_lines #TWO_NOPS, 4, lines
    .else
        emit_behind size, lines
        store_in_lines push_and_skip, size - 7, lines
        store_in_lines #4 | OP_NOP << 8, size - 5, lines
    .endif
        store_in_lines #TWO_NOPS, size - 3, lines
    .repeat lines, line
        sta a:size - 2 + line * LINE_SIZE,y
    .endrepeat
.endmacro

.macro emit_opaque size
        store_in_lines constant, 0, 1
        store_in_lines pixels, 1, 1
        store_in_lines #OP_BRA | (size - 5) << 8, 3, 1
        lda #TWO_NOPS
    .repeat (size - 5) / 2, index
        sta a:5 + 2 * index,y
    .endrepeat
.endmacro

; A has the low bit of each solid pixel.
.macro emit_mixed size
        sta solid
        emit_behind size, 1
        store_in_lines #OP_AND_IMMEDIATE, size - 7, 1
        lda solid               ; times 15 fills each solid pixel; the mask keeps the others
        asl
        asl
        asl
        asl
        sec
        sbc solid
        eor #$FFFF
        sta a:size - 6,y
        store_in_lines #OP_ORA_IMMEDIATE, size - 4, 1
        store_in_lines push, size - 2, 1
        store_in_lines pixels, size - 3, 1
.endmacro

; Colour 0 is transparent: finds the pixels of A that have any bit set.
.macro find_solid
        sta pixels
        lsr
        ora pixels
        sta solid
        lsr
        lsr
        ora solid
        and #PIXEL_LOW_BITS
.endmacro

.macro next_word loop
        .local more
        tya
        clc
        adc #LINE_SIZE
        tay
        inx
        inx
        txa
        and #STRIP_BYTES - 1
        bne more
        lda tally
        ldx row
        jmp set_tally
more:   jmp loop
.endmacro

; ---- The compilers. X is the strip's offset in `tiles`, and Y its first slot. ----

.macro specialised_compiler name, size, with_pei
    .proc name
        cpx #2 * STRIP_BYTES
        bcc empty_strip
word:   lda f:tiles,x
        bne visible
        emit_transparent size, with_pei, 1
        next_word word
empty_strip:
        jmp empty

visible:
        find_solid
        cmp #PIXEL_LOW_BITS
        bne mixed
        emit_opaque size
        inc tally
        next_word word

mixed:  emit_mixed size
        inc tally + 1
        next_word word

empty:  emit_transparent size, with_pei, ::TILE_LINES   ; half of all strips: worth unrolling
        lda #0
        ldx row
        jmp set_tally
    .endproc
.endmacro

.macro worst_compiler name, size
    .proc name
        lda #TILE_LINES << 8
        sta tally
word:   lda f:tiles,x
        find_solid
        emit_mixed size
        next_word word
    .endproc
.endmacro

; With nothing behind it, every word is opaque.
.proc compile_one
        store_in_lines constant, 0, ::TILE_LINES
    .repeat ::TILE_LINES, line
        lda f:tiles + 2 * line,x
        sta a:1 + line * LINE_SIZE,y
    .endrepeat
        lda #TILE_LINES
        ldx row
        jmp set_tally
.endproc

        specialised_compiler compile_two, 9, 0
        specialised_compiler compile_pei, 9, 1
        specialised_compiler compile_three, 13, 0
        worst_compiler compile_two_worst, 9
        worst_compiler compile_three_worst, 13

.rodata

compilers:                      ; for each kind, specialised and worst
        .word .loword(compile_one), .loword(compile_one)
        .word .loword(compile_two), .loword(compile_two_worst)
        .word .loword(compile_pei), .loword(compile_two_worst)
        .word .loword(compile_three), .loword(compile_three_worst)
choosers:
        .word .loword(behind_two), .loword(behind_two), .loword(behind_pei), .loword(behind_three)
