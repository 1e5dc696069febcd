/*
 * Works out the blits for the actors that are in view:
 *
 *     bob_piece *bobs_list_pieces(const bob_window *window, bob_piece *first);
 *
 * and returns the end of the list. A shape's blank lines are left out. A bob that crosses the top
 * or bottom of the view is clipped, and one that crosses the wrap is split. Nothing is clipped to
 * the sides: every screen has a hidden word there for bobs to spill into.
 */
        .include "hardware.i"
        .include "shapes.i"

/* bobs.c checks these against C's. */
        .equ    FIRST_ACTOR, 26
        .equ    ACTOR_BYTES, 16
        .equ    ACTORS, 23
        .equ    VIEW_WIDTH, 320

/* An entry of bob_extents, which art/export.c writes. */
        .equ    EXTENT_MASK, 0
        .equ    EXTENT_TOP, 4
        .equ    EXTENT_HEIGHT, 6
        .equ    EXTENT_BYTES_SHIFT, 3

        .equ    SAVED_REGISTER_BYTES, 11 * 4

/* bob_window's fields. movem fills the data registers first, and then the address registers. */
        .equ    above, a2
        .equ    below, a3
        .equ    left, d5
        .equ    wrap, d6
        .equ    line_bytes, d7
        .equ    top, a4
        .equ    bottom, a5

/* Lists d3 lines from line d1, with the word's offset in d0, the mask in d2 and the shift in d4. */
        .macro  add_piece corner
        muls    line_bytes,d1
        add.l   \corner,d1
        add.l   d0,d1
        move.l  d1,(a1)+
        move.l  d2,(a1)+
        move.w  d4,(a1)+
        lsl.w   #BLTSIZE_HEIGHT_SHIFT+PLANES_SHIFT,d3
        addq.w  #BOB_BLIT_WORDS,d3
        move.w  d3,(a1)+
        .endm

        .text
        .global bobs_list_pieces
bobs_list_pieces:
        movem.l d2-d7/a2-a6,-(sp)
        movem.l SAVED_REGISTER_BYTES+4(sp),a0-a1
        movem.l (a0)+,above/below
        movem.w (a0),left/wrap/line_bytes/top/bottom
        lea     game+FIRST_ACTOR,a0
        lea     bob_extents,a6

each_actor:
        movem.w (a0),d0-d3                      /* x, y, shape and state */
        tst.w   d3
        beq.s   next_actor                      /* GONE */
        move.w  d0,d3
        sub.w   left,d3
        cmpi.w  #VIEW_WIDTH+BOB_WIDTH-1,d3
        bhs.s   next_actor

        lsl.w   #EXTENT_BYTES_SHIFT,d2
        add.w   EXTENT_TOP(a6,d2.w),d1
        move.w  EXTENT_HEIGHT(a6,d2.w),d3
        add.w   d1,d3                           /* the line after its last */
        move.l  EXTENT_MASK(a6,d2.w),d2
        cmp.w   top,d1
        blt.s   clip_top
        cmp.w   bottom,d3
        bgt.s   clip_bottom

clipped:
        moveq   #15,d4
        and.w   d0,d4
        sub.w   d4,d0
        lsr.w   #3,d0
        ror.w   #4,d4                           /* the shift, where BLTCON0 has it */
        cmp.w   wrap,d3
        bgt.s   reaches_wrap
        sub.w   d1,d3
        add_piece above

next_actor:
        lea     ACTOR_BYTES(a0),a0
        cmpa.w  #game+FIRST_ACTOR+ACTORS*ACTOR_BYTES,a0
        bne.s   each_actor
        move.l  a1,d0
        movea.l a1,a0                           /* gcc looks for a pointer in either */
        movem.l (sp)+,d2-d7/a2-a6
        rts

clip_top:
        cmp.w   top,d3
        ble.s   next_actor
        move.w  top,d4
        sub.w   d1,d4
        ext.l   d4
        lsl.w   #PLANES_SHIFT+1,d4
        add.l   d4,d2                           /* the mask, from its first line in view */
        move.w  top,d1
        bra.s   clipped

clip_bottom:
        move.w  bottom,d3
        cmp.w   d3,d1
        blt.s   clipped
        bra.s   next_actor

reaches_wrap:
        cmp.w   wrap,d1
        bge.s   1f
        move.w  d3,-(sp)
        move.w  wrap,d3
        sub.w   d1,d3
        add_piece above
        lsr.w   #BLTSIZE_HEIGHT_SHIFT-1,d3      /* from the piece's size to the bytes of its mask */
        add.l   d3,d2
        move.w  wrap,d1
        move.w  (sp)+,d3
1:      sub.w   d1,d3
        add_piece below
        bra     next_actor
