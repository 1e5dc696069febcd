; The parameters. The host may store them at any moment, so each picture works from a copy.

.include "layout.inc"

STRUCTURE      = Settings::layers
STRUCTURE_SIZE = .sizeof(Settings) - STRUCTURE
BUILT          = WORK + Work::built + STRUCTURE

.zeropage

settings:       .res .sizeof(Settings)
kind:           .res 2
bg2_bytes:      .res 2
animating:      .res 2

.code

.proc forget_settings
        lda #$FFFF
        sta f:BUILT
        rts
.endproc

; Sets the carry if the code field must be rebuilt.
.proc read_settings
again:  ldx #.sizeof(Settings) - 2
word:   lda f:PARAMETERS,x
        cmp settings,x
        sta settings,x
        bne again               ; until a whole pass agrees, the copy may be half of a change
        dex
        dex
        bpl word

        ldx #STRUCTURE_SIZE - 2
check:  lda settings + STRUCTURE,x
        cmp f:BUILT,x
        bne changed
        dex
        dex
        bpl check
        clc
        rts
changed:
        sec
        rts
.endproc

; The host refuses what cannot be built. If it comes all the same, the defaults stand in.
.proc adopt_settings
        ldx #STRUCTURE_SIZE - 2
word:   lda settings + STRUCTURE,x
        sta f:BUILT,x
        dex
        dex
        bpl word

        ldx #KIND_ONE
        ldy settings + Settings::animated
        lda settings + Settings::layers
        dec
        beq chosen
        ldx #KIND_THREE
        dec
        bne bank0_taken
        ldx #KIND_TWO
        lda settings + Settings::use_pei
        beq chosen
        ldx #KIND_PEI
bank0_taken:
        ldy #0
chosen: stx kind
        sty animating

        lda settings + Settings::bg2_width
        dec
        cmp #FIELD_WORDS
        bcs widest
        lda #FIELD_WORDS
        wrap settings + Settings::bg2_width
        bne widest
        lda settings + Settings::bg2_width
        bra store
widest: lda #FIELD_WORDS
store:  asl
        sta bg2_bytes
        rts
.endproc
