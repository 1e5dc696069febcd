; The joystick and the arrow keys.

.include "layout.inc"

; The paddle's timer runs for 11 cycles of 1 MHz for each unit of its position, from 0 to 255.
; The loop that counts them takes 14.
LEFT_COUNT     = 64 * 11 / 14
RIGHT_COUNT    = 192 * 11 / 14
NO_STICK_COUNT = 320 * 11 / 14  ; with nothing plugged in, the timer never ends

.code

; Returns -1 for left, 1 for right, or 0.
.proc read_steering
        set_data_bank 0
        jsr time_paddle
        cpy #LEFT_COUNT
        bcc left
        cpy #NO_STICK_COUNT
        bcs keys
        cpy #RIGHT_COUNT
        bcs right

keys:   narrow_a
        lda KBD
        bit KBDSTRB             ; bit 7: a key is down
        wide_a
        bpl ahead
        and #KBD_CODE
        cmp #KEY_LEFT
        beq left
        cmp #KEY_RIGHT
        beq right
ahead:  lda #0
        rts
left:   lda #.loword(-1)
        rts
right:  lda #1
        rts
.endproc

; Returns the count in Y.
.proc time_paddle
        narrow_a
        stz CYAREG              ; at 1 MHz every cycle is as long as the next
        ldy #0
        lda PTRIG
count:  lda PADDL0
        bpl done
        iny
        cpy #NO_STICK_COUNT
        bcc count
done:   lda #CYAREG_FAST
        sta CYAREG
        wide_a
        rts
.endproc
