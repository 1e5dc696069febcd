#include "amiga/ports.h"

#include "amiga/amiga.h"
#include "common/error.h"

enum { POTGO_DATA = 0x5500 };

void ports_move_joystick(amiga *board, pf_joystick stick) {
    board->state.ports.joystick = stick;
}

void ports_move_mouse(amiga *board, pf_mouse mouse) {
    (void)board, (void)mouse;
}

uint16_t ports_read(const amiga *board, unsigned reg) {
    const ports *pins = &board->state.ports;
    pf_joystick stick = pins->joystick;
    /* Each pin has a data bit under an output-enable bit. No second button pulls one low. */
    if (reg == POTGOR)
        return (pins->potgo | ~(pins->potgo >> 1)) & POTGO_DATA;
    /* The switches are read through the mouse counters, which makes up and down an XOR. */
    return reg != JOY1DAT ? 0
                          : (uint16_t)(stick.left << 9 | (stick.left ^ stick.up) << 8 |
                                       stick.right << 1 | (stick.right ^ stick.down));
}

void ports_write(amiga *board, unsigned reg, uint16_t value) {
    if (reg == POTGO)
        board->state.ports.potgo = value;
}

void ports_visit(ports *pins, state_io *io) {
    state_enter(io, "joystick");
    STATE_FIELD(io, "up", pins->joystick.up);
    STATE_FIELD(io, "down", pins->joystick.down);
    STATE_FIELD(io, "left", pins->joystick.left);
    STATE_FIELD(io, "right", pins->joystick.right);
    STATE_FIELD(io, "fire", pins->joystick.fire);
    STATE_FIELD(io, "potgo", pins->potgo);
    state_leave(io);
}
