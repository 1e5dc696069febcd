; Where the three-layer demo keeps things, and what its files share.

.include "iigs.inc"
.include "art.inc"              ; the layers' sizes, written by art/pack.c

; ---- What the host writes and reads; demo.c has the same order ----

.struct Settings
        speeds    .word 3       ; BG0's, BG1's and BG2's, in pixels a picture
        ripple    .word
        climb     .word         ; BG0's speed up and down, in lines a picture
        changing  .word
        code_line .word
        layers    .word         ; a change to any from here on rebuilds the code field
        bg2_width .word
        animated  .word
        worst     .word
        use_pei   .word
        scene     .word
        show      .word
.endstruct

.enum
        SHOW_ALL
        SHOW_BG0
        SHOW_BG1
        SHOW_BG2
.endenum

.struct Readings
        opaque          .dword
        transparent     .dword
        mixed           .dword
        animated        .dword
        system_bytes    .dword
        pointer_bytes   .dword
        bg2_bytes       .dword
        bg1_bytes       .dword
        animated_bytes  .dword
        io_bytes        .dword
        screen_ms       .dword
        blit_ms         .dword
        interrupts      .dword
        blit_interrupts .dword
        code_start      .dword
        code_end        .dword
.endstruct

; ---- Memory ----

READINGS     = $000380
SYSTEM_END   = $000400          ; of the variables, stack, parameters, readings and vector
POINTER_PAGE = $000800          ; the direct page while drawing: a long pointer for each slot
BANK0_LAYER  = $001000          ; BG2, the animated tiles or PEI's BG1: a direct page reaches them
CODE_FIELD   = $020000
BG1_DATA     = $060000          ; data and mask are at the same offsets of two banks
BG1_MASK     = $070000
WORK         = $080000

SCREEN_WORDS = SCREEN_BYTES / 2
FIELD_WORDS  = 84               ; 85 three-byte pointers fill the page, but 84 has more divisors
TILE_LINES   = 8
FIELD_ROWS   = SCREEN_LINES / TILE_LINES + 1
FIELD_LINES  = FIELD_ROWS * TILE_LINES

BG1_STRIDE     = BG1_BYTES + GUARD_BYTES
ANIMATED_MASKS = 4 * ANIMATED_COUNT     ; a line has each tile's two words, then their masks
ANIMATED_LINE  = 2 * ANIMATED_MASKS
ANIMATED_SIZE  = TILE_LINES * ANIMATED_LINE

.assert BG2_BYTES = 2 * FIELD_WORDS, error, "BG2 must be painted as wide as the field"
.assert BG0_WORDS .mod FIELD_WORDS = 0, error, "BG0's width must be a multiple of the field's"
.assert 2 * BG0_REST / TILE_LINES + FIELD_ROWS <= BG0_ROWS, error, "BG0 is too short"

; A place is a slot of the ring, or one of the two for the bytes at the screen's edges.
RIGHT_EDGE = FIELD_WORDS
LEFT_EDGE  = FIELD_WORDS + 1
PLACES     = FIELD_WORDS + 2
NO_COLUMN  = $FFFF

MAP_SIZE = BG0_WORDS / 2 * BG0_ROWS * 2

.struct Work
        map           .byte ::MAP_SIZE          ; BG0's tiles, column after column
        held          .word ::PLACES            ; the column that a place draws, or NO_COLUMN
        offsets       .word ::PLACES            ; where a place is in a line
        bg2_operands  .word ::FIELD_WORDS       ; the word of BG2 that a slot reads
        tallies       .word ::PLACES * ::FIELD_ROWS     ; the fragments in each strip
        line_x        .word ::SCREEN_LINES      ; each line's X and Y before scrolling
        line_y        .word ::SCREEN_LINES
        built         .tag Settings             ; those that the code field was built for
.endstruct

; A map entry is a tile's offset in `tiles`, plus the number, from 1, of any animated tile there.
ENTRY_ANIMATED = $001F

; ---- A scene in ROM; art/pack.c describes each part ----

.struct Scene
        bank     .word          ; of all but BG2
        outline  .addr
        map      .addr
        changes  .addr
        bg1      .addr
        bg1_mask .addr
        sways    .addr
        bg2      .addr
.endstruct

.struct Outline
        bg1_height .word
        bg2_height .word
        fold       .word        ; a narrower BG2 is the bytes before this one, and their mirror
        bg1_rows   .word ::SCREEN_LINES         ; the row that each line shows
        bg2_rows   .word ::SCREEN_LINES
        scbs       .byte ::SCREEN_LINES
        palettes   .byte ::PALETTE_COUNT * ::PALETTE_BYTES
