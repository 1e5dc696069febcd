; Moving the layers: by their speeds, the joystick and the arrow keys.

.include "layout.inc"

; A paddle's timer runs for 11 cycles of 1 MHz for each unit of its position, from 0 to 255.
; The loop that waits for them takes 15.
TURNS_PER_QUARTER = 64 * 11 / 15
BOTH_PADDLES      = $8080       ; PADDL0 and PADDL1, read as a word
LOWEST_LINE       = 2 * BG0_REST

.zeropage

positions:      .res 3 * 2
top_line:       .res 2
rising:         .res 2          ; whether BG0 is on its way up the screen
steering:       .res 2 * 2      ; across and down: -1, 0 or 1
early:          .res 2          ; the timers still running after a quarter of their range
late:           .res 2          ; those that ended in the last quarter
width:          .res 2

.code

.proc centre_layers
        stz positions
        stz positions + 2
        stz positions + 4
        lda #BG0_REST
        sta top_line
        sta rising
        rts
.endproc

.proc move_layers
        set_data_bank 0
        jsr read_stick
        jsr read_keys
        jsr move_across
        jmp move_vertically
.endproc

; Adds each layer's speed to its position: twice when steered right, and back twice when left.
.proc move_across
        ldx #2 * 2
layer:  lda f:widths,x
        sta width
        lda settings + Settings::speeds,x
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
        rts
.endproc

; BG0 turns round at its top and at its bottom.
.proc move_vertically
        lda steering + 2
        beq drift
        asl                     ; four lines a picture
        asl
        bra move
drift:  lda settings + Settings::climb
        ldx rising
        bne move
        eor #$FFFF
        inc
move:   clc
        adc top_line
        beq top
        bmi top
        cmp #LOWEST_LINE
        bcc store
        stz rising
        lda #LOWEST_LINE
        bra store
top:    lda #1
        sta rising
        lda #0
store:  sta top_line
        rts
.endproc

.proc read_stick
        sei
        narrow_a
        stz CYAREG              ; at 1 MHz every cycle is as long as the next
        lda PTRIG
        wide_a
        ldy #TURNS_PER_QUARTER
        jsr wait_for_paddles
        sta early
        ldy #2 * TURNS_PER_QUARTER
        jsr wait_for_paddles
        sta late
        ldy #2 * TURNS_PER_QUARTER
        jsr wait_for_paddles
        trb late                ; with nothing plugged in, a timer never ends
        narrow_a
        lda #CYAREG_FAST
        sta CYAREG
        wide_a
        cli

        ldx #0
        ldy #$0080              ; PADDL0's bit, and then PADDL1's
axis:   stz steering,x
        tya
        bit early
        bne :+
        dec steering,x
:       bit late
        beq :+
        inc steering,x
:       xba
        tay
        inx
        inx
        cpx #2 * 2
        bcc axis
        rts
.endproc

; Waits Y turns, or until both timers have ended, and returns those that still run.
.proc wait_for_paddles
turn:   lda PADDL0
        and #BOTH_PADDLES
        beq done
        dey
        bne turn
done:   rts
.endproc

.proc read_keys
        narrow_a
        lda KBD
        bit KBDSTRB             ; bit 7: a key is down
        wide_a
        bpl done
        and #KBD_CODE
        ldx #.loword(-1)
        cmp #KEY_LEFT
        beq across
        cmp #KEY_UP
        beq down
        ldx #1
        cmp #KEY_RIGHT
        beq across
        cmp #KEY_DOWN
        bne done
down:   stx steering + 2
done:   rts
across: stx steering
        rts
.endproc

.rodata

widths: .word 4 * BG0_WORDS, 2 * BG1_BYTES, 2 * BG2_BYTES
