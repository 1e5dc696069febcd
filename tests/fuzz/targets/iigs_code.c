/* Code in ROM on both cores. Every vector leads to its start. */
#include "fuzz/target.h"

enum { ROM_SIZE = 128 << 10, CODE = 0x1F000, VECTORS = 0x1FFE4, TICKS = 40000 };

void fuzz_one(pf_bytes input) {
    if (input.size == 0 || input.size > VECTORS - CODE)
        return;
    uint8_t *rom = calloc(1, ROM_SIZE);
    memcpy(rom + CODE, input.data, input.size);
    for (size_t at = VECTORS; at < ROM_SIZE; at += 2)
        rom[at + 1] = (uint8_t)(CODE >> 8);
    pf_machine *machines[2];
    for (pf_core core = PF_CORE_FAST; core <= PF_CORE_REFERENCE; core++) {
        machines[core] = pf_machine_create(
            &(pf_config){.model = "iigs", .core = core, .rom = {rom, ROM_SIZE}}, NULL);
    }
    fuzz_compare_cores(machines, TICKS + input.data[input.size - 1]);
    pf_machine_destroy(machines[0]);
    pf_machine_destroy(machines[1]);
    free(rom);
}

void fuzz_seeds(void (*add)(pf_bytes seed)) {
    static const uint8_t painter[] = {
        0x18, 0xFB,                   /* clc; xce */
        0xA9, 0xC1, 0x8D, 0x29, 0xC0, /* NEWVIDEO: Super Hi-Res */
        0xA9, 0x80, 0x8D, 0x36, 0xC0, /* CYAREG: fast */
        0x9C, 0x35, 0xC0,             /* SHADOW: everything */
        0xA9, 0x02, 0x8D, 0x23, 0xC0, /* VGCINT: scan lines */
        0xC2, 0x30,                   /* rep #$30 */
        0xAD, 0x2E, 0xC0,             /* lda VERTCNT */
        0x9F, 0x00, 0x20, 0x01,       /* sta $012000,x */
        0x48, 0xE8, 0x80, 0xF5,       /* pha; inx; bra */
    };
    add((pf_bytes){painter, sizeof painter});
}
