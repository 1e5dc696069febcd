/*
 * Fast bobs: Jeroen Knoester's technique for the dual playfield. README.md explains it.
 *
 * This file is the frame loop, bobs.s has the technique itself, and display.s has the Copper list
 * and the scrolling background.
 */
        .include "fast_bobs.i"

/* The host writes these words; demo.c lists them in the same order. */
        .section .parameters, "aw", @nobits
count:  .space  2
mode:   .space  2                               /* 0: copy */
driver: .space  2                               /* 0: the CPU */

        .text
        .global main
main:   move.l  #vertical_blank,LEVEL3_VECTOR
        move.w  #SETCLR|INTF_INTEN|INTF_VERTB,INTENA(a6)
        move.l  #blank_copper_list,COP1LCH(a6)
        move.w  d0,COPJMP1(a6)
        /* Without BLTPRI, a CPU that waits for the blitter takes slots from it. */
        move.w  #SETCLR|DMAF_BLTPRI|DMAF_DMAEN|DMAF_BPLEN|DMAF_COPEN|DMAF_BLTEN,DMACON(a6)
        pf_frames_per_picture 1, a6

        lea     second_buffer(pc),a5
        bsr     prepare_buffer
        lea     first_buffer(pc),a5
        bsr     prepare_buffer

next_picture:
        pf_zone ZONE_SCROLL, a6
        bsr     display_scroll

        move.w  count,d6
        cmpi.w  #MAX_BOBS,d6                    /* a poke can put anything there */
        bls.s   1f
        move.w  #MAX_BOBS,d6
1:      pf_zone ZONE_ERASE, a6
        bsr     bobs_erase_removed
        pf_zone ZONE_BOBS, a6
        bsr     bobs_draw

/*
 * The Copper takes up the new list when the next frame starts, and marks the beginning of the next
 * picture there. So a picture counts as late when it misses its frame.
 */
        move.l  BUFFER_COPPER_LIST(a5),COP1LCH(a6)
        move.w  #INTF_VERTB,INTREQ(a6)          /* a late picture has let one go by */
        pf_picture_end a6
        pf_zone ZONE_WAITING, a6
        stop    #SR_INTERRUPTS_ON
        move.w  #SR_INTERRUPTS_OFF,sr
        movea.l BUFFER_OTHER(a5),a5
        bra     next_picture

prepare_buffer:
        bsr     display_prepare_buffer
        bra     bobs_prepare_buffer

/* Its only job is to end the STOP. */
vertical_blank:
        move.w  #INTF_VERTB,INTREQ(a6)
        rte

first_buffer:
        .long   second_buffer, first_bitmap, first_copper_list, 0
        .word   0
second_buffer:
        .long   first_buffer, second_bitmap, second_copper_list, 0
        .word   0

/* On show until the first picture is finished. */
blank_copper_list:
        copper_end

        .bss
first_bitmap:
        .space  BITMAP_BYTES
second_bitmap:
        .space  BITMAP_BYTES
