/* The two CIAs. */
#ifndef AMIGA_CIA_H
#define AMIGA_CIA_H

#include "amiga/chip.h"
#include "playfield.h"

enum { CIA_A, CIA_B, CIA_COUNT };

typedef struct {
    uint8_t data[2], directions[2]; /* of its ports A and B */
} cia;

/* At power-on, and by the RESET instruction. */
void cias_reset(amiga *board);

/* Both bytes of the word at `address`, without side effects. */
uint16_t cias_peek(const amiga *board, uint32_t address);
uint16_t cias_read(amiga *board, uint32_t address);
void cias_write(amiga *board, uint32_t address, uint16_t value);

/* Whether the ROM stands in for the bottom of chip RAM, as it does after a reset. */
bool cias_overlay_is_on(const amiga *board);

void cias_start_line(amiga *board);
void cia_alarm(amiga *board, unsigned which);
/* A falling edge on its FLAG pin, now. CIA-B's is the drive's index pulse. */
void cia_flag(amiga *board, unsigned which);

void cias_visit(cia *chips, state_io *io);

#endif
