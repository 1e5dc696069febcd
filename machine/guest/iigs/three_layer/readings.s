; The figures that the demo keeps about itself, for the host to read.

.include "layout.inc"

; 157 counts of the clock are 20 ms, to a part in 100,000.
CLOCK_SPAN = 157
MS_SPAN    = 20

.zeropage

opaque:         .res 2          ; words in the code field
mixed:          .res 2
animated:       .res 2
old:            .res 2
new:            .res 2
picture_start:  .res 2

.code

.proc clear_readings
        ldx #.sizeof(Readings) - 2
        lda #0
word:   sta f:READINGS,x
        dex
        dex
        bpl word
        lda #SYSTEM_END
        sta f:READINGS + Readings::system_bytes
        lda #$10000 - KBD
        sta f:READINGS + Readings::io_bytes
        rts
.endproc

.proc clear_tallies
        stz opaque
        stz mixed
        stz animated
        ldx #2 * (PLACES * FIELD_ROWS - 1)
        lda #0
word:   sta f:WORK + Work::tallies,x
        dex
        dex
        bpl word
        rts
.endproc

; Adds to a total what one field of a strip's tally has gained.
.macro follow total, byte, bits
        lda old + byte
        and #bits
        eor #$FFFF
        sec
        adc total
        sta total
        lda new + byte
        and #bits
        clc
        adc total
        sta total
.endmacro

; A is the tally of the strip just compiled at `place`, in row X / 2.
.proc set_tally
        tay
        lda f:row_tallies,x
        clc
        adc place
        tax
        tya
        cmp f:WORK + Work::tallies,x
        beq done
        sta new
        lda f:WORK + Work::tallies,x
        sta old
        tya
        sta f:WORK + Work::tallies,x
        follow opaque, 0, $0F
        follow mixed, 1, $0F
        bit old
        bpl :+
        dec animated
:       bit new
        bpl done
        inc animated
done:   rts
.endproc

.proc start_timing
        jsr read_clock
        sta picture_start
        rts
.endproc

.proc publish_readings
        lda picture_start
        pha
        jsr start_timing
        sec
        sbc 1,s
        ply
        jsr to_milliseconds
        sta f:READINGS + Readings::screen_ms
        lda blit_time
        jsr to_milliseconds
        sta f:READINGS + Readings::blit_ms
        lda blit_served
        sta f:READINGS + Readings::blit_interrupts

        lda opaque
        sta f:READINGS + Readings::opaque
        lda mixed
        sta f:READINGS + Readings::mixed
        lda animated            ; which counts strips
        asl
        asl
        asl
        sta f:READINGS + Readings::animated
        adc opaque
        adc mixed
        sta old
        lda #SCREEN_WORDS * FIELD_LINES
        ldx odd
        beq :+
        lda #(SCREEN_WORDS + 1) * FIELD_LINES
:       sec
        sbc old
        sta f:READINGS + Readings::transparent
        rts
.endproc

; Turns A, in counts of the clock, into the nearest number of milliseconds.
.proc to_milliseconds
        stz new
spans:  cmp #CLOCK_SPAN
        bcc rest
        sbc #CLOCK_SPAN
        tax
        lda new
        clc
        adc #MS_SPAN
        sta new
        txa
        bra spans

rest:   asl                     ; times 20
        asl
        sta old
        asl
        asl
        adc old
        adc #CLOCK_SPAN / 2
        ldx new
        sec
ones:   inx
        sbc #CLOCK_SPAN
        bcs ones
        dex
        txa
        rts
.endproc

.rodata

row_tallies:
    .repeat BG0_ROWS, row
        .word row .mod FIELD_ROWS * 2 * PLACES
    .endrepeat
