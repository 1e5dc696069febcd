#include "amiga/core/trace.h"

#include "amiga/core/steps.h"

enum { CIA_REGISTER_BITS = 0xF00 };

static pf_trace slot_event(const amiga *board, pf_trace_kind kind) {
    return probe_event(kind, agnus_time(&board->chips.agnus), 1);
}

void trace_start_slot(amiga *board) {
    bool was_starting = board->trace.blit_waits_to_start;
    board->chips.transfer = (dma_transfer){0};
    board->trace = (slot_trace){.blitter = board->chips.blitter, .copper = board->chips.copper};
    if (board->chips.blitter.phase == BLITTER_START && !was_starting)
        probe_report(board->setup->probe, slot_event(board, PF_TRACE_BLIT_START));
}

static const char *blitter_channel_name(const blitter *before) {
    switch (before->phase == BLITTER_CYCLING ? blitter_cycle(before)[before->step] : 'D') {
    case 'A': return "a";
    case 'B': return "b";
    case 'C': return "c";
    default: return "d";
    }
}

static const char *channel_name(const amiga *board, agnus_owner owner) {
    static const char *const planes[] = {"bpl1", "bpl2", "bpl3", "bpl4",
                                         "bpl5", "bpl6", "bpl7", "bpl8"};
    static const char *const sprites[] = {"spr0", "spr1", "spr2", "spr3",
                                          "spr4", "spr5", "spr6", "spr7"};
    static const char *const voices[] = {"aud0", "aud1", "aud2", "aud3"};
    int h = board->chips.agnus.h;
    switch (owner) {
    case OWNER_BITPLANE: return planes[board->chips.bitplanes.latest_plane - 1];
    case OWNER_SPRITE: return sprites[(h - SLOT_SPRITES) / 4];
    case OWNER_AUDIO: return voices[(h - SLOT_AUDIO) / 2];
    case OWNER_BLITTER: return blitter_channel_name(&board->trace.blitter);
    case OWNER_COPPER:
        if (!board->chips.transfer.size)
            return "wasted";
        return board->trace.copper.step == COPPER_FIRST_WORD ? "ir1" : "ir2";
    default: return NULL;
    }
}

static void report_dma(amiga *board, agnus_owner owner) {
    dma_transfer transfer = board->chips.transfer;
    pf_trace event = slot_event(board, PF_TRACE_DMA);
    event.owner = (uint8_t)owner;
    event.channel = channel_name(board, owner);
    if (transfer.size && owner != OWNER_REFRESH) {
        event.size = transfer.size;
        event.write = transfer.write;
        event.address = chip_ram_offset(&board->chips.ram, transfer.address);
        event.value = transfer.word;
    }
    probe_report(board->setup->probe, event);
}

static void report_register(amiga *board, pf_trace event, const char *writer, uint32_t address) {
    event.kind = PF_TRACE_REGISTER;
    event.owner = PF_NO_OWNER;
    event.write = true;
    event.channel = writer;
    event.address = address;
    probe_report(board->setup->probe, event);
}

static void report_copper_move(amiga *board) {
    const copper *before = &board->trace.copper;
    const copper *after = &board->chips.copper;
    if (before->step != COPPER_SECOND_WORD || before->skipping ||
        (after->step != COPPER_FIRST_WORD && after->step != COPPER_DISCARD))
        return;
    pf_trace event = slot_event(board, PF_TRACE_REGISTER);
    event.size = 2;
    event.value = after->ir2;
    report_register(board, event, "copper", CUSTOM_BASE + (after->ir1 & CUSTOM_MASK));
}

static void report_blitter(amiga *board, agnus_owner owner) {
    const blitter *before = &board->trace.blitter;
    const blitter *after = &board->chips.blitter;
    if (owner != OWNER_BLITTER) {
        bool stalled = before->phase == after->phase && before->step == after->step;
        pf_trace event = slot_event(board, stalled ? PF_TRACE_BLIT_STALL : PF_TRACE_BLIT_IDLE);
        event.cause = stalled && agnus_enables(&board->chips.agnus, DMACON_BLTEN) ? (uint8_t)owner
                                                                                  : PF_NO_OWNER;
        probe_report(board->setup->probe, event);
    }
    if (after->phase == BLITTER_IDLE)
        probe_report(board->setup->probe, slot_event(board, PF_TRACE_BLIT_END));
}

