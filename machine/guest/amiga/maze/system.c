#include "guest/amiga/maze/system.h"

#include "guest/amiga/maze/bobs.h"
#include "guest/amiga/maze/hardware.h"

/* From rom.ld and start.s. */
extern uint8_t bss_end[], second_half_megabyte[];
extern volatile uint16_t beam_frames;
void beam_sleep(void);

static uint8_t *free_memory;
static uint16_t stopwatch_frame;
static int16_t lines_waited;

static void count(maze_reading use, uint32_t bytes) {
    readings[use] += (int32_t)bytes;
    readings[READING_CHIP_BYTES] += (int32_t)bytes;
}

void memory_reset(void) {
    for (maze_reading use = READING_CHIP_BYTES; use <= READING_PREPARED_BYTES; use++)
        readings[use] = 0;
    free_memory = bss_end;
    count(READING_BOB_BYTES, sizeof bob_shapes);
    count(READING_PROGRAM_BYTES, (uintptr_t)bss_end - sizeof bob_shapes);
}

void *memory_take(maze_reading use, uint32_t bytes) {
    void *taken = free_memory;
    free_memory += bytes;
    count(use, bytes);
    return taken;
}

void *memory_take_second_half(uint32_t bytes) {
    count(READING_PREPARED_BYTES, bytes);
    return second_half_megabyte;
}

/* Reads until two agree, since the beam moves on between the halves of the long word. */
static int16_t current_line(void) {
    uint16_t line = FRAME_LINES, before;
    do {
        before = line;
        line = custom->vposr >> VPOS_LINE_SHIFT & VPOS_LINE_MASK;
    } while (line != before);
    return (int16_t)line;
}

void beam_start_stopwatch(void) {
    stopwatch_frame = beam_frames;
    lines_waited = 0;
}

int16_t beam_read_stopwatch(void) {
    uint16_t frame;
    int16_t line;
    do {
        frame = beam_frames;
        line = current_line();
    } while (frame != beam_frames);
    return (int16_t)((int16_t)(frame - stopwatch_frame) * FRAME_LINES + line - lines_waited);
}

void beam_wait_for_frame(void) {
    uint16_t frame = beam_frames;
    lines_waited += FRAME_LINES - current_line();
    beam_zone(ZONE_SPARE);
    if (frame == beam_frames)
        beam_sleep();
}

/* JOY1DAT has two bits for up and left, and two for down and right, each pair in Gray code. */
stick joystick_read(void) {
    uint16_t bits = custom->joy1dat, changes = bits ^ bits >> 1;
    int16_t x = (int16_t)((bits >> 1 & 1) - (bits >> 9 & 1));
    int16_t y = (int16_t)((changes & 1) - (changes >> 8 & 1));
    return (stick){x || y ? game_direction_of(x, y) : CENTRED, !(ciaa_pra & CIAF_FIR1)};
}
