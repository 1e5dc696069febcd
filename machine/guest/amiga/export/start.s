/*
 * The start of an exported demo, at any address. It takes the machine from the system for good, and
 * enters the demo's `main` as boot.s would.
 *
 * The demo's place may overlap the export itself, so the part that moves it runs from among the
 * user vectors, which no Amiga uses and no system allocates.
 */
        .include "hardware.i"

        .equ    EXEC_BASE, 4
        .equ    Supervisor, -30
        .equ    ATTN_FLAGS, 0x129               /* the low byte */
        .equ    AFB_68010, 0
        .equ    AFB_68020, 1

        .equ    CIAB_PRB, 0xBFD100
        .equ    CIAF_DSKSEL, 15 << 3            /* all four drives, active low */
        .equ    COLOURS, 32
        .equ    ALARM_COLOUR, 0x802

        .equ    FIRST_EXCEPTION, 2
        .equ    SYSTEM_VECTORS, 64
        .equ    REFUGE, SYSTEM_VECTORS * 4
        .equ    REFUGE_STACK, 0x400

/* As in rom.ld. */
        .equ    ROM_DATA, 4
        .equ    PARAMETERS, 0x400
        .equ    PARAMETER_BYTES, 0x80
        .equ    STACK_TOP, 0x1000

/* The host adds this plan, then the program, then its .rom section. Sizes are whole longs. */
        .struct 0
PLAN_MAIN:              .space 4
PLAN_PROGRAM:           .space 4
PLAN_PROGRAM_BYTES:     .space 4
PLAN_DATA:              .space 4
PLAN_DATA_BYTES:        .space 4
PLAN_CHIP_BYTES:        .space 4                /* that these settings need */
PLAN_PARAMETERS:        .space PARAMETER_BYTES
PLAN_BYTES:

        .text
        movea.l (EXEC_BASE).w,a6
        lea     take_over(pc),a5
        jmp     Supervisor(a6)

take_over:
        move.w  #SR_INTERRUPTS_OFF,sr
        lea     (REFUGE_STACK).w,sp
        bsr.s   calm_cpu
        lea     CUSTOM,a6
        bsr.s   quieten_chips
        bsr     clear_display
        bsr     stop_drives

        lea     refugee(pc),a0
        lea     (REFUGE).w,a1
        move.w  #(plan+PLAN_BYTES-refugee)/2-1,d0
1:      move.w  (a0)+,(a1)+
        dbra    d0,1b
        jmp     (REFUGE).w

/* Vectors at 0, and no cache to remember the code that the demo replaces. */
calm_cpu:
        moveq   #0,d0
        btst    #AFB_68010,ATTN_FLAGS(a6)
        beq.s   1f
        d0_to_control VBR
        btst    #AFB_68020,ATTN_FLAGS(a6)
        beq.s   1f
        d0_to_control CACR
1:      rts

/* The system's last blit finishes first: it would go on when the demo turned its DMA on. */
quieten_chips:
        move.w  #SETCLR|DMAF_DMAEN|DMAF_BLTEN,DMACON(a6)
        tst.w   DMACONR(a6)                     /* an early Agnus is late to say that it is busy */
1:      btst    #DMAB_BBUSY-8,DMACONR(a6)
        bne.s   1b
/* With DMA off in the top border, no sprite is left on. VPOSW then keeps to the line as well. */
2:      move.l  VPOSR(a6),d0
        andi.l  #VPOS_LINE_MASK,d0
        cmpi.l  #2<<VPOS_LINE_SHIFT,d0
        bne.s   2b
        move.w  #ALL_BITS,d0
        move.w  d0,DMACON(a6)
        move.w  d0,INTENA(a6)
        move.w  d0,INTREQ(a6)
        move.w  d0,ADKCON(a6)
        move.w  #BPLCON0_COLOR,BPLCON0(a6)
        move.w  #VPOSF_LOF,VPOSW(a6)
        rts

clear_display:
        moveq   #0,d0                           /* CLR would read the registers first */
        move.l  d0,BPLCON1(a6)                  /* and BPLCON2 */
        move.w  d0,FMODE(a6)
        move.w  #BPLCON3_PF2_FROM_8,BPLCON3(a6)
        move.w  #BPLCON4_SPRITES_FROM_16,BPLCON4(a6)
        move.l  d0,BPL1MOD(a6)                  /* and BPL2MOD */
        lea     SPR0CTL(a6),a0
        moveq   #SPRITES-1,d1
1:      move.w  d0,(a0)
        addq.l  #SPRITE_REGISTER_BYTES,a0
        dbra    d1,1b
        lea     COLOR00(a6),a0
        moveq   #COLOURS-1,d1
2:      move.w  d0,(a0)+
        dbra    d1,2b
        rts

/* A drive takes the motor's line as it is selected. */
stop_drives:
        lea     CIAB_PRB,a0
        move.b  #0xFF,(a0)
        move.b  #0xFF-CIAF_DSKSEL,(a0)
        move.b  #0xFF,(a0)
        rts

/* From here on it runs at REFUGE. a0 is the program, after the plan's first copy. */
refugee:
        lea     plan(pc),a5
        movea.l PLAN_PROGRAM(a5),a1
        move.l  PLAN_PROGRAM_BYTES(a5),d0
        add.l   PLAN_DATA_BYTES(a5),d0
        bsr.s   move_bytes
        movea.l PLAN_PROGRAM(a5),a0
        adda.l  PLAN_PROGRAM_BYTES(a5),a0
        movea.l PLAN_DATA(a5),a1
        move.l  a1,(ROM_DATA).w                 /* which also makes the next reset a cold one */
        move.l  PLAN_DATA_BYTES(a5),d0
        bsr.s   move_bytes
        lea     PLAN_PARAMETERS(a5),a0
        lea     (PARAMETERS).w,a1
        move.l  #PARAMETER_BYTES,d0
        bsr.s   move_bytes

        lea     (FIRST_EXCEPTION*4).w,a0
        lea     alarm(pc),a1
        moveq   #SYSTEM_VECTORS-FIRST_EXCEPTION-1,d0
1:      move.l  a1,(a0)+
        dbra    d0,1b

/* With too little chip RAM, its upper half is a mirror of its lower. */
        move.l  PLAN_CHIP_BYTES(a5),d0
        lsr.l   #1,d0
        movea.l d0,a0
        move.w  (0).w,d0
        not.w   (a0)
        cmp.w   (0).w,d0
        bne.s   alarm
        not.w   (a0)

        lea     (STACK_TOP).w,sp
        movea.l PLAN_MAIN(a5),a0
        jmp     (a0)

alarm:  move.w  #ALL_BITS,CUSTOM+DMACON
        move.w  #ALARM_COLOUR,CUSTOM+COLOR00
1:      stop    #SR_INTERRUPTS_OFF
        bra.s   1b

/* Moves d0 bytes from a0 to a1, which may overlap. */
move_bytes:
        cmpa.l  a0,a1
        bls.s   4f
        adda.l  d0,a0
        adda.l  d0,a1
        bra.s   2f
1:      move.l  -(a0),-(a1)
2:      subq.l  #4,d0
        bhs.s   1b
        rts
3:      move.l  (a0)+,(a1)+
4:      subq.l  #4,d0
        bhs.s   3b
        rts

        .balign 4
plan:
