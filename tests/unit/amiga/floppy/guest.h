/* Guest code that works the drive, and the disk that it is tried on. */
#ifndef UNIT_AMIGA_FLOPPY_GUEST_H
#define UNIT_AMIGA_FLOPPY_GUEST_H

#include "unit/amiga/rig.h"

enum { GUEST_ADF_SIZE = ADF_CYLINDERS * ADF_CYLINDER_SIZE };
enum { GUEST_SECTOR_WORDS = 544, GUEST_TRACK_WORDS = MFM_TRACK_BYTES / 2 };
enum { GUEST_CIAA_PRA = 0xBFE001, GUEST_CIAB_PRB = 0xBFD100 };

/* Port B with DF0 selected and its motor on, and with nothing selected. */
enum { GUEST_RUNNING = 0xFF & ~(DSKMOTOR | DSKSEL0), GUEST_IDLE = 0xFF };

/* An ADF in which no two sectors are alike. It has room for 84 cylinders. */
pf_file guest_disk(void);

/* ---- The program ---- */

/* Sets up the port and disk DMA, with these bits of ADKCON. */
void guest_prepare(rig *test, uint16_t adkcon);
/* The same with guest_disk in the drive, and then starts the motor. */
void guest_start(rig *test, uint16_t adkcon);
void guest_set_pins(rig *test, unsigned pins);
/* Pulses STEP with the other pins so, and waits long enough for the next pulse. */
void guest_step(rig *test, unsigned pins);
void guest_wait_slots(rig *test, uint32_t slots);
void guest_wait_for(rig *test, uint16_t request);
void guest_start_transfer(rig *test, uint32_t address, uint16_t dsklen);
void guest_transfer(rig *test, uint32_t address, uint16_t dsklen);

/* ---- Running ---- */

void guest_run_until(rig *test, uint64_t time);
/* Runs, a slot at a time once past `soonest`, until the request is made, and returns the time. */
uint64_t guest_time_of(rig *test, uint16_t request, uint64_t soonest);
/* Which of DSKCHANGE, DSKPROT, DSKTRACK0 and DSKRDY are active. */
unsigned guest_signals(rig *test);
pf_drive guest_drive(const rig *test);
void guest_change_disk(rig *test, pf_file file);

#endif