void trace_finish_slot(amiga *board) {
    const agnus *beam = &board->chips.agnus;
    const probe *tap = board->setup->probe;
    agnus_owner owner = beam->owners[beam->h];
    bool was_stopping = tap->stop;
    if (owner != OWNER_IDLE && owner != OWNER_CPU)
        report_dma(board, owner);
    if (owner == OWNER_COPPER)
        report_copper_move(board);
    if (board->trace.blitter.phase != BLITTER_IDLE)
        report_blitter(board, owner);
    board->trace.blit_waits_to_start = board->chips.blitter.phase == BLITTER_START;
    if (board->chips.cpu_waiting && beam->h >= board->cpu.slot) {
        pf_trace event = slot_event(board, PF_TRACE_WAIT);
        event.cause = (uint8_t)owner;
        probe_report(board->setup->probe, event);
    }
    /* The CPU may be asleep or shut out, so the chips' stop does not wait for its instruction. */
    if (tap->stop && !was_stopping)
        board->until = agnus_time(beam) + 1;
}

void trace_chip_write(amiga *board, bool is_register, uint32_t address, uint16_t word) {
    const agnus *beam = &board->chips.agnus;
    probe *tap = board->setup->probe;
    bool was_stopping = tap->stop;
    pf_trace event = slot_event(board, is_register ? PF_TRACE_REGISTER : PF_TRACE_DMA);
    /* Only two channels write to memory, and the disk marks its slot afterwards. */
    if (!is_register)
        event.owner = beam->owners[beam->h] == OWNER_BLITTER ? OWNER_BLITTER : OWNER_DISK;
    event.channel = is_register ? "copper" : NULL;
    event.size = 2;
    event.write = true;
    event.address = address;
    event.value = word;
    probe_report(tap, event);
    if (tap->stop && !was_stopping)
        board->until = agnus_time(beam) + 1;
}

bool trace_cpu_step(amiga *board) {
    const m68k *cpu = &board->cpu.m68k;
    probe *tap = board->setup->probe;
    if (probe_ends_run(tap))
        return false;
    pf_trace event = slot_event(board, trace_kind_of_step(cpu));
    bool asleep = event.kind == PF_TRACE_SLEEP;
    event.ticks = asleep;
    event.address = tap->pc = cpu->pc & M68K_ADDRESS_MASK;
    probe_report(tap, event);
    return asleep || !probe_ends_run(tap);
}

void trace_cpu_cycle(amiga *board, cpu_cycle cycle) {
    if (board->steps) {
        steps_note_cycle(board, cycle);
        return;
    }
    memory_region region = memory_region_at(&board->memory, cycle.address);
    uint64_t time = amiga_cpu_time(board) - CPU_CYCLE_SLOTS;
    if (region == REGION_CIA && time > cycle.asked)
        probe_report(board->setup->probe,
                     probe_event(PF_TRACE_WAIT, cycle.asked, (uint32_t)(time - cycle.asked)));

    pf_trace event = probe_event(PF_TRACE_CYCLE, time, 1);
    event.owner = memory_is_on_chip_bus(region) ? OWNER_CPU : PF_NO_OWNER;
    event.size = (uint8_t)cycle.width;
    event.write = cycle.write;
    event.channel = cycle.space & M68K_USER_PROGRAM ? "program" : "data";
    event.address = cycle.address;
    event.value = cycle.value;
    probe_report(board->setup->probe, event);

    unsigned reg = cycle.address & CUSTOM_MASK;
    if (region == REGION_CIA && cycle.write) {
        uint32_t base = cycle.address % 2 ? CIA_A_BASE : CIA_B_BASE;
        report_register(board, event, "cpu", base + (cycle.address & CIA_REGISTER_BITS));
    } else if (region == REGION_CUSTOM && (cycle.write || custom_read_writes(reg))) {
        event.size = 2;
        event.value = cycle.width == M68K_WORD ? cycle.value : (cycle.value & 0xFFU) * 0x101;
        report_register(board, event, "cpu", CUSTOM_BASE + reg);
    }
}
