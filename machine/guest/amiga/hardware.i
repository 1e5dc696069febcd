/* The Amiga's registers and bits, by their names in the Hardware Reference Manual. */

        .equ    CIAA_PRA, 0xBFE001
        .equ    CIAA_DDRA, 0xBFE201
        .equ    CIAF_OVERLAY, 1 << 0
        .equ    CIAF_LED, 1 << 1

/* Our programs keep CUSTOM in a6; the registers are offsets from it. */
        .equ    CUSTOM, 0xDFF000
        .equ    DMACONR, 0x002
        .equ    VPOSR, 0x004
        .equ    VHPOSR, 0x006
        .equ    JOY1DAT, 0x00C
        .equ    SERDATR, 0x018
        .equ    INTENAR, 0x01C
        .equ    INTREQR, 0x01E
        .equ    VPOSW, 0x02A
        .equ    COPCON, 0x02E
        .equ    SERDAT, 0x030
        .equ    SERPER, 0x032
        .equ    BLTCON0, 0x040
        .equ    BLTCON1, 0x042
        .equ    BLTAFWM, 0x044
        .equ    BLTALWM, 0x046
        .equ    BLTCPTH, 0x048
        .equ    BLTCPTL, 0x04A
        .equ    BLTBPTH, 0x04C
        .equ    BLTBPTL, 0x04E
        .equ    BLTAPTH, 0x050
        .equ    BLTAPTL, 0x052
        .equ    BLTDPTH, 0x054
        .equ    BLTDPTL, 0x056
        .equ    BLTSIZE, 0x058
        .equ    BLTCMOD, 0x060
        .equ    BLTBMOD, 0x062
        .equ    BLTAMOD, 0x064
        .equ    BLTDMOD, 0x066
        .equ    COP1LCH, 0x080
        .equ    COP1LCL, 0x082
        .equ    COP2LCH, 0x084
        .equ    COP2LCL, 0x086
        .equ    COPJMP1, 0x088
        .equ    COPJMP2, 0x08A
        .equ    DIWSTRT, 0x08E
        .equ    DIWSTOP, 0x090
        .equ    DDFSTRT, 0x092
        .equ    DDFSTOP, 0x094
        .equ    DMACON, 0x096
        .equ    INTENA, 0x09A
        .equ    INTREQ, 0x09C
        .equ    ADKCON, 0x09E
        .equ    BPL1PTH, 0x0E0
        .equ    BPL1PTL, 0x0E2
        .equ    BPLCON0, 0x100
        .equ    BPLCON1, 0x102
        .equ    BPLCON2, 0x104
        .equ    BPLCON3, 0x106
        .equ    BPLCON4, 0x10C
        .equ    BPL1MOD, 0x108
        .equ    BPL2MOD, 0x10A
        .equ    SPR0PTH, 0x120
        .equ    SPR0PTL, 0x122
        .equ    SPR0CTL, 0x142
        .equ    COLOR00, 0x180
        .equ    COLOR01, 0x182
        .equ    COLOR09, 0x192
        .equ    COLOR17, 0x1A2
        .equ    FMODE, 0x1FC

        .equ    SPRITES, 8
        .equ    SPRITE_REGISTER_BYTES, 8

/* DMACON, INTENA, INTREQ and ADKCON. F names a mask, B a bit's number. */
        .equ    SETCLR, 1 << 15
        .equ    ALL_BITS, SETCLR - 1
        .equ    DMAB_BBUSY, 14
        .equ    DMAF_BLTPRI, 1 << 10
        .equ    DMAF_DMAEN, 1 << 9
        .equ    DMAF_BPLEN, 1 << 8
        .equ    DMAF_COPEN, 1 << 7
        .equ    DMAF_BLTEN, 1 << 6
        .equ    DMAF_SPREN, 1 << 5
        .equ    INTF_INTEN, 1 << 14
        .equ    INTF_VERTB, 1 << 5
        .equ    INTF_COPER, 1 << 4

/* VPOSR and VPOSW */
        .equ    VPOSF_LOF, 1 << 15
        .equ    VPOS_LINE_SHIFT, 8              /* in VPOSR and VHPOSR read as one long */
        .equ    VPOS_LINE_MASK, 0x1FF << VPOS_LINE_SHIFT

/* SERDATR and SERDAT */
        .equ    SERDATB_TBE, 13
        .equ    SERDATF_STOP, 1 << 8

/* BLTCON0 and BLTSIZE */
        .equ    BLTCON0_USEA, 1 << 11
        .equ    BLTCON0_USEB, 1 << 10
        .equ    BLTCON0_USEC, 1 << 9
        .equ    BLTCON0_USED, 1 << 8
        .equ    MINTERM_A, 0xF0
        .equ    MINTERM_COOKIE_CUT, 0xCA                /* B where A is set, and C elsewhere */
        .equ    MINTERM_ZERO, 0x00
        .equ    BLTSIZE_HEIGHT_SHIFT, 6

/* COPCON */
        .equ    COPCON_CDANG, 1 << 1

/* BPLCON0, BPLCON1 and BPLCON2 */
        .equ    BPLCON0_BPU_SHIFT, 12
        .equ    BPLCON0_DBLPF, 1 << 10
        .equ    BPLCON0_COLOR, 1 << 9
        .equ    BPLCON1_PF2H_SHIFT, 4
        .equ    BPLCON2_PF2P_SHIFT, 3

/* The A1200's additions */
        .equ    BPLCON0_BPU3, 1 << 4
        .equ    BPLCON1_PF2H6_SHIFT, 14
        .equ    BPLCON3_BANK_SHIFT, 13
        .equ    BPLCON3_PF2_FROM_8, 3 << 10
        .equ    BPLCON3_PF2_FROM_16, 4 << 10
        .equ    BPLCON4_SPRITES_FROM_16, 0x11
        .equ    BPLCON4_SPRITES_FROM_32, 0x22
        .equ    CACR_ENABLE, 1 << 0
        .equ    CACR_CLEAR, 1 << 3
        .equ    CACR, 0x002
        .equ    VBR, 0x801

/* MOVEC, which an assembler for the 68000 does not know. */
        .macro  d0_to_control register
        .word   0x4E7B, \register
        .endm

/* The 68000 */
        .equ    SR_INTERRUPTS_OFF, 0x2700
        .equ    SR_INTERRUPTS_ON, 0x2000
        .equ    LEVEL3_VECTOR, 0x6C

        .equ    SLOTS_PER_SECOND, 3546895

        .macro  copper_move register, value
        .word   \register, \value
        .endm

/* The Copper sees only the low eight bits of the line. */
        .macro  copper_wait line, slot=0
        .word   ((\line) & 0xFF) << 8 | (\slot) | 1, 0xFFFE
        .endm

        .macro  copper_wait_for_blitter
        .word   1, 0
        .endm

/* Skips the next MOVE if the beam has got this far. */
        .macro  copper_skip line, slot
        .word   ((\line) & 0xFF) << 8 | (\slot) | 1, 0xFFFF
        .endm

/* Lets the WAITs after it name lines from 256 on. */
        .macro  copper_pass_line_255
        copper_wait 255, 0xDE
        .endm

        .macro  copper_end
        copper_wait 255, 0xFE
        .endm
