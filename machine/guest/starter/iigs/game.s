; A starting point for an Apple IIgs program: a box that bounces from side to side.
;
; Playfield's boot ROM enters it in native mode with 16-bit registers, the direct page at zero and
; interrupts off. Super Hi-Res is on, and all of its memory is zero.

.p816
.a16
.i16

.include "playfield_iigs.inc"

RDVBL    = $E0C019              ; bit 7 is set from line 192 to the top of the next frame
PIXELS   = $E12000              ; 200 lines, two pixels to a byte
PALETTE  = $E19E00              ; 16 colours, each $0RGB

LINE_BYTES = 160
BOX_BYTES  = 16
BOX_LINES  = 24
BOX_TOP    = 88
BOX_PIXELS = $1111              ; four pixels of colour 1

; The viewer shows how much of each frame goes to each zone. Zone 0 is the rest.
ZONE_ERASE = 1
ZONE_MOVE  = 2
ZONE_DRAW  = 3

.zeropage

box_x:  .res 2                  ; in bytes from the left
speed:  .res 2                  ; in bytes a frame

.code

.proc start
        lda #$0124
        sta f:PALETTE
        lda #$0FB4
        sta f:PALETTE + 2
        stz box_x
        lda #1
        sta speed
        ; Falls through.
.endproc

.proc main_loop
        jsr wait_for_blanking
        pf_picture_begin
        jsr erase_box
        jsr move_box
        jsr draw_box
        pf_zone 0
        pf_picture_end          ; more than a frame after the begin would count as an overrun
        bra main_loop
.endproc

; Waits until the beam leaves the picture, so that it never meets a half-drawn box.
.proc wait_for_blanking
        sep #$20                ; an 8-bit accumulator, to read one register only
blank:  lda f:RDVBL
        bmi blank
shown:  lda f:RDVBL
        bpl shown
        rep #$20
        rts
.endproc

.proc erase_box
        pf_zone ZONE_ERASE
        lda #0
        bra fill_box
.endproc

.proc move_box
        pf_zone ZONE_MOVE
        lda box_x
        clc
        adc speed
        sta box_x
        beq turn
        cmp #LINE_BYTES - BOX_BYTES
        bne done
turn:   lda #0
        sec
        sbc speed
        sta speed
done:   rts
.endproc

.proc draw_box
        pf_zone ZONE_DRAW
        lda #BOX_PIXELS
        ; Falls through.
.endproc

; Fills the box with the four pixels in A. Each write waits for the 1 MHz side: see the bus map.
.proc fill_box
        tay
        ldx box_x
line:   tya
    .repeat ::BOX_BYTES / 2, word
        sta f:PIXELS + BOX_TOP * LINE_BYTES + 2 * word,x
    .endrepeat
        txa
        clc
        adc #LINE_BYTES
        tax
        cpx #BOX_LINES * LINE_BYTES
        bcc line
        rts
.endproc
