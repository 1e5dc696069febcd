; The scenes in ROM, and the loading of their layers. art/pack.c describes each file.

.include "layout.inc"

.zeropage

scene:          .res .sizeof(Scene)
outline:        .res 4
mover:          .res 4
rows_left:      .res 2
stride:         .res 2
row:            .res 2
base:           .res 2
mirror:         .res 2
frame:          .res 2          ; the offset of the animated tiles' next

.code

; Copies A + 1 bytes from offset X of the scene's bank to offset Y of the destination's.
.macro move_from_scene destination
        pha
        lda #OP_MVN | .bankbyte(destination) << 8
        sta mover
        lda scene + Scene::bank
        ora #OP_RTL << 8
        sta mover + 2
        pla
        jsl mover
.endmacro

; Sets X to a field of the scene's outline.
.macro find_in_outline field
        lda outline
        clc
        adc #field
        tax
.endmacro

.macro read_outline field
        ldy #field
        lda [outline],y
.endmacro

.proc forget_scene
        stz outline + 2
        rts
.endproc

.proc load_scene
        ldx settings + Settings::scene
        beq :+
        ldx #.sizeof(Scene)
:       load_struct scenes, scene, .sizeof(Scene)
        lda scene + Scene::outline
        sta outline
        lda scene + Scene::bank
        cmp outline + 2
        beq :+
        sta outline + 2
        jsr show_sky

:       ldx scene + Scene::map
        ldy #.loword(WORK + Work::map)
        lda #MAP_SIZE - 1
        move_from_scene WORK
        stz frame

        lda #0
        sta f:READINGS + Readings::pointer_bytes
        sta f:READINGS + Readings::bg1_bytes
        sta f:READINGS + Readings::bg2_bytes
        ldx animating
        beq :+
        lda #ANIMATED_SIZE
:       sta f:READINGS + Readings::animated_bytes
        ldx kind
        jmp (.loword(loaders),x)
.endproc

.proc load_one
        rts
.endproc

; BG1 is reached through the pointers, so it may be in any bank.
.proc load_two
        lda #3 * FIELD_WORDS
        sta f:READINGS + Readings::pointer_bytes
        jsr measure_bg1
        ldx scene + Scene::bg1
        ldy #.loword(BG1_DATA)
        move_from_scene BG1_DATA
        lda #BG1_STRIDE
        sta stride
        lda #.loword(BG1_DATA)
        ldx #Work::line_y
        jmp start_bg1_lines
.endproc

.proc load_three
        jsr load_two
        jsr measure_bg1
        ldx scene + Scene::bg1_mask
        ldy #.loword(BG1_MASK)
        move_from_scene BG1_MASK
        jmp load_bg2
.endproc

; Returns 1 less than its size. The mask follows the pixels.
.proc measure_bg1
        lda scene + Scene::bg1_mask
        clc
        sbc scene + Scene::bg1
        rts
.endproc

; PEI reads only bank $00, and cannot wrap: BG1 goes there, with every row twice.
.proc load_pei
        read_outline Outline::bg1_height
        sta rows_left
        ldx scene + Scene::bg1
        ldy #BANK0_LAYER
next:   phx
        phy
        lda #BG1_BYTES - 1
        move_from_scene BANK0_LAYER
        plx
        lda #BG1_BYTES - 1
        move_block BANK0_LAYER, BANK0_LAYER
        pla
        clc
        adc #BG1_STRIDE
        tax
        dec rows_left
        bne next
        tya
        sec
        sbc #BANK0_LAYER
        sta f:READINGS + Readings::bg1_bytes

        lda #2 * BG1_BYTES
        sta stride
        lda #BANK0_LAYER
        ldx #Work::line_x
        jsr start_bg1_lines
        lda #BANK0_LAYER
        ldx #Work::line_y
        jmp start_bg1_lines
.endproc

; Each row of BG2 is stored twice, so that it can be read from any phase without wrapping.
.proc load_bg2
        lda bg2_bytes
        asl
        adc #GUARD_BYTES
        sta stride
        read_outline Outline::bg2_height
        sta rows_left
        ldx scene + Scene::bg2
        ldy #BANK0_LAYER
next:   phx
        phy
        jsr load_bg2_row
        plx                     ; the row just loaded is the source of its own repeats
        lda stride
        clc
        sbc bg2_bytes
        move_block BANK0_LAYER, BANK0_LAYER
        pla
        clc
        adc #BG2_BYTES
        tax
        dec rows_left
        bne next
        tya
        sec
        sbc #BANK0_LAYER
        sta f:READINGS + Readings::bg2_bytes

        lda #SHOW_BG2
        jsr is_shown
        beq shown
        ldx stride              ; hidden: every line starts at one empty row
        stz stride
empty:  stz a:BANK0_LAYER,x
        dex
        bpl empty
shown:  lda #BANK0_LAYER - POINTER_PAGE
        sta base
        ldx #Work::line_x
        ldy #Outline::bg2_rows
        jmp start_lines
.endproc

