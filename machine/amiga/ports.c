#include "amiga/ports.h"

enum { CIA_PRA, CIA_PRB, CIA_DDRA, CIA_DDRB };
enum { CIAA_OVL = 1 << 0, CIAA_FIR1 = 1 << 7 };
enum { NOT_CIA_A = 1 << 12, POTGO_DATA = 0x5500 };

static bool is_selected(unsigned which, uint32_t address) {
    return !(address & NOT_CIA_A << which);
}

static uint8_t read_register(const ports *pins, unsigned which, unsigned reg) {
    const cia *chip = &pins->cias[which];
    if (reg > CIA_PRB)
        return reg <= CIA_DDRB ? chip->directions[reg - CIA_DDRA] : 0;
    /* Inputs are pulled high. */
    int inputs = which == CIA_A && reg == CIA_PRA && pins->joystick.fire ? ~CIAA_FIR1 : ~0;
    return (uint8_t)((chip->data[reg] & chip->directions[reg]) | (inputs & ~chip->directions[reg]));
}

bool ports_overlay_is_on(const ports *pins) {
    return read_register(pins, CIA_A, CIA_PRA) & CIAA_OVL;
}

uint16_t ports_read_cias(const ports *pins, uint32_t address) {
    unsigned word = 0;
    for (unsigned which = 0; which < CIA_COUNT; which++) {
        bool selected = is_selected(which, address);
        word |= (selected ? read_register(pins, which, address >> 8 & 15) : 0xFFU) << 8 * which;
    }
    return (uint16_t)word;
}

void ports_write_cias(ports *pins, uint32_t address, uint16_t value) {
    unsigned reg = address >> 8 & 15;
    for (unsigned which = 0; which < CIA_COUNT; which++) {
        if (is_selected(which, address) && reg <= CIA_DDRB) {
            cia *chip = &pins->cias[which];
            (reg <= CIA_PRB ? chip->data : chip->directions)[reg % 2] =
                (uint8_t)(value >> 8 * which);
        }
    }
}

/* The switches are read through the mouse counters, which makes up and down an XOR. */
uint16_t ports_read_joy1dat(const ports *pins) {
    pf_joystick stick = pins->joystick;
    return (uint16_t)(stick.left << 9 | (stick.left ^ stick.up) << 8 | stick.right << 1 |
                      (stick.right ^ stick.down));
}

/* Each pin has a data bit under an output-enable bit. No second button pulls one low. */
uint16_t ports_read_potgor(const ports *pins) {
    return (pins->potgo | ~(pins->potgo >> 1)) & POTGO_DATA;
}

void ports_visit(ports *pins, state_io *io) {
    for (unsigned which = 0; which < CIA_COUNT; which++) {
        state_enter_item(io, "cia", which);
        STATE_ARRAY(io, "data", pins->cias[which].data);
        STATE_ARRAY(io, "directions", pins->cias[which].directions);
        state_leave(io);
    }
    state_enter(io, "joystick");
    STATE_FIELD(io, "up", pins->joystick.up);
    STATE_FIELD(io, "down", pins->joystick.down);
    STATE_FIELD(io, "left", pins->joystick.left);
    STATE_FIELD(io, "right", pins->joystick.right);
    STATE_FIELD(io, "fire", pins->joystick.fire);
    STATE_FIELD(io, "potgo", pins->potgo);
    state_leave(io);
}
