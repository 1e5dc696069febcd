/* What the boot ROM shows with nothing to start: its name over a dusk sky, by the Copper. */
        .include "hardware.i"

        .equ    TOP_LINE, 0x2C
        .equ    BOTTOM_LINE, TOP_LINE + 256
        .equ    LEFT_EDGE, 0x81
        .equ    WIDTH, 320
        .equ    ROW_BYTES, WIDTH / 8
        .equ    CELL_LINES, 8                   /* the name is made of cells a byte wide */
        .equ    NAME_LINE, TOP_LINE + 88

        .equ    SCREEN, 0x1000                  /* where the list and the name go in chip RAM */
        .equ    NAME, SCREEN + name - copper_list

        .text
        .global idle_show, idle_wait_for_frame
idle_show:
        lea     copper_list,a0
        lea     SCREEN,a1
        move.w  #(screen_end-copper_list)/2-1,d0
1:      move.w  (a0)+,(a1)+
        dbra    d0,1b
        lea     CUSTOM,a0
        move.l  #SCREEN,COP1LCH(a0)
        move.w  d0,COPJMP1(a0)
        move.w  #SETCLR|DMAF_DMAEN|DMAF_BPLEN|DMAF_COPEN,DMACON(a0)
        move.l  #acknowledge,LEVEL3_VECTOR
        move.w  #SETCLR|INTF_INTEN|INTF_VERTB,INTENA(a0)
        rts

idle_wait_for_frame:
        stop    #SR_INTERRUPTS_ON
        rts

acknowledge:
        move.w  #INTF_VERTB,CUSTOM+INTREQ
        rte

/* Stripes of the background colour from `line` down, each `height` lines high. */
        .macro  stripes height, colours:vararg
        .irp    colour, \colours
        .if     line >= 256 && !passed_line_255
        copper_pass_line_255
        .set    passed_line_255, 1
        .endif
        copper_wait line
        copper_move COLOR00, \colour
        .set    line, line + \height
        .endr
        .endm

/* A negative modulo repeats the row. A cell's last line is a gap, and moves on a row. */
        .macro  name_row sky, ink
        stripes CELL_LINES-1, \sky
        copper_move BPLCON0, 1<<BPLCON0_BPU_SHIFT|BPLCON0_COLOR
        copper_move COLOR01, \ink
        copper_move BPL1MOD, -ROW_BYTES
        stripes 1, \sky
        copper_move COLOR01, \sky
        copper_move BPL1MOD, 0
        .endm

        .macro  cells row
        .irpc   cell, \row
        .ifc    \cell, X
        .byte   0xFE
        .else
        .byte   0
        .endif
        .endr
        .endm

        .section .rodata
        .balign 2
copper_list:
        copper_move DIWSTRT, TOP_LINE<<8|LEFT_EDGE
        copper_move DIWSTOP, (BOTTOM_LINE&0xFF)<<8|((LEFT_EDGE+WIDTH)&0xFF)
        copper_move DDFSTRT, (LEFT_EDGE-17)/2
        copper_move DDFSTOP, (LEFT_EDGE-17+WIDTH-16)/2
        copper_move BPLCON1, 0
        copper_move COLOR00, 0x001
        copper_move BPL1PTH, 0
        copper_move BPL1PTL, NAME

        .set    line, TOP_LINE
        .set    passed_line_255, 0
        stripes (NAME_LINE-TOP_LINE)/4, 0x001, 0x002, 0x012, 0x013
        name_row 0x113, 0xFFF
        name_row 0x113, 0xFFC
        name_row 0x114, 0xFE9
        name_row 0x114, 0xFC7
        name_row 0x214, 0xF96
        stripes 12, 0x214
        copper_move BPLCON0, BPLCON0_COLOR
        stripes 8, 0x215, 0x315, 0x425, 0x525
        stripes 4, 0x636, 0x736, 0x846, 0x946, 0xA56, 0xB56
        stripes 2, 0xC66, 0xD76, 0xE86, 0xF96, 0xFB7, 0xFD9
        stripes 2, 0x746, 0x535
        stripes 6, 0x425, 0x324, 0x214, 0x113, 0x013, 0x012, 0x002, 0x001
        copper_end

name:   cells   ...XXX.X...XXX.X.X.XXX.X.XXX.X...XX.....
        cells   ...X.X.X...X.X.X.X.X...X.X...X...X.X....
        cells   ...XXX.X...XXX.XXX.XX..X.XX..X...X.X....
        cells   ...X...X...X.X..X..X...X.X...X...X.X....
        cells   ...X...XXX.X.X..X..X...X.XXX.XXX.XX.....
screen_end:
