; The layers' data, and the loading of it. art/pack.c describes each file.

.include "layout.inc"

.zeropage

rows_left:      .res 2
sky:            .res 2

.code

.proc load_layers
        copy bg1_data, BG1_DATA, BG1_SIZE
        copy bg1_mask, BG1_MASK, BG1_SIZE

        lda #LAND_ROWS
        sta rows_left
        ldx #.loword(bg2_data)
        ldy #BG2_ROWS
row:    phy
        lda #BG2_BYTES - 1
        move_block bg2_data, BG2_ROWS
        pla                     ; the row just copied is the source of its own repeats
        phx
        tax
        lda #BG2_STRIDE - BG2_BYTES - 1
        move_block BG2_ROWS, BG2_ROWS
        plx
        dec rows_left
        bne row
        rts
.endproc

; Makes every colour of each palette the sky's, which hides what the screen's memory holds.
.proc show_sky
        copy scbs, VIDEO_BANK + SHR_SCBS, SCREEN_LINES
        ldx #0
colour: txa
        and #PALETTE_BYTES - 1
        bne :+
        lda f:palettes,x
        sta sky
:       lda sky
        sta SHR_PALETTES,x
        inx
        inx
        cpx #PALETTE_COUNT * PALETTE_BYTES
        bcc colour
        rts
.endproc

.proc show_colours
        copy palettes, VIDEO_BANK + SHR_PALETTES, PALETTE_COUNT * PALETTE_BYTES
        rts
.endproc

; A block move cannot cross from one bank to the next, so the order matters.
.segment "ART"

bg1_data:       .incbin "bg1.bin"
bg2_data:       .incbin "bg2.bin"
bg0_columns:    .incbin "bg0.bin"

.assert .bankbyte(bg0_columns) = .bankbyte(bg1_data), lderror, "BG1 and BG2 must fit in a bank"

.rodata

bg1_mask:       .incbin "bg1_mask.bin"
line_rows:      .incbin "rows.bin"
sways:          .incbin "sway.bin"
scbs:           .incbin "video.bin", 0, SCREEN_LINES
palettes:       .incbin "video.bin", SCREEN_LINES

bg1_starts:                     ; the empty rows at the top are all the same one
    .repeat LAND_ROWS, row
        .word .loword(BG1_DATA) + .max(row - BG1_TOP, 0) * BG1_STRIDE
    .endrepeat
bg2_starts:
    .repeat LAND_ROWS, row
        .word BG2_ROWS - POINTER_PAGE + row * BG2_STRIDE
    .endrepeat
