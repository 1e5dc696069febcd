/* The Amiga's registers and bits for C, by their names in the Hardware Reference Manual. */
#ifndef MAZE_HARDWARE_H
#define MAZE_HARDWARE_H

#include "guest/include/playfield_amiga.h"

#include <stdint.h>

typedef struct {
    uint16_t bltddat, dmaconr;
    uint32_t vposr; /* with VHPOSR */
    uint16_t dskdatr, joy0dat, joy1dat;
    uint16_t unused_00e[25];
    uint16_t bltcon0, bltcon1, bltafwm, bltalwm;
    const void *bltcpt, *bltbpt, *bltapt;
    void *bltdpt;
    uint16_t bltsize;
    uint16_t unused_05a[3];
    int16_t bltcmod, bltbmod, bltamod, bltdmod;
    uint16_t unused_068[12];
    const void *cop1lc, *cop2lc;
    uint16_t copjmp1, copjmp2, copins, diwstrt, diwstop, ddfstrt, ddfstop;
    uint16_t dmacon, clxcon, intena, intreq;
    uint16_t unused_09e[33];
    uint32_t bplpt[8];
    uint16_t bplcon0, bplcon1, bplcon2, bplcon3, bpl1mod, bpl2mod;
    uint16_t unused_10c[58];
    uint16_t color[32];
    uint16_t unused_1c0[31];
    uint16_t marker; /* the no-op register, which Playfield watches */
} custom_chips;

/* start.s has both. Through a pointer, the compiler keeps the chips' address in a register. */
extern volatile custom_chips *const custom;
extern volatile const uint8_t ciaa_pra;

enum {
    SETCLR = 1 << 15,
    DMAB_BBUSY = 14,
    DMAF_BLTPRI = 1 << 10,
    DMAF_DMAEN = 1 << 9,
    DMAF_BPLEN = 1 << 8,
    DMAF_COPEN = 1 << 7,
    DMAF_BLTEN = 1 << 6,

    BLTCON_SHIFT = 12, /* where ASH lies in BLTCON0, and BSH in BLTCON1 */
    USEA = 1 << 11,
    USEB = 1 << 10,
    USEC = 1 << 9,
    USED = 1 << 8,
    MINTERM_A = 0xF0,
    MINTERM_B = 0xCC,
    MINTERM_C = 0xAA,
    BLTSIZE_HEIGHT_SHIFT = 6,

    BPLCON0_BPU_SHIFT = 12,
    BPLCON0_COLOR = 1 << 9,
    BPLCON1_PF2H_SHIFT = 4,

    VPOS_LINE_SHIFT = 8,
    VPOS_LINE_MASK = 0x1FF,
    FRAME_LINES = 313,

    CIAF_FIR1 = 1 << 7, /* clear while the button is down */
};

#endif
