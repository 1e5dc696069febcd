; Three layers on the Apple IIgs, after Lucas Scharenbroich's GTE. README.md explains the technique.

.include "layout.inc"
.include "playfield_iigs.inc"

.export program_start: far

FRAMES_PER_PICTURE = 12

.enum
        ZONE_LOAD = 1
        ZONE_STEER
        ZONE_COMPILE
        ZONE_SCROLL
        ZONE_BLIT
.endenum

.zeropage

positions:      .res 3 * 2
first_column:   .res 2
first_sway:     .res 2
ripple:         .res 2          ; the last first_sway of a lake that was not still
steering:       .res 2
width:          .res 2
saved_stack:    .res 2

.code

.proc program_start
        pf_frames_per_picture FRAMES_PER_PICTURE
        pf_zone ZONE_LOAD
        jsr show_sky
        jsr load_layers
        pf_zone ZONE_COMPILE
        stz positions
        stz positions + 2
        stz positions + 4
        stz first_column
        stz ripple
        jsr build_lines
        jsr compile_view

        pf_picture_begin
        jsr move_lake
        jsr draw
        jsr show_colours        ; only now, since the screen held anything at all until now
        pf_picture_end

picture:
        pf_picture_begin
        pf_zone ZONE_STEER
        jsr move_layers
        jsr move_lake
        jsr draw
        pf_picture_end
        bra picture
.endproc

; Adds each layer's speed to its position: twice when steered right, and back twice when left.
.proc move_layers
        jsr read_steering
        sta steering
        ldx #2 * 2
layer:  lda f:widths,x
        sta width
        lda f:SPEEDS,x
        ldy steering
        beq move
        asl
        dey
        beq move
        eor #$FFFF
        inc
move:   clc
        adc positions,x
        wrap width
        sta positions,x
        dex
        dex
        bpl layer

        lda positions
        lsr
        lsr
        sta first_column
        rts
.endproc

; Chooses this picture's set of sways. The first set is the still lake's.
.proc move_lake
        lda f:RIPPLE
        beq done
        lda ripple
        clc
        adc #2 * SCREEN_LINES
        cmp #(1 + RIPPLE_PHASES) * 2 * SCREEN_LINES
        bcc :+
        lda #2 * SCREEN_LINES
:       sta ripple
done:   sta first_sway
        rts
.endproc

.proc draw
        pf_zone ZONE_COMPILE
        jsr compile_view
        pf_zone ZONE_SCROLL
        jsr scroll_field
        pf_zone ZONE_BLIT
        jmp blit
.endproc

; Runs the code field. Its pushes go to bank $01, and shadowing copies them to the screen, while
; BG2 and the pointers are still read from bank $00. Interrupts must stay off: one would push to
; bank $01 and return from bank $00.
blit:   tsc
        sta saved_stack
        set_data_bank BG1_DATA
        lda #POINTER_PAGE
        tcd
        narrow_a
        sta f:WRCARDRAM
        wide_a
        jml CODE_FIELD
blit_done:
        narrow_a
        sta f:WRMAINRAM
        wide_a
        lda #0
        tcd
        lda saved_stack
        tcs
        rts

.rodata

widths: .word 4 * BG0_WORDS, 2 * BG1_BYTES, 2 * BG2_BYTES
