/* The mixed mode's player. As a hardware sprite it can cross any bob, and costs no blits. */
        .include "fast_bobs.i"

        .equ    SPRITE_BYTES, 4 + PLAYER_SIZE * 4 + 4

/* Two are on show or waiting to be while the Copper driver prepares a third. */
        .equ    SPRITE_COPIES, 4

        .text
        .global player_move

/* Moves the player by the joystick, and returns this picture's sprite in d0. */
player_move:
        move.w  JOY1DAT(a6),d2
        lea     position(pc),a1
        move.w  #SCREEN_WIDTH-PLAYER_SIZE,d3
        bsr.s   move_along
        move.w  d0,d4

        move.w  d2,d1                           /* down and up are each the XOR of two bits */
        add.w   d1,d1
        eor.w   d1,d2
        move.w  #SCREEN_HEIGHT-PLAYER_SIZE,d3
        bsr.s   move_along

        /* The control words hold the low bits of x, the first line and the stop line elsewhere. */
        moveq   #SPRITE_COPIES-1,d1
        and.w   picture(pc),d1
        mulu    #SPRITE_BYTES,d1
        lea     sprites(pc),a1
        adda.w  d1,a1
        moveq   #0,d2
        addi.w  #TOP_LINE,d0
        move.b  d0,(a1)
        bsr.s   take_high_bit
        addi.w  #PLAYER_SIZE,d0
        move.b  d0,2(a1)
        bsr.s   take_high_bit
        addi.w  #LEFT_EDGE-1,d4
        lsr.w   #1,d4
        addx.b  d2,d2
        move.b  d4,1(a1)
        move.b  d2,3(a1)
        move.l  a1,d0
        rts

/* Shifts bit 8 of d0 into d2. */
take_high_bit:
        move.w  d0,d1
        lsl.w   #8,d1
        addx.b  d2,d2
        rts

/* Bit 1 of d2 moves the word at a1 towards d3, and bit 9 towards 0. Returns it in d0. */
move_along:
        move.w  (a1),d0
        btst    #1,d2
        beq.s   1f
        cmp.w   d3,d0
        bhs.s   1f
        addq.w  #PLAYER_SPEED,d0
1:      btst    #9,d2
        beq.s   2f
        tst.w   d0
        beq.s   2f
        subq.w  #PLAYER_SPEED,d0
2:      move.w  d0,(a1)+
        rts

position:
        .word   PLAYER_START_X, PLAYER_START_Y

/* The macro player_art. */
        .include "art_player.i"

sprites:
        .rept   SPRITE_COPIES
        .long   0
        player_art
        .long   0
        .endr
