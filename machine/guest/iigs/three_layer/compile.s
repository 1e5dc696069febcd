; The compiler: turns BG0 into the code that draws all three layers.
;
; Each word of BG0 becomes one of three fragments, in a slot of 13 bytes:
;
;       mixed                   transparent             opaque
;       lda BG2,x               lda BG2,x               pea DATA
;       and [POINTER],y         and [POINTER],y         bra next slot
;       ora (POINTER),y         ora (POINTER),y
;       and #MASK               pha
;       ora #DATA               bra next slot
;       pha
;
; `and` and `ora` read one pointer in two ways. With its third byte it points to BG1's mask;
; without, the data bank takes that byte's place, and it points to BG1's pixels.

.include "layout.inc"

PIXEL_LOW_BITS   = $1111
TRANSPARENT_SIZE = 9
OPAQUE_SIZE      = 5

.zeropage

held:           .res 2 * FIELD_WORDS
column:         .res 2
columns_left:   .res 2
slot:           .res 2
offset:         .res 2          ; the slot's, from the start of its line
source:         .res 4
read_bg2:       .res 2          ; the first three instructions, which a whole column shares
mask_bg1:       .res 2
merge_bg1:      .res 2
pixels:         .res 2
solid:          .res 2
line_end:       .res 2

.code

; Writes the instruction at a field of the line at Y; its operand comes later.
.macro emit opcode, field
        lda #opcode
        sta a:field,y
.endmacro

; Writes everything but the slots and what scrolling sets.
.proc build_lines
        ldx #2 * (FIELD_WORDS - 1)
        lda #NO_COLUMN
empty:  sta held,x
        dex
        dex
        bpl empty

        lda #SHR_PIXELS + SCREEN_BYTES - 1
        sta line_end
        set_data_bank CODE_FIELD
        ldx #0
bank:   ldy #0
line:   jsr build_line
        inx
        inx
        tya
        clc
        adc #LINE_SIZE
        tay
        cpy #LINES_END
        bcc line

        lda #OP_JML             ; to the start of the next bank
        sta a:0,y
        phb
        phb
        pla
        inc
        sta a:3,y
        lda #0
        sta a:1,y
        jsr next_code_bank
        bcc bank

LAST_JUMP = CODE_FIELD + (CODE_BANKS - 1) * $10000 + LINES_END
        lda #.loword(blit_done)
        sta f:LAST_JUMP + 1
        lda #.bankbyte(blit_done)
        sta f:LAST_JUMP + 3
        rts
.endproc

; X is twice the line's number, and Y its code.
.proc build_line
        emit OP_LDX_IMMEDIATE, Line::load_x
        emit OP_LDY_IMMEDIATE, Line::load_y
        emit OP_LDA_IMMEDIATE, Line::load_a
        emit OP_TCS, Line::set_stack
        emit OP_BRL, Line::enter
        emit OP_BRL, Line::loop
        lda #.loword(Line::slots - (Line::loop + BRL_SIZE))
        sta Line::first,y
        lda line_end
        sta a:Line::screen,y
        clc
        adc #SCREEN_BYTES
        sta line_end

        phx                     ; any line may show any row: the lake's show the land's again
        lda f:line_rows,x
        asl
        tax
        lda f:bg2_starts,x
        sta Line::bg2_row,y
        lda f:bg1_starts,x
        sta Line::bg1_row,y
        plx
        rts
.endproc

; Moves the data bank on, and sets the carry if that leaves the code field.
.proc next_code_bank
        narrow_a
        phb
        pla
        inc
        pha
        plb
        cmp #.bankbyte(CODE_FIELD) + CODE_BANKS
        wide_a
        rts
.endproc

; Returns the offset in a line of the slot for column A, and in X twice its number.
.proc slot_offset
        wrap #FIELD_WORDS
        asl
        tax
        lda f:slot_offsets,x
        rts
.endproc

; Compiles each column on the screen that its slot does not hold yet: all of them at first, and
; then those that have scrolled in.
.proc compile_view
        lda #SCREEN_WORDS
        sta columns_left
        lda first_column
        sta column
        wrap #FIELD_WORDS
        sta slot

check:  lda slot
        asl
        tax
        lda column
        cmp held,x
        beq next
        sta held,x
        jsr start_column
        jsr compile_column

next:   lda column
        inc
        cmp #BG0_WORDS
        bcc :+
        lda #0
:       sta column
        lda slot
        inc
        cmp #FIELD_WORDS
        bcc :+
        lda #0
:       sta slot
        dec columns_left
        bne check
        rts
.endproc

; Works out what `column` in `slot` has in common on every line.
.proc start_column
        lda slot                ; BG2 is addressed by the word, and repeats
        asl
        wrap #BG2_BYTES
        xba
        ora #OP_LDA_DIRECT_X
        sta read_bg2

        lda slot                ; the pointers are three bytes apart
        asl
        adc slot
        xba
        ora #OP_AND_LONG_Y
        sta mask_bg1
        eor #OP_AND_LONG_Y ^ OP_ORA_INDIRECT_Y
        sta merge_bg1

        lda column
        jsr slot_offset
        sta offset

        lda column
        asl
        adc column
        tax
        lda f:column_addresses,x
        sta source
        lda f:column_addresses + 2,x
        sta source + 2
        rts
.endproc

.macro emit_background
        lda read_bg2
        sta a:0,x
        lda mask_bg1
        sta a:2,x
        lda merge_bg1
        sta a:4,x
.endmacro

; X is the slot and Y twice the line. Every store is of two bytes, so their order matters.
.proc compile_column
        set_data_bank CODE_FIELD
        ldy #0
bank:   ldx offset
word:   lda [source],y
        bne visible

        emit_background
        lda #OP_PHA | OP_BRA << 8
        sta a:6,x
        lda #SLOT_SIZE - TRANSPARENT_SIZE
        sta a:8,x

next:   iny
        iny
        txa
        clc
        adc #LINE_SIZE
        tax
        cpx #LINES_END
        bcc word
        jsr next_code_bank
        bcc bank
        rts

visible:                        ; colour 0 is transparent: find the pixels that have any bit set
        sta pixels
        lsr
        ora pixels
        sta solid
        lsr
        lsr
        ora solid
        and #PIXEL_LOW_BITS
        cmp #PIXEL_LOW_BITS
        bne mixed

        lda #OP_PEA
        sta a:0,x
        lda pixels
        sta a:1,x
        lda #OP_BRA | (SLOT_SIZE - OPAQUE_SIZE) << 8
        sta a:3,x
        bra next

mixed:  sta solid
        emit_background
        lda #OP_AND_IMMEDIATE
        sta a:6,x
        lda solid               ; times 15 fills each solid pixel; the mask keeps the others
        asl
        asl
        asl
        asl
        sec
        sbc solid
        eor #$FFFF
        sta a:7,x
        lda #OP_ORA_IMMEDIATE
        sta a:9,x
        lda #OP_PHA << 8
        sta a:11,x
        lda pixels
        sta a:10,x
        bra next
.endproc

.rodata

slot_offsets:
    .repeat FIELD_WORDS, index
        .word Line::slots + (FIELD_WORDS - 1 - index) * SLOT_SIZE
    .endrepeat

column_addresses:
    .repeat BG0_WORDS, index
        .faraddr bg0_columns + index * 2 * SCREEN_LINES
    .endrepeat
