/* The two game ports. */
#ifndef AMIGA_PORTS_H
#define AMIGA_PORTS_H

#include "amiga/chip.h"
#include "playfield.h"

typedef struct {
    pf_joystick joystick;
    uint16_t potgo;
} ports;

void ports_move_joystick(amiga *board, pf_joystick stick);
void ports_move_mouse(amiga *board, pf_mouse mouse);

/* JOY0DAT, JOY1DAT, POT0DAT, POT1DAT or POTGOR. */
uint16_t ports_read(const amiga *board, unsigned reg);
/* POTGO or JOYTEST. */
void ports_write(amiga *board, unsigned reg, uint16_t value);
void ports_visit(ports *pins, state_io *io);

#endif
