/*
 * The DMA of Paula's disk controller, with no disk in the drive.
 *
 * Writing DSKLEN twice with DMAEN set starts a transfer. Bits pass at a fixed rate into or out of a
 * queue of three words, which the line's three disk slots serve. An empty drive gives only zeros,
 * so a read that waits for a sync word never starts.
 */
#ifndef AMIGA_DISK_H
#define AMIGA_DISK_H

#include "amiga/chip.h"

typedef struct {
    uint32_t pointer;
    uint16_t dsklen, dsksync;
    uint16_t words_left;
    uint16_t slots_into_word;
    uint8_t words_due; /* in this line */
} disk;

/* Whether it may take one of this line's slots, as things stand. */
static inline bool disk_wants_slot(const disk *controller) {
    return controller->words_due;
}

void disk_start_line(amiga *board);
void disk_slot(amiga *board);
void disk_alarm(amiga *board);
/* After a write to DMACON or ADKCON has taken effect. */
void disk_follow_controls(amiga *board);
/* DSKBYTR; only the read has side effects. */
uint16_t disk_peek_byte(const amiga *board);
uint16_t disk_read_byte(amiga *board);
/* DSKPTH, DSKPTL, DSKLEN, DSKDAT or DSKSYNC. */
void disk_write(amiga *board, unsigned reg, uint16_t value);
void disk_visit(disk *controller, state_io *io);

#endif