; Loads the row at X to Y, and leaves Y after it. A narrower BG2 is a part of the picture and its
; mirror image, which meet without a seam.
.proc load_bg2_row
        lda bg2_bytes
        cmp #BG2_BYTES
        bcc narrower
        dec
        move_block bg2_pictures, BANK0_LAYER
        rts

narrower:
        lsr
        sta mirror
        phy
        read_outline Outline::fold
        ply
        stx row
        clc
        adc row
        sec
        sbc mirror
        tax
        lda mirror
        dec
        move_block bg2_pictures, BANK0_LAYER
        tyx
        narrow_a
reflect:
        dex
        lda a:0,x
        asl                     ; swap its two pixels
        adc #$80
        rol
        asl
        adc #$80
        rol
        sta a:0,y
        iny
        dec mirror
        bne reflect
        wide_a
        rts
.endproc

; Sets Z if layer A, one of SHOW_BG0 to SHOW_BG2, is to be seen.
.proc is_shown
        cmp settings + Settings::show
        beq done
        lda settings + Settings::show
done:   rts
.endproc

; BG1's first row is at A. It is empty, so to hide the layer every line starts there.
.proc start_bg1_lines
        sta base
        lda #SHOW_BG1
        jsr is_shown
        beq :+
        stz stride
:       ldy #Outline::bg1_rows
        jmp start_lines
.endproc

; Fills the table at X with base + row * stride, for the outline's rows at Y. Any line may show any
; row: that makes the lake a reflection, and the cave's floor its ceiling, at no cost in memory.
.proc start_lines
        lda #SCREEN_LINES
        sta rows_left
        stz row
line:   lda [outline],y         ; a line's row is near the last one's, so step there
        cmp row
        beq found
        lda base
        bcc up
        clc
        adc stride
        inc row
        bra step
up:     sec
        sbc stride
        dec row
step:   sta base
        bra line
found:  lda base
        sta f:WORK,x
        inx
        inx
        iny
        iny
        dec rows_left
        bne line
        rts
.endproc

; The compiled code reads animated tiles from bank $00, so one copy animates all of them.
.proc animate_tiles
        lda animating
        beq done
        lda frame
        clc
        adc #.loword(animation)
        tax
        ldy #BANK0_LAYER
        lda #ANIMATED_SIZE - 1
        move_block animation, BANK0_LAYER
        lda frame
        clc
        adc #ANIMATED_SIZE
        wrap #ANIMATED_FRAMES * ANIMATED_SIZE
        sta frame
done:   rts
.endproc

; Makes every colour of each palette the sky's, which hides what the screen's memory holds.
.proc show_sky
        ldx #0
        ldy #Outline::palettes
colour: txa
        and #PALETTE_BYTES - 1
        bne :+
        lda [outline],y
        sta row
:       lda row
        sta f:VIDEO_BANK + SHR_PALETTES,x
        iny
        iny
        inx
        inx
        cpx #PALETTE_COUNT * PALETTE_BYTES
        bcc colour

        find_in_outline Outline::scbs
        ldy #SHR_SCBS
        lda #SCREEN_LINES - 1
        move_from_scene VIDEO_BANK
        rts
.endproc

.proc show_colours
        find_in_outline Outline::palettes
        ldy #SHR_PALETTES
        lda #PALETTE_COUNT * PALETTE_BYTES - 1
        move_from_scene VIDEO_BANK
        rts
.endproc

.macro scene_files name, segment_name
    .scope name
        .segment segment_name
outline:    .incbin .concat(.string(name), "_outline.bin")
map:        .incbin .concat(.string(name), "_map.bin")
changes:    .incbin .concat(.string(name), "_changes.bin")
bg1:        .incbin .concat(.string(name), "_bg1.bin")
bg1_mask:   .incbin .concat(.string(name), "_bg1_mask.bin")
sways:      .incbin .concat(.string(name), "_sways.bin")
        .rodata
bg2:        .incbin .concat(.string(name), "_bg2.bin")

BG2_SIZE = (* - bg2) / BG2_BYTES * (2 * BG2_BYTES + GUARD_BYTES)
PEI_SIZE = (bg1_mask - bg1) / BG1_STRIDE * 2 * BG1_BYTES
        .assert BANK0_LAYER + BG2_SIZE <= KBD, error, "BG2 does not fit in bank $00"
        .assert BANK0_LAYER + PEI_SIZE <= KBD, error, "PEI's BG1 does not fit in bank $00"
    .endscope
.endmacro

.macro scene_struct name
        .word .bankbyte(name::map), .loword(name::outline), .loword(name::map)
        .word .loword(name::changes), .loword(name::bg1), .loword(name::bg1_mask)
        .word .loword(name::sways), .loword(name::bg2)
.endmacro

.segment "ART_FE"

tiles:          .incbin "tiles.bin"
animation:      .incbin "animation.bin"

.rodata

bg2_pictures:
        scene_files lake, "ART_FC"
        scene_files cave, "ART_FD"
scenes:         scene_struct lake
                scene_struct cave
loaders:        .word .loword(load_one), .loword(load_two), .loword(load_pei), .loword(load_three)
