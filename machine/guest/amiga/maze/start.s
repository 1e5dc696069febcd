/* What C cannot say: the way in, the interrupt, and the fixed addresses. */
        .include "hardware.i"

        .global main, custom, ciaa_pra, game, parameters, readings, second_half_megabyte
        .global beam_frames, beam_sleep

        .equ    ciaa_pra, CIAA_PRA
        .equ    game, 0x500                     /* GAME_ADDRESS; the stack ends far above it */
        .equ    GAME_ROOM, 0x300
        .equ    second_half_megabyte, 0x80000

        .section .parameters, "aw", @nobits
parameters:
        .space  0x80

        .section .readings, "aw", @nobits
readings:
        .space  0x80

        .text
main:   lea     bss_start,a0
        lea     bss_end,a1
        bsr.s   clear
        lea     readings,a0
        lea     game+GAME_ROOM,a1
        bsr.s   clear
        move.l  #vertical_blank,LEVEL3_VECTOR
        move.w  #SETCLR|INTF_INTEN|INTF_VERTB,INTENA(a6)
        move.w  #SR_INTERRUPTS_ON,sr
        jmp     maze_run

/* From a0 up to a1. */
clear:  moveq   #0,d0
1:      move.l  d0,(a0)+
        cmpa.l  a1,a0
        blo.s   1b
        rts

vertical_blank:
        move.w  #INTF_VERTB,CUSTOM+INTREQ
        addq.w  #1,beam_frames
        rte

/* Returns when the next frame starts. A stopped CPU leaves the bus alone. */
beam_sleep:
        stop    #SR_INTERRUPTS_ON
        rts

custom: .long   CUSTOM

        .bss
beam_frames:
        .space  2
