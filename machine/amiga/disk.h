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

void disk_start_line(amiga *board);
void disk_slot(amiga *board);
void disk_write(disk *controller, unsigned reg, uint16_t value);
void disk_visit(disk *controller, state_io *io);

#endif
