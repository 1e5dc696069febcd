; Scrolling, which moves no pixels. Each layer has a way of its own:
;
;   BG0   where each line's ring is entered and left
;   BG1   the pointers in the direct page, and Y
;   BG2   X
;
; A slot belongs to a column of BG0, and so travels over the screen with it. BG1's pointers and
; BG2's phase take that movement out again.

.include "layout.inc"

.zeropage

bg2_phase:      .res 2
entry_distance: .res 2
exit_opcode:    .res 2          ; offsets in a line
exit_operand:   .res 2
exit_distance:  .res 2
pointer:        .res 2

.code

.proc scroll_field
        jsr aim_pointers
        jsr find_bg2_phase
        jsr find_entry_and_exit
        jmp patch_lines
.endproc

; Gives each slot on the screen the offset, in a row of BG1, of the word that is behind it.
.proc aim_pointers
        lda first_column
        wrap #FIELD_WORDS
        sta pointer
        asl
        adc pointer
        tax
        lda positions + 2
        lsr
        sec
        sbc #SWAY_REST
        wrap #BG1_BYTES
        sta pointer

        ldy #SCREEN_WORDS
slot:   lda #.bankbyte(BG1_MASK) << 8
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
        bne slot
        rts
.endproc

.proc find_bg2_phase
        lda positions + 4
        lsr
        sec
        sbc #SWAY_REST
        sec
        sbc first_column
        sec
        sbc first_column
        wrap #BG2_BYTES
        sta bg2_phase
        rts
.endproc

.proc find_entry_and_exit
        lda first_column
        clc
        adc #SCREEN_WORDS - 1
        jsr slot_offset
        sec
        sbc #Line::enter + BRL_SIZE
        sta entry_distance

        lda first_column
        dec
        jsr slot_offset
        sta exit_opcode
        inc
        sta exit_operand
        lda #LINE_SIZE - BRL_SIZE
        sec
        sbc exit_opcode
        sta exit_distance

        lda #NO_COLUMN          ; the exit spoils its slot, which is compiled again when next seen
        sta held,x
        rts
.endproc

; X is the line's sway, and Y its code. No sum here carries.
.proc patch_lines
        set_data_bank CODE_FIELD
        ldx first_sway
        clc
bank:   ldy #0
line:   lda f:sways,x
        adc Line::bg1_row,y
        sta a:Line::bg1,y
        lda f:sways,x
        adc Line::bg2_row,y
        adc bg2_phase
        sta a:Line::bg2,y
        lda entry_distance
        sta a:Line::entry,y
        lda #OP_BRL
        sta (exit_opcode),y
        lda exit_distance
        sta (exit_operand),y

        inx
        inx
        tya
        adc #LINE_SIZE
        tay
        cpy #LINES_END
        bcc line
        jsr next_code_bank
        bcc bank
        rts
.endproc
