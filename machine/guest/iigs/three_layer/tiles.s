; Which tiles the code field holds: those on the screen. They are compiled as they scroll in, from
; any side, and again when they change.
;
; A tile is 8 pixels by 8, and is compiled as two strips, each a word wide. A column of strips is
; compiled when it reaches the screen, which spreads the work evenly.

.include "layout.inc"

END_OF_CHANGES = $FFFF

.zeropage

first_column:   .res 2
first_slot:     .res 2
odd:            .res 2
top_row:        .res 2
wanted:         .res 2
columns_left:   .res 2
row:            .res 2
rows_left:      .res 2
changes:        .res 4          ; the next of the scene's
poses_left:     .res 2

.code

.proc empty_field
        ldx #2 * (PLACES - 1)
        lda #NO_COLUMN
empty:  sta f:WORK + Work::held,x
        dex
        dex
        bpl empty
        jsr find_top_row
        sta top_row
        stz poses_left
        jsr clear_tallies
        jmp choose_compiler
.endproc

.proc find_top_row
        lda top_line
        lsr
        lsr
        and #$FFFE
        rts
.endproc

.proc compile_view
        lda positions
        lsr
        pha
        and #1
        sta odd
        pla
        inc
        lsr
        wrap #BG0_WORDS
        sta first_column
        wrap #FIELD_WORDS
        sta first_slot
        jsr update_rows
        jsr update_columns
        jmp update_edges
.endproc

; A row that scrolls in takes the code of the one that has left.
.proc update_rows
check:  jsr find_top_row
        cmp top_row
        beq done
        lda top_row
        bcs below
        dec
        dec
        sta top_row
        bra compile
below:  inc
        inc
        sta top_row
        clc
        adc #2 * (FIELD_ROWS - 1)
compile:
        sta row
        ldx #2 * (FIELD_WORDS - 1)
next:   stx place
        lda f:WORK + Work::held,x
        bmi :+
        jsr start_slot
        ldx row
        jsr compile_strip
:       ldx place
        dex
        dex
        bpl next
        bra check
done:   rts
.endproc

; Prepares to compile column A into the ring, at X.
.proc start_slot
        sta column
        stx place
        stx slot
        jmp start_column
.endproc

; Goes once round the ring. The slots that are off the screen are given up: an exit may spoil them.
.proc update_columns
        lda #SCREEN_WORDS
        sec
        sbc odd
        sta columns_left
        lda first_slot
        asl
        tax
        lda first_column

shown:  cmp f:WORK + Work::held,x
        beq :+
        pha
        sta f:WORK + Work::held,x
        jsr start_slot
        jsr compile_column
        pla
        ldx place
:       inc
        cmp #BG0_WORDS
        bcc :+
        lda #0
:       inx
        inx
        cpx #2 * FIELD_WORDS
        bcc :+
        ldx #0
:       dec columns_left
        bne shown

spare:  jsr release_place
        inx
        inx
        cpx #2 * FIELD_WORDS
        bcc :+
        ldx #0
:       txa
        lsr
        cmp first_slot
        bne spare
        rts
.endproc

.proc update_edges
        lda odd
        bne compile
        ldx #2 * LEFT_EDGE
        jsr release_place
        ldx #2 * RIGHT_EDGE
        jmp release_place

compile:
        ldx #2 * LEFT_EDGE
        lda #.loword(-1)
        jsr update_edge
        ldx #2 * RIGHT_EDGE
        lda #SCREEN_WORDS - 1
        jmp update_edge
.endproc

; Gives the edge at X the column that is A after the first.
.proc update_edge
        clc
        adc first_column
        wrap #BG0_WORDS
        sta f:WORK + Work::held,x
        jsr start_edge
        jmp compile_column
.endproc

; An edge reads the layers behind as the ring's own slot for column A would.
.proc start_edge
        sta column
        stx place
        wrap #FIELD_WORDS
        asl
        sta slot
        jmp start_column
.endproc

.proc compile_column
        lda #FIELD_ROWS
        sta rows_left
        ldx top_row
next:   stx row
        jsr compile_strip
        ldx row
        inx
        inx
        dec rows_left
        bne next
        rts
.endproc

; Keeps X.
.proc release_place
        lda f:WORK + Work::held,x
        bmi done
        lda #NO_COLUMN
        sta f:WORK + Work::held,x
        stx place
        ldx #2 * (FIELD_ROWS - 1)
strip:  stx row
        lda #0
        jsr set_tally
        ldx row
        dex
        dex
        bpl strip
        ldx place
done:   rts
.endproc

; ---- Tiles that change ----

.macro read_change
        lda [changes]
        inc changes
        inc changes
.endmacro

; Takes the scene to its next pose.
.proc change_tiles
        lda settings + Settings::changing
        beq done
        lda poses_left
        bne :+
        lda scene + Scene::changes
        sta changes
        lda scene + Scene::bank
        sta changes + 2
        lda #POSES
:       dec
        sta poses_left

next:   read_change
        cmp #END_OF_CHANGES
        beq done
        asl
        sta wanted
        read_change
        asl
        sta row
        read_change
        jsr set_tile
        bra next
done:   rts
.endproc

; Puts entry A in the map at `row` and the two columns from `wanted`, and compiles what shows of it.
.proc set_tile
        pha
        lda wanted
        .assert BG0_ROWS = 32, error
    .repeat 5
        asl
    .endrepeat
        adc row
        tax
        pla
        sta f:WORK + Work::map,x

        lda row
        sec
        sbc top_row
        cmp #2 * FIELD_ROWS
        bcs done
        jsr refresh_strip
        inc wanted
        jsr refresh_strip
done:   rts
.endproc

.proc refresh_strip
        lda wanted
        ldx #2 * LEFT_EDGE
        cmp f:WORK + Work::held,x
        beq edge
        ldx #2 * RIGHT_EDGE
        cmp f:WORK + Work::held,x
        beq edge
        wrap #FIELD_WORDS
        asl
        tax
        lda wanted
        cmp f:WORK + Work::held,x
        beq ring
        rts
edge:   jsr start_edge
        bra compile
ring:   jsr start_slot
compile:
        ldx row
        jmp compile_strip
.endproc
