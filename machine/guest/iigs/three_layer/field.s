; The code field: a line of code for each line of 26 rows of tiles.
;
; A line is a ring of 84 slots, each of which pushes one word. The stack grows downwards, so the
; slots are in order from right to left. Scrolling chooses where the ring is entered, and plants an
; exit in the slot after the last one on the screen. The rows are a ring too.
;
; At an odd position, half a word shows at each edge. Two more slots work those words out without
; pushing them, and the code after each pushes the byte that is on the screen.

.include "layout.inc"

; A line, less its ring. scroll.s sets the operands that are 0 here.
.macro line_template name, slot_size, with_pei
    .scope name
RING_SIZE = ::FIELD_WORDS * slot_size

start:      ldx #0              ; BG2's row, or the animated tiles' line
            ldy #0              ; BG1's row
            lda #0              ; the last byte of the screen's line
            tcs
        .if with_pei
            tya                 ; PEI has no index: the direct page itself goes to BG1's row
            tcd
        .endif
entry:      brl * + BRL_SIZE    ; into the ring; at an odd position, straight on
right_edge: .res slot_size, ::OP_NOP
            narrow_a
            pha
            wide_a
edge_entry: brl * + BRL_SIZE    ; into the ring
ring:
        .if with_pei
            txa                 ; the first slot is 84 words further left than its operand says
            tcd
        .endif
            brl ring - RING_SIZE
left_edge:  .res slot_size, ::OP_NOP
            xba
            narrow_a
            pha
            wide_a
            brl start + LINE_SIZE - RING_SIZE
end:
        .assert end - start + RING_SIZE <= LINE_SIZE, error, "LINE_SIZE is too small"

shape:      .word slot_size, .loword(start)
            .word entry + 1 - start, right_edge - start, edge_entry + 1 - start, ring - start
            .word ring - start + RING_SIZE, left_edge - start + RING_SIZE, end - start + RING_SIZE
    .endscope
.endmacro

.rodata

templates:
        line_template one, 3, 0
        line_template two, 9, 0
        line_template older, 9, 1
        line_template three, 13, 0

shapes: .word one::shape - templates, two::shape - templates
        .word older::shape - templates, three::shape - templates

row_banks:                      ; for each row of BG0's tiles, where its code goes
    .repeat BG0_ROWS, row
        .word (.bankbyte(CODE_FIELD) + row .mod FIELD_ROWS / ROWS_PER_BANK) * $0101
    .endrepeat
row_offsets:
    .repeat BG0_ROWS, row
        .word row .mod FIELD_ROWS .mod ROWS_PER_BANK * ROW_SIZE
    .endrepeat

.zeropage

shape:          .res .sizeof(Shape)
line:           .res 2
count:          .res 2

.code

; Writes everything but the slots and what scrolling sets.
.proc build_field
        ldx kind
        lda f:shapes,x
        tax
        load_struct templates, shape, .sizeof(Shape)
        jsr number_slots

        ldx #2 * (FIELD_ROWS - 1)
row:    phx
        select_row
        sta line
        lda f:row_banks,x
        and #$FF00
        ora #OP_MVN
        sta mover
        lda #.bankbyte(templates) | OP_RTL << 8
        sta mover + 2
        lda #BANK0_LAYER - POINTER_PAGE
next:   pha
        jsr build_line
        pla
        ldy line
        sta a:LINE_X,y          ; a line always shows the same line of any animated tile
        pha
        tya
        clc
        adc #LINE_SIZE
        sta line
        pla
        adc #ANIMATED_LINE
        cmp #BANK0_LAYER - POINTER_PAGE + ANIMATED_SIZE
        bcc next

        ldy line
        store_in_lines #OP_JML, 0, 1
        store_in_lines #.loword(row_done), 1, 1
        store_in_lines #.bankbyte(row_done), 3, 1
        plx
        dex
        dex
        bpl row
        rts
.endproc

; Copies the template to `line`, leaving room for the ring.
.proc build_line
        ldx shape + Shape::template
        ldy line
        lda shape + Shape::ring
        dec
        jsl mover
        lda line
        clc
        adc shape + Shape::ring_end
        tay
        lda shape + Shape::size
        clc
        sbc shape + Shape::ring_end
        jsl mover
        rts
.endproc

; Works out where each slot is, and which word of BG2 it reads. BG2 repeats round the ring, and
; that is why its width must divide 84.
.proc number_slots
        ldx #0
        ldy #0
        lda shape + Shape::ring_end
next:   sec
        sbc shape + Shape::slot_size
        sta f:WORK + Work::offsets,x
        pha
        tya
        sta f:WORK + Work::bg2_operands,x
        pla
        iny
        iny
        cpy bg2_bytes
        bcc :+
        ldy #0
:       inx
        inx
        cpx #2 * FIELD_WORDS
        bcc next
        lda shape + Shape::right_edge
        sta f:WORK + Work::offsets + 2 * RIGHT_EDGE
        lda shape + Shape::left_edge
        sta f:WORK + Work::offsets + 2 * LEFT_EDGE
        rts
.endproc

; Tells the host where the chosen line's code is. Its slots that are off the screen hold old code
; and old exits, which would derail a disassembler, so they are cleared.
.proc list_line
        lda settings + Settings::code_line
        cmp #SCREEN_LINES
        bcc :+
        lda #0
:       clc
        adc top_line
        pha
        lsr
        lsr
        and #$FFFE
        tax
        select_row
        sta line
        pla
        and #TILE_LINES - 1
        tay
        lda line
        clc
down:   dey
        bmi found
        adc #LINE_SIZE
        bra down
found:  sta line
        sta f:READINGS + Readings::code_start
        adc shape + Shape::size
        sta f:READINGS + Readings::code_end
        lda f:row_banks,x
        and #$00FF
        sta f:READINGS + Readings::code_start + 2
        sta f:READINGS + Readings::code_end + 2

        lda odd
        adc #FIELD_WORDS - SCREEN_WORDS
spare:  sta count
        lda first_slot
        sec
        sbc count
        jsr clear_slot
        lda count
        dec
        bne spare
        rts
.endproc

.proc clear_slot
        wrap #FIELD_WORDS
        asl
        tax
        lda f:WORK + Work::offsets,x
        adc line
        tay
        ldx shape + Shape::slot_size
        narrow_a
        lda #OP_NOP
byte:   sta a:0,y
        iny
        dex
        bne byte
        wide_a
        rts
.endproc
