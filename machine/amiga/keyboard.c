#include "amiga/keyboard.h"

#include "amiga/amiga.h"
#include "common/error.h"

void keyboard_power_on(amiga *board) {
    (void)board;
}

bool keyboard_press(amiga *board, const char *code, bool down) {
    (void)board, (void)code, (void)down;
    return 0;
}

void keyboard_alarm(amiga *board) {
    (void)board;
}

void keyboard_visit(keyboard *keys, state_io *io) {
    (void)keys, (void)io;
}