.endstruct

; ---- The code field; field.s describes it ----

.enum                           ; the kinds of field, as indexes to tables of words
        KIND_ONE   = 0
        KIND_TWO   = 2
        KIND_PEI   = 4
        KIND_THREE = 6
.endenum

.struct Shape                   ; of one kind's lines
        slot_size  .word
        template   .addr        ; a line without its ring
        entry      .word        ; the rest are offsets in a line
        right_edge .word
        edge_entry .word
        ring       .word
        ring_end   .word
        left_edge  .word
        size       .word
.endstruct

LINE_X      = 1                 ; the operands of a line's first three instructions
LINE_Y      = 4
LINE_SCREEN = 7

LINE_SIZE     = 1151            ; the longest kind's
ROW_SIZE      = $2400           ; the lines of a row of tiles, and a jml
ROWS_PER_BANK = 7

; ---- Opcodes ----

OP_AND_DIRECT_X   = $35
OP_AND_IMMEDIATE  = $29
OP_AND_LONG_Y     = $37         ; and [dp],y
OP_BRA            = $80
OP_BRL            = $82
OP_JML            = $5C
OP_LDA_DIRECT     = $A5
OP_LDA_DIRECT_X   = $B5
OP_LDA_IMMEDIATE  = $A9
OP_LDA_INDIRECT_Y = $B1         ; lda (dp),y
OP_MVN            = $54
OP_NOP            = $EA
OP_ORA_DIRECT_X   = $15
OP_ORA_IMMEDIATE  = $09
OP_ORA_INDIRECT_Y = $11
OP_PEA            = $F4
OP_PEI            = $D4
OP_PHA            = $48
OP_RTL            = $6B

BRL_SIZE = 3

; ---- What the files share. No routine keeps the data bank, or expects one. ----

; settings.s
.globalzp settings, kind, bg2_bytes, animating
.global read_settings, adopt_settings, forget_settings
; steer.s
.globalzp positions             ; BG0's, BG1's and BG2's: the pixel at the screen's left edge
.globalzp top_line              ; the line of BG0 at the top of the screen
.global centre_layers, move_layers
; layers.s
.globalzp scene
.globalzp mover                 ; mvn and rtl: a block move's banks are part of the instruction
.global forget_scene, load_scene, show_colours, animate_tiles, tiles: far
; field.s
.globalzp shape
.global build_field, list_line, row_banks: far, row_offsets: far
; tiles.s
.globalzp first_column          ; the first column of BG0, a word wide, that is wholly on screen
.globalzp first_slot            ; and its slot
.globalzp odd                   ; 1 if half a column shows at each edge
.globalzp top_row               ; twice the row of tiles at the top of the screen
.global empty_field, compile_view, change_tiles
; compile.s
.globalzp column, slot, place   ; the last two are doubled
.global choose_compiler, start_column, compile_strip
; scroll.s
.global scroll_field, calm_ripples, move_ripples
; blit.s
.globalzp blit_time, blit_served
.global start_interrupts, blit, row_done: far, read_clock
; readings.s
.global clear_readings, clear_tallies, set_tally, start_timing, publish_readings

ANIMATED_TALLY = $8000          ; any other strip's is its opaque words + 256 * its mixed ones

; Brings A, a signed number, into the range from 0 to size - 1.
.macro wrap size
        .local raise, lower
        ora #0
        bpl lower
raise:  clc
        adc size
        bmi raise
lower:  sec
        sbc size
        bcs lower
        adc size
.endmacro

; X is twice a row of BG0's tiles. Sets the data bank to that of its code, and A to the offset.
.macro select_row
        lda f:row_banks,x
        pha
        plb
        plb
        lda f:row_offsets,x
.endmacro

; Stores a word at Y + offset, in each of a number of lines.
.macro store_in_lines value, offset, lines
        lda value
    .repeat lines, line
        sta a:line * LINE_SIZE + offset,y
    .endrepeat
.endmacro

; Copies a struct from a table in ROM, where X is its offset, to the direct page.
.macro load_struct table, destination, size
        .local word
        txy
        ldx #0
word:   phx
        tyx
        lda f:table,x
        plx
        sta destination,x
        iny
        iny
        inx
        inx
        cpx #size
        bcc word
.endmacro
