/*
 * A first Amiga program: the blitter draws a ball that bounces from side to side.
 *
 * Playfield enters it at _start in supervisor mode, with the whole machine to itself. The pf_ macros
 * are markers, from which Playfield counts pictures and times each zone.
 */
        .include "playfield_amiga.i"

/* The custom chips' registers, as offsets from CUSTOM, which stays in a6. */
        .equ    CUSTOM, 0xDFF000
        .equ    DMACONR, 0x002
        .equ    INTREQR, 0x01E
        .equ    BLTCON0, 0x040
        .equ    BLTCON1, 0x042
        .equ    BLTAFWM, 0x044
        .equ    BLTAPTH, 0x050
        .equ    BLTDPTH, 0x054
        .equ    BLTSIZE, 0x058
        .equ    BLTAMOD, 0x064
        .equ    BLTDMOD, 0x066
        .equ    COP1LCH, 0x080
        .equ    COPJMP1, 0x088
        .equ    DIWSTRT, 0x08E
        .equ    DIWSTOP, 0x090
        .equ    DDFSTRT, 0x092
        .equ    DDFSTOP, 0x094
        .equ    DMACON, 0x096
        .equ    INTENA, 0x09A
        .equ    INTREQ, 0x09C
        .equ    BPL1PTH, 0x0E0
        .equ    BPL1PTL, 0x0E2
        .equ    BPLCON0, 0x100
        .equ    BPLCON1, 0x102
        .equ    BPL1MOD, 0x108
        .equ    COLOR00, 0x180
        .equ    COLOR01, 0x182

/* Their bits. F names a mask, B a bit's number. */
        .equ    SETCLR, 1 << 15
        .equ    ALL_BITS, SETCLR - 1
        .equ    DMAB_BBUSY, 14
        .equ    DMAF_DMAEN, 1 << 9
        .equ    DMAF_BPLEN, 1 << 8
        .equ    DMAF_COPEN, 1 << 7
        .equ    DMAF_BLTEN, 1 << 6
        .equ    INTB_VERTB, 5
        .equ    BLTCON0_USEA, 1 << 11
        .equ    BLTCON0_USED, 1 << 8
        .equ    MINTERM_A, 0xF0
        .equ    BPLCON0_ONE_PLANE, 1 << 12
        .equ    BPLCON0_COLOR, 1 << 9

        .equ    WIDTH, 320
        .equ    HEIGHT, 256
        .equ    ROW_BYTES, WIDTH / 8
        .equ    BALL_SIZE, 16
        .equ    BALL_TOP, 120
        .equ    BALL_WORDS, 2                   /* one more than it needs, to shift into */
        .equ    BALL_SPEED, 2

        .equ    ZONE_WAITING, 0
        .equ    ZONE_ERASE, 1
        .equ    ZONE_DRAW, 2

        .text
        .global _start

_start: lea     stack_top,sp
        lea     CUSTOM,a6
        move.w  #ALL_BITS,INTENA(a6)
        move.w  #ALL_BITS,DMACON(a6)
        move.l  #screen,d0                      /* the Copper list needs it in halves */
        move.w  d0,screen_low+2
        swap    d0
        move.w  d0,screen_high+2
        move.l  #copper_list,COP1LCH(a6)
        move.w  d0,COPJMP1(a6)
        move.w  #SETCLR+DMAF_DMAEN+DMAF_BPLEN+DMAF_COPEN+DMAF_BLTEN,DMACON(a6)

/* It draws as the frame starts, and is done before the beam reaches the ball. */
next_picture:
        bsr     wait_for_frame
        pf_picture_begin
        pf_zone ZONE_ERASE
        bsr     erase_ball
        pf_zone ZONE_DRAW
        bsr     move_ball
        bsr     draw_ball
        pf_zone ZONE_WAITING
        pf_picture_end
        bra     next_picture

wait_for_frame:
        move.w  #1<<INTB_VERTB,INTREQ(a6)
1:      btst    #INTB_VERTB,INTREQR+1(a6)
        beq     1b
        rts

move_ball:
        move.w  ball_x,d0
        add.w   ball_speed,d0
        move.w  d0,ball_x
        ble     1f
        cmpi.w  #WIDTH-BALL_WORDS*16,d0
        blt     2f
1:      neg.w   ball_speed
2:      rts

/* With no source, the blitter writes zeros: here, to all of the ball's rows. */
erase_ball:
        move.w  #BLTCON0_USED,BLTCON0(a6)
        move.w  #0,BLTCON1(a6)
        move.w  #0,BLTDMOD(a6)
        move.l  #screen+BALL_TOP*ROW_BYTES,BLTDPTH(a6)
        move.w  #(BALL_SIZE<<6)+ROW_BYTES/2,BLTSIZE(a6) /* rows and words; this starts it */
        bra     wait_for_blitter

/* Copies channel A to D. The address picks a word of the row, and the shift a pixel in it. */
draw_ball:
        move.w  ball_x,d0
        moveq   #15,d1
        and.w   d0,d1
        ror.w   #4,d1                           /* the shift is BLTCON0's top four bits */
        ori.w   #BLTCON0_USEA+BLTCON0_USED+MINTERM_A,d1
        move.w  d1,BLTCON0(a6)
        lsr.w   #4,d0
        add.w   d0,d0
        lea     screen+BALL_TOP*ROW_BYTES,a0
        adda.w  d0,a0
        move.l  a0,BLTDPTH(a6)
        move.l  #ball,BLTAPTH(a6)
        move.l  #-1,BLTAFWM(a6)                 /* and BLTALWM: mask nothing off */
        move.w  #0,BLTAMOD(a6)
        move.w  #ROW_BYTES-BALL_WORDS*2,BLTDMOD(a6)
        move.w  #(BALL_SIZE<<6)+BALL_WORDS,BLTSIZE(a6)
        bra     wait_for_blitter

wait_for_blitter:
        tst.w   DMACONR(a6)                     /* an early Agnus is late to say that it is busy */
1:      btst    #DMAB_BBUSY-8,DMACONR(a6)
        bne     1b
        rts

        .data

/* The Copper runs this in every frame. Each line moves a value to a register. */
copper_list:
        .word   DIWSTRT, 0x2C81                 /* the usual window of 320 by 256 */
        .word   DIWSTOP, 0x2CC1
        .word   DDFSTRT, 0x38
        .word   DDFSTOP, 0xD0
        .word   BPLCON0, BPLCON0_ONE_PLANE + BPLCON0_COLOR
        .word   BPLCON1, 0
        .word   BPL1MOD, 0
screen_high:
        .word   BPL1PTH, 0
screen_low:
        .word   BPL1PTL, 0
        .word   COLOR00, 0x024                  /* 0xRGB */
        .word   COLOR01, 0xFC3
        .word   0xFFFF, 0xFFFE                  /* waits for ever */

ball:   .irp    row, 0x07E0, 0x1FF8, 0x3FFC, 0x7FFE, 0x7FFE, 0xFFFF, 0xFFFF, 0xFFFF
        .word   \row, 0
        .endr
        .irp    row, 0xFFFF, 0xFFFF, 0xFFFF, 0x7FFE, 0x7FFE, 0x3FFC, 0x1FF8, 0x07E0
        .word   \row, 0
        .endr

ball_x: .word   0
ball_speed:
        .word   BALL_SPEED

        .bss

screen: .space  HEIGHT * ROW_BYTES
        .space  256
stack_top:
