; Running the code field, and the interrupt that has to live with it.
;
; While the field runs, the stack is on the screen. Its pushes go to bank $01, and shadowing copies
; them to the display, while the direct page is still read from bank $00. An interrupt then would
; push onto the picture and return through whatever bank $00 holds there. So each row of tiles runs
; with interrupts off, and the stack and switches are put back to let them in after it. The slowest
; row takes half a frame, so no vertical blank is lost.

.include "layout.inc"

; The clock counts pairs of scan lines, as VERTCNT does.
CLOCK_PER_FRAME = FRAME_LINES / 2
VERTCNT_AT_VBL  = $80 + VBL_LINE / 2

.zeropage

clock:          .res 2          ; at the last vertical blank
saved_stack:    .res 2
row:            .res 2
rows_left:      .res 2
target:         .res 4
blit_time:      .res 2
blit_served:    .res 2

.code

.proc start_interrupts
        lda #.loword(serve_vertical_blank)
        sta f:IRQ_VECTOR
        narrow_a
        lda #.bankbyte(serve_vertical_blank)
        sta f:IRQ_VECTOR + 2
        sta f:CLRVBLINT
        lda #INTEN_VBL
        sta f:INTEN
        wide_a
        cli
        rts
.endproc

; An ordinary handler: it relies on the stack, the direct page and writes that stay in bank $00.
.proc serve_vertical_blank
        wide_a
        pha
        lda clock
        clc
        adc #CLOCK_PER_FRAME
        sta clock
        lda f:READINGS + Readings::interrupts
        clc
        adc #1
        sta f:READINGS + Readings::interrupts
        lda f:READINGS + Readings::interrupts + 2
        adc #0
        sta f:READINGS + Readings::interrupts + 2
        narrow_a
        sta f:CLRVBLINT
        wide_a
        pla
        rti
.endproc

; Returns the time, which wraps after 8 seconds.
.proc read_clock
again:  ldx clock
        narrow_a
        lda f:VERTCNT
        wide_a
        and #$00FF
        sec
        sbc #VERTCNT_AT_VBL
        wrap #CLOCK_PER_FRAME
        clc
        adc clock
        cpx clock
        bne again
        rts
.endproc

; Leaves in `blit_time` and `blit_served` how long it took, and how many interrupts it let in.
blit:   jsr read_clock
        sta blit_time
        lda f:READINGS + Readings::interrupts
        sta blit_served
        tsc
        sta saved_stack
        lda #FIELD_ROWS
        sta rows_left
        set_data_bank BG1_DATA
        ldx top_row

next_row:
        stx row
        lda f:row_offsets,x
        sta target
        lda f:row_banks,x
        sta target + 2
        sei
        lda #POINTER_PAGE
        tcd
        narrow_a
        sta f:WRCARDRAM
        wide_a
        jml [target]

row_done:
        narrow_a
        sta f:WRMAINRAM
        wide_a
        lda #0
        tcd
        lda saved_stack
        tcs
        cli
        ldx row
        inx
        inx
        dec rows_left
        bne next_row

        lda f:READINGS + Readings::interrupts
        sec
        sbc blit_served
        sta blit_served
        jsr read_clock
        sec
        sbc blit_time
        sta blit_time
        rts
