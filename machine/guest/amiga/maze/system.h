/* The machine as the game sees it: the host's words, the chip RAM, the beam and the joystick. */
#ifndef MAZE_SYSTEM_H
#define MAZE_SYSTEM_H

#include "guest/amiga/maze/hardware.h"
#include "guest/amiga/maze/interface.h"
#include "guest/amiga/maze/rules/game.h"

extern volatile const uint16_t parameters[PARAMETERS];
extern volatile int32_t readings[READINGS];

/* Gives back all that was taken. */
void memory_reset(void);

/* Chip RAM above the program, not cleared. The bytes are counted in the reading `use`. */
void *memory_take(maze_reading use, uint32_t bytes);

/* The same, once, from a 1 MiB machine's second half. */
void *memory_take_second_half(uint32_t bytes);

/* The stopwatch counts raster lines from the start of a frame, less those spent waiting. */
void beam_start_stopwatch(void);
int16_t beam_read_stopwatch(void);
void beam_wait_for_frame(void);

/* Tells Playfield what the time from here on is spent on, and shows it in the border if asked. */
static inline void beam_zone(maze_zone zone) {
    static const uint16_t bars[ZONES] = {
        [ZONE_STEERING] = 0x888, [ZONE_BACKGROUND] = 0x03C, [ZONE_WALLS] = 0xB11,
        [ZONE_FIGHTS] = 0xDB0,   [ZONE_BOBS] = 0x1A2,       [ZONE_PANEL] = 0xA2B,
    };
    custom->marker = PF_ZONE + zone;
    custom->color[0] = parameters[PARAMETER_RASTER_BARS] ? bars[zone] : 0;
}

stick joystick_read(void);

/* start.s calls this. */
_Noreturn void maze_run(void);

#endif
