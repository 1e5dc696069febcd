/* The floppy drive, DF0. */
#ifndef AMIGA_DRIVE_H
#define AMIGA_DRIVE_H

#include "amiga/chip.h"
#include "playfield.h"

/* The drive's lines on CIA-A's port A, and on CIA-B's port B. All are active low. */
enum { DSKCHANGE = 1 << 2, DSKPROT = 1 << 3, DSKTRACK0 = 1 << 4, DSKRDY = 1 << 5 };
enum { DSKSTEP = 1 << 0, DSKDIREC = 1 << 1, DSKSIDE = 1 << 2, DSKSEL0 = 1 << 3, DSKMOTOR = 1 << 7 };

typedef struct {
    bool unused;
} drive;

/* The disk stays in through a power cycle, so it lives beside the state, as RAM does. */
typedef struct {
    bool unused;
} floppy;

void drive_power_on(amiga *board);
void drive_free(amiga *board);

/* The levels on CIA-B's port B, whenever they may have changed. */
void drive_control(amiga *board, uint8_t pins);
/* The levels that it puts on CIA-A's port A now, with 1 in the bits that are not its own. */
uint8_t drive_status(const amiga *board);
void drive_alarm(amiga *board);

/* Copies an ADF of 80 to 84 cylinders, or ejects if there is no data. */
bool drive_change_disk(amiga *board, pf_file file, bool write_protected, pf_error *error);
/* The disk as an ADF with the guest's writes, which the caller frees. */
uint8_t *drive_save_disk(const amiga *board, size_t *size, pf_error *error);
void drive_describe(const amiga *board, pf_drive *status);

/* The drive and its disk. */
void drive_visit(amiga *board, state_io *io);

#endif
