#include "amiga/bitplanes.h"

#include "amiga/amiga.h"

enum { EARLIEST_START = 0x18, FORCED_STOP = 0xD8, DDF_MASK = 0xFC, UNIT_SLOTS = 8 };

static const uint8_t lores_order[UNIT_SLOTS] = {0, 4, 6, 2, 0, 3, 5, 1};
static const uint8_t hires_order[UNIT_SLOTS] = {4, 2, 3, 1, 4, 2, 3, 1};

static unsigned fetched_planes(uint16_t bplcon0) {
    unsigned planes = bplcon0 >> BPLCON0_BPU_SHIFT & 7;
    if (bplcon0 & BPLCON0_HIRES)
        return planes > 4 ? 0 : planes;
    return planes > OCS_PLANES ? 4 : planes;
}

static void match_limits(sequencer *latches, const sequencer_setup *setup, int h) {
    bool was_running = latches->running;
    latches->may_start |= h == EARLIEST_START;
    latches->running |= h == setup->ddfstrt && latches->may_start;
    latches->running &= setup->dma_on && setup->window_open;
    latches->ran_in_line |= latches->running;
    /* Equal limits start a fetch or stop one, but never both. */
    latches->stop_asked |= h == setup->ddfstop && was_running && latches->running;
    latches->stop_asked |= h == FORCED_STOP && latches->running;
}

static void start_unit(sequencer *latches) {
    if (latches->last_unit)
        *latches = (sequencer){.ran_in_line = latches->ran_in_line};
    latches->last_unit = latches->stop_asked;
    latches->stop_asked = false;
}

bitplane_fetch bitplanes_sequence(sequencer *latches, const sequencer_setup *setup, int h) {
    match_limits(latches, setup, h);
    unsigned offset = (latches->running ? latches->pair * 2U : 0) + (unsigned)h % 2;
    if (offset == 0)
        start_unit(latches);
    if (!latches->running) {
        latches->pair = 0;
        return (bitplane_fetch){0};
    }
    latches->pair = (uint8_t)((offset + 1) % UNIT_SLOTS / 2);

    bool hires = setup->bplcon0 & BPLCON0_HIRES;
    uint8_t plane = hires ? hires_order[offset] : lores_order[offset];
    if (plane > fetched_planes(setup->bplcon0))
        return (bitplane_fetch){0};
    return (bitplane_fetch){plane, latches->last_unit && (!hires || offset >= UNIT_SLOTS / 2)};
}

void bitplanes_slot(amiga *board, int h) {
    bitplanes *dma = &board->state.bitplanes;
    bitplane_fetch fetch = bitplanes_sequence(&dma->sequencer, &dma->setup, h);
    dma->latest_plane = fetch.plane;
    if (!fetch.plane)
        return;
    unsigned plane = fetch.plane - 1U;
    uint8_t *owner = &board->state.agnus.owners[h];
    *owner = *owner == OWNER_REFRESH ? OWNER_REFRESH : OWNER_BITPLANE;
    denise_write_plane(&board->state.denise, plane, amiga_dma_read(board, dma->pointers[plane]), h);
    dma->pointers[plane] += (uint32_t)(2 + (fetch.adds_modulo ? dma->modulos[plane % 2] : 0));
}

bool bitplanes_block_sprites(const bitplanes *dma, int h) {
    sequencer next = dma->sequencer;
    match_limits(&next, &dma->setup, h + 1);
    return next.ran_in_line;
}

static void match_window(amiga *board) {
    bitplanes *dma = &board->state.bitplanes;
    const agnus *beam = &board->state.agnus;
    if (beam->v == dma->window_stop || agnus_on_last_line(beam))
        dma->setup.window_open = false;
    else if (beam->v == dma->window_start)
        dma->setup.window_open = true;
}

void bitplanes_start_line(amiga *board) {
    sequencer *latches = &board->state.bitplanes.sequencer;
    latches->stop_asked = false;
    latches->ran_in_line = false;
    match_window(board);
}

static void write_pointer(bitplanes *dma, unsigned reg, uint16_t value) {
    unsigned plane = (reg - BPL1PTH) / 4;
    /* A fetch in the slot before puts its own pointer back over the new one. */
    if (plane < OCS_PLANES && plane + 1 != dma->latest_plane)
        chip_write_pointer(&dma->pointers[plane], reg, value);
}

void bitplanes_write(amiga *board, unsigned reg, uint16_t value) {
    bitplanes *dma = &board->state.bitplanes;
    switch (reg) {
    case BPLCON0: dma->setup.bplcon0 = value; break;
    case DDFSTRT: dma->setup.ddfstrt = value & DDF_MASK; break;
    case DDFSTOP: dma->setup.ddfstop = value & DDF_MASK; break;
    case SIGNAL_BPLEN: dma->setup.dma_on = value; break;
    case BPL1MOD: dma->modulos[0] = (int16_t)(value & ~1U); break;
    case BPL2MOD: dma->modulos[1] = (int16_t)(value & ~1U); break;
    case DIWSTRT:
        dma->window_start = value >> 8;
        match_window(board);
        break;
    case DIWSTOP:
        dma->window_stop = value >> 8 | (value & 0x8000 ? 0 : 0x100); /* V8 is not V7 */
        match_window(board);
        break;
    default: write_pointer(dma, reg, value);
    }
}

void bitplanes_visit(bitplanes *dma, state_io *io) {
    state_enter(io, "bitplanes");
    STATE_FIELD(io, "bplcon0", dma->setup.bplcon0);
    STATE_FIELD(io, "ddfstrt", dma->setup.ddfstrt);
    STATE_FIELD(io, "ddfstop", dma->setup.ddfstop);
    STATE_FIELD(io, "dma_on", dma->setup.dma_on);
    STATE_FIELD(io, "window_open", dma->setup.window_open);
    STATE_FIELD(io, "may_start", dma->sequencer.may_start);
    STATE_FIELD(io, "running", dma->sequencer.running);
    STATE_FIELD(io, "stop_asked", dma->sequencer.stop_asked);
    STATE_FIELD(io, "last_unit", dma->sequencer.last_unit);
    STATE_FIELD(io, "ran_in_line", dma->sequencer.ran_in_line);
    STATE_FIELD_UP_TO(io, "pair", dma->sequencer.pair, UNIT_SLOTS / 2 - 1);
    STATE_FIELD(io, "window_start", dma->window_start);
    STATE_FIELD(io, "window_stop", dma->window_stop);
    STATE_ARRAY(io, "pointers", dma->pointers);
    STATE_ARRAY(io, "modulos", dma->modulos);
    STATE_FIELD(io, "latest_plane", dma->latest_plane);
    state_leave(io);
}
