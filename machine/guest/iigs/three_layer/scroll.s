; Scrolling, which moves no pixels. Each layer has a way of its own:
;
;   BG0   where each line's ring is entered and left, and which line of the screen it is given
;   BG1   the pointers in the direct page, and Y; with PEI, the direct page itself
;   BG2   X
;
; A slot belongs to a column of BG0, and so travels over the screen with it. BG1's pointers and
; BG2's phase take that movement out again.

.include "layout.inc"

SWAY_SET = 2 * SCREEN_LINES

.zeropage

first_sway:     .res 2          ; where this picture's start in the scene's
ripple:         .res 2          ; the last first_sway of a lake that was not still
x_phase:        .res 2
y_phase:        .res 2
x_starts:       .res 4          ; these three point to what the field's top line would have
y_starts:       .res 4
sways:          .res 4
screen:         .res 2
hidden:         .res 2          ; lines of the top row that are above the screen
entry_slot:     .res 2
entry:          .res 2          ; distances for brl
edge_entry:     .res 2
exit:           .res 2
exit_offset:    .res 2
pointer:        .res 2
row:            .res 2
code:           .res 2
line:           .res 2

.code

.proc calm_ripples
        stz ripple
        rts
.endproc

; Chooses this picture's set of sways. The first set is the still lake's.
.proc move_ripples
        lda settings + Settings::ripple
        beq done
        lda ripple
        clc
        adc #SWAY_SET
        cmp #(1 + RIPPLE_PHASES) * SWAY_SET
        bcc :+
        lda #SWAY_SET
:       sta ripple
done:   sta first_sway
        rts
.endproc

.proc scroll_field
        jsr find_entry_and_exit
        jsr find_top_line
        stz y_phase
        ldx kind
        jsr (.loword(aimers),x)
        jsr patch_rows
        jmp skip_hidden_lines
.endproc

.proc find_entry_and_exit
        lda first_slot
        clc
        adc #SCREEN_WORDS - 1
        sec
        sbc odd
        wrap #FIELD_WORDS
        sta entry_slot
        asl
        tax
        lda f:WORK + Work::offsets,x
        dec                     ; a branch counts from the end of its operand
        dec
        pha
        sec
        sbc shape + Shape::edge_entry
        sta edge_entry
        pla
        sec
        sbc shape + Shape::entry
        sta entry

        lda first_slot
        dec
        wrap #FIELD_WORDS
        asl
        tax
        lda f:WORK + Work::offsets,x
        sta exit_offset
        lda #LINE_SIZE
        ldx odd
        beq :+
        stz entry
        lda shape + Shape::left_edge
:       sec
        sbc #BRL_SIZE
        sbc exit_offset
        sta exit
        rts
.endproc

; Points the tables, and `screen`, as far above the screen as the field's top line is.
.proc find_top_line
        lda #.bankbyte(WORK)
        sta x_starts + 2
        sta y_starts + 2
        lda scene + Scene::bank
        sta sways + 2
        lda top_line
        and #TILE_LINES - 1
        sta hidden
        asl
        eor #$FFFF
        inc
        tax
        clc
        adc #.loword(WORK + Work::line_x)
        sta x_starts
        clc
        adc #Work::line_y - Work::line_x
        sta y_starts
        txa
        clc
        adc scene + Scene::sways
        clc
        adc first_sway
        sta sways

        lda #SHR_PIXELS + SCREEN_BYTES - 1
        ldx hidden
        beq done
        sec
up:     sbc #SCREEN_BYTES
        dex
        bne up
done:   sta screen
        rts
.endproc

; Returns the offset, in a row of BG1, of the word behind the column before the first.
.proc find_bg1_phase
        lda positions + 2
        lsr
        clc
        adc odd
        sec
        sbc #SWAY_REST + 2
        wrap #BG1_BYTES
        rts
.endproc

.proc aim_nothing
        rts
.endproc

