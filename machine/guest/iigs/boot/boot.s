; The boot ROM: puts the machine in a known state and starts the program that is linked with it.
;
; `program_start` is entered in native mode at full speed, with 16-bit registers, interrupts off,
; and the direct page and data bank at zero. Super Hi-Res is on, with every colour black, and is
; all that is shadowed. RAM is not cleared: a demo's parameters are already in it.

.include "iigs.inc"

.import program_start: far

.segment "BOOT"

.proc reset
        sei
        clc
        xce
        rep #FLAG_M | FLAG_X | FLAG_D
        ldx #STACK_TOP
        txs
        lda #0
        tcd
        phk
        plb

        narrow_a
        sta CLR80COL
        sta RDMAINRAM
        sta WRMAINRAM
        sta SETSTDZP
        stz INTEN
        stz VGCINT
        stz CLOCKCTL
        lda #CYAREG_FAST
        sta CYAREG
        lda #SHADOW_NONE & ~SHADOW_SHR
        sta SHADOW
        stz IRQ_VECTOR + 2
        ldx #dismiss_interrupt
        stx IRQ_VECTOR

        ; The linear map moves every byte of the screen, so it comes before the first write.
        lda #NEWVIDEO_LINEAR | NEWVIDEO_LATCH
        sta NEWVIDEO
        wide_a
        lda #0
        ldx #SHR_PALETTES + PALETTE_COUNT * PALETTE_BYTES - SHR_SCBS - 2
clear:  sta f:VIDEO_BANK + SHR_SCBS,x
        dex
        dex
        bpl clear
        narrow_a
        lda #NEWVIDEO_SHR | NEWVIDEO_LINEAR | NEWVIDEO_LATCH
        sta NEWVIDEO
        wide_a
        jml program_start
.endproc

.proc interrupt
        jml [IRQ_VECTOR]
.endproc

; The handler until a program installs its own: clears the video and timer interrupts.
.proc dismiss_interrupt
        narrow_a
        pha
        lda #0
        sta f:CLRVBLINT
        sta f:SCANINT
        pla
        rti
.endproc

; A program that has run into a brk has gone astray. Stopping keeps the evidence.
.proc crash
        stp
.endproc

.proc ignore
        rti
.endproc

.segment "VECTORS"

        ;     -  -  COP    BRK    ABORT  NMI     RESET  IRQ
        .addr 0, 0, crash, crash, crash, ignore, 0,     interrupt       ; native mode
        .addr 0, 0, crash, 0,     crash, ignore, reset, crash           ; emulation mode
