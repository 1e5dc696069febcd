/*
 * The parallel ports of the two CIAs, and the joystick in the second game port.
 *
 * CIA-A answers on odd addresses with bit 12 clear, and CIA-B on even ones with bit 13 clear; bits
 * 8 to 11 pick the register. CIA-A's port A holds the ROM overlay and the fire buttons. The timers,
 * clocks and shift registers are not emulated, and read as 0.
 */
#ifndef AMIGA_PORTS_H
#define AMIGA_PORTS_H

#include "amiga/chip.h"
#include "playfield.h"

enum { CIA_A, CIA_B, CIA_COUNT };

typedef struct {
    uint8_t data[2], directions[2]; /* of its ports A and B */
} cia;

typedef struct {
    cia cias[CIA_COUNT];
    pf_joystick joystick;
    uint16_t potgo;
} ports;

/* Whether the ROM stands in for the bottom of chip RAM, as it does after a reset. */
bool ports_overlay_is_on(const ports *pins);

/* Both bytes of the word at `address`. */
uint16_t ports_read_cias(const ports *pins, uint32_t address);
void ports_write_cias(ports *pins, uint32_t address, uint16_t value);

uint16_t ports_read_joy1dat(const ports *pins);
uint16_t ports_read_potgor(const ports *pins);
void ports_visit(ports *pins, state_io *io);

#endif
