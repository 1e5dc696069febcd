; Where the three-layer demo keeps things, and the shape of the code that it compiles.

.include "iigs.inc"
.include "art.inc"              ; the layers' sizes, written by art/pack.c

; ---- Parameters; demo.c has the same addresses ----

SPEEDS = PARAMETERS             ; BG0's, BG1's and BG2's, in pixels a picture
RIPPLE = PARAMETERS + 6

; ---- Memory ----

POINTER_PAGE = $000800          ; the direct page while drawing: a long pointer for each slot
BG2_ROWS     = $001000          ; in bank $00, the only one that `lda dp,x` reaches
CODE_FIELD   = $020000
BG1_DATA     = $060000          ; data and mask are at the same offsets of two banks
BG1_MASK     = $070000

SCREEN_WORDS = SCREEN_BYTES / 2
FIELD_WORDS  = 84               ; 85 three-byte pointers fill the page, but 84 has more divisors

; A BG2 row is stored twice, so that it can be read from any phase without wrapping.
BG2_STRIDE = 2 * BG2_BYTES + GUARD_BYTES
BG1_STRIDE = BG1_BYTES + GUARD_BYTES
BG1_SIZE   = (LAND_ROWS - BG1_TOP) * BG1_STRIDE

.assert FIELD_WORDS .mod (BG2_BYTES / 2) = 0, error, "BG2's width must divide the field's"
.assert BG0_WORDS .mod FIELD_WORDS = 0, error, "BG0's width must be a multiple of the field's"
.assert BG2_ROWS + LAND_ROWS * BG2_STRIDE <= KBD, error, "BG2 does not fit in bank $00"

; ---- The code field: a line of code for each line of the screen ----
;
; A line is a ring of slots, each of which pushes one word. The stack grows downwards, so the
; slots are in order from right to left. Scrolling chooses where the ring is entered, and plants
; a branch to the next line in the slot after the last one on the screen.

SLOT_SIZE = 13

.struct Line
        load_x    .byte         ; ldx #
        bg2       .word         ;   BG2's row, less the direct page, plus its phase
        load_y    .byte         ; ldy #
        bg1       .word         ;   BG1's row
        load_a    .byte         ; lda #
        screen    .word         ;   the last byte of the screen's line
        set_stack .byte         ; tcs
        enter     .byte         ; brl
        entry     .word         ;   to the slot at the right edge of the screen
        slots     .byte ::FIELD_WORDS * ::SLOT_SIZE
        loop      .byte         ; brl
        first     .word         ;   to the first slot
        bg2_row   .word         ; not code: what `bg2` and `bg1` are before scrolling
        bg1_row   .word
.endstruct

LINE_SIZE      = .sizeof(Line)
LINES_PER_BANK = 50
LINES_END      = LINES_PER_BANK * LINE_SIZE     ; here a jml leads to the next bank
CODE_BANKS     = SCREEN_LINES / LINES_PER_BANK

; ---- Opcodes ----

OP_AND_IMMEDIATE  = $29
OP_AND_LONG_Y     = $37         ; and [dp],y
OP_BRA            = $80
OP_BRL            = $82
OP_JML            = $5C
OP_LDA_DIRECT_X   = $B5
OP_LDA_IMMEDIATE  = $A9
OP_LDX_IMMEDIATE  = $A2
OP_LDY_IMMEDIATE  = $A0
OP_ORA_IMMEDIATE  = $09
OP_ORA_INDIRECT_Y = $11         ; ora (dp),y
OP_PEA            = $F4
OP_PHA            = $48
OP_TCS            = $1B

BRL_SIZE = 3

; ---- What the files share ----

.globalzp positions             ; BG0's, BG1's and BG2's: the pixel at the screen's left edge
.globalzp first_column          ; the column of BG0, a word wide, at the screen's left edge
.globalzp first_sway            ; where this picture's start in `sways`
.globalzp held                  ; for each slot, the column of BG0 that it draws, or NO_COLUMN

NO_COLUMN = $FFFF

.global blit_done: far
.global bg0_columns: far, bg1_starts: far, bg2_starts: far, line_rows: far, sways: far
.global load_layers, show_sky, show_colours
.global build_lines, compile_view, next_code_bank, slot_offset
.global scroll_field, read_steering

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
