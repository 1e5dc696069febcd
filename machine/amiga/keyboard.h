/* The keyboard. */
#ifndef AMIGA_KEYBOARD_H
#define AMIGA_KEYBOARD_H

#include "amiga/chip.h"
#include "playfield.h"

typedef struct {
    bool unused;
} keyboard;

void keyboard_power_on(amiga *board);
/* False for a UI Events code that the keyboard lacks. */
bool keyboard_press(amiga *board, const char *code, bool down);
void keyboard_alarm(amiga *board);
void keyboard_visit(keyboard *keys, state_io *io);

#endif