; Gives each slot on the screen, and the one at each side, the offset of BG1's word behind it.
.proc aim_pointers
        lda first_slot
        dec
        wrap #FIELD_WORDS
        sta pointer
        asl
        adc pointer
        tax
        jsr find_bg1_phase
        sta pointer

        ldy #SCREEN_WORDS + 1
next:   lda #.bankbyte(BG1_MASK) << 8
        sta f:POINTER_PAGE + 1,x
        lda pointer
        sta f:POINTER_PAGE,x
        inc
        inc
        cmp #BG1_BYTES
        bcc :+
        sbc #BG1_BYTES
:       sta pointer
        inx
        inx
        inx
        cpx #3 * FIELD_WORDS
        bcc :+
        ldx #0
:       dey
        bne next
        rts
.endproc

.proc aim_three
        lda positions + 4
        lsr
        clc
        adc odd
        sec
        sbc #SWAY_REST
        sec
        sbc first_slot
        sec
        sbc first_slot
        wrap bg2_bytes
        sta x_phase
        jmp aim_pointers
.endproc

; Y is the direct page from the ring's entry to its end, and X from its start to the exit.
.proc aim_pei
        jsr find_bg1_phase
        sta pointer
        lda #SCREEN_WORDS
        sec
        sbc odd
        sbc entry_slot
        asl
        clc
        adc pointer
        sta y_phase
        sec
        sbc #2 * FIELD_WORDS
        sta x_phase
        rts
.endproc

; Stores a word at a variable offset in each line of the row.
.macro patch_lines value, offset
        lda code
        clc
        adc offset
        tay
        store_in_lines value, 0, ::TILE_LINES
.endmacro

; Gives each line of the row its own start address, sway and all. X is the row's code.
.macro start_lines starts, phase, operand
        ldy line
    .repeat ::TILE_LINES, index
        lda [starts],y
        clc
        adc [sways],y
        adc phase
        sta a:operand + index * LINE_SIZE,x
        iny
        iny
    .endrepeat
.endmacro

.proc patch_rows
        stz line
        ldx top_row
next:   stx row
        select_row
        sta code
        jsr patch_operands
        jsr patch_branches
        ldx row
        inx
        inx
        lda line
        clc
        adc #2 * TILE_LINES
        sta line
        cmp #2 * FIELD_LINES
        bcc next
        rts
.endproc

.proc patch_operands
        ldx code
        lda screen
        clc
    .repeat ::TILE_LINES, index
        sta a:LINE_SCREEN + index * LINE_SIZE,x
        adc #SCREEN_BYTES
    .endrepeat
        sta screen
        lda kind
        bne :+
        rts
:       start_lines y_starts, y_phase, LINE_Y
        lda kind
        cmp #KIND_TWO
        bne :+
        rts
:       start_lines x_starts, x_phase, LINE_X
        rts
.endproc

.proc patch_branches
        patch_lines entry, shape + Shape::entry
        patch_lines #OP_BRL, exit_offset
        store_in_lines exit, 1, ::TILE_LINES
        lda odd
        beq done
        patch_lines edge_entry, shape + Shape::edge_entry
done:   rts
.endproc

; Eight of the field's lines are off the screen: the first of the top row and the rest of the
; bottom one. Each branches straight to the next.
.proc skip_hidden_lines
        lda shape + Shape::entry
        sta code
        stz line
next:   lda top_row
        ldx line
        cpx hidden
        bcc :+
        adc #2 * (FIELD_ROWS - 1) - 1
:       tax
        select_row
        clc
        adc code
        tay
        lda #LINE_SIZE - 2
        sec
        sbc shape + Shape::entry
        sta a:0,y
        lda code
        clc
        adc #LINE_SIZE
        sta code
        inc line
        cmp #TILE_LINES * LINE_SIZE
        bcc next
        rts
.endproc

.rodata

aimers: .word .loword(aim_nothing), .loword(aim_pointers), .loword(aim_pei), .loword(aim_three)
