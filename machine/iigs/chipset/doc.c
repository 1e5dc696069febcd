#include "iigs/chipset/audio.h"
#include "iigs/chipset/iigs.h"

#include <string.h>

enum { NUMBER_BITS = IIGS_DOC_OSCILLATORS - 1 };

void iigs_doc_power_on(iigs_doc *doc) {
    memset(doc, 0, sizeof *doc);
    for (unsigned number = 0; number < IIGS_DOC_OSCILLATORS; number++)
        doc->oscillators[number].data = IIGS_DOC_SILENCE;
}

/* ---- Oscillators ---- */

static unsigned mode_of(const iigs_doc *doc, unsigned number) {
    return doc->oscillators[number].control & IIGS_DOC_MODE;
}

static void start(iigs_doc *doc, unsigned number) {
    doc->oscillators[number].accumulator = 0;
    doc->oscillators[number].data = IIGS_DOC_SILENCE;
    doc->running |= 1U << number;
}

static void interrupt(iigs_doc *doc, unsigned number) {
    if (doc->oscillators[number].control & IIGS_DOC_INTERRUPTS)
        doc->interrupting |= 1U << number;
}

/* At the end of its table, or at a byte of 0. */
static void finish(iigs_doc *doc, unsigned number, bool at_zero) {
    unsigned mode = mode_of(doc, number), partner = number ^ 1;
    bool is_even = number < partner;
    interrupt(doc, number);
    if (is_even && mode == IIGS_DOC_SYNC_AM)
        doc->oscillators[partner].accumulator = 0;

    if (mode == IIGS_DOC_SWAP) {
        doc->running &= ~(1U << number);
        start(doc, partner);
    } else if (is_even && mode_of(doc, partner) == IIGS_DOC_SWAP) {
        /* It loops, whatever its own mode. Trackers play an attack and then a loop this way. */
        if (at_zero)
            doc->oscillators[number].accumulator = 0;
    } else if (at_zero || mode == IIGS_DOC_ONE_SHOT) {
        doc->running &= ~(1U << number);
    }
}

void iigs_doc_step(iigs_doc *doc, unsigned number) {
    iigs_oscillator *oscillator = &doc->oscillators[number];
    iigs_doc_table table = iigs_doc_table_of(oscillator);
    uint32_t position = oscillator->accumulator & (table.span - 1);
    oscillator->data = doc->ram[table.start + (position >> table.shift)];
    if (oscillator->control & IIGS_DOC_ODD_CHANNEL && iigs_doc_level(doc, number))
        doc->stereo = true;

    position += oscillator->frequency;
    oscillator->accumulator = position & (table.span - 1);
    if (!oscillator->data || position >= table.span)
        finish(doc, number, !oscillator->data);
}

static bool modulates(const iigs_doc *doc, unsigned number) {
    return number % 2 && mode_of(doc, number) == IIGS_DOC_SYNC_AM && doc->running >> number & 1;
}

int iigs_doc_level(const iigs_doc *doc, unsigned number) {
    const iigs_oscillator *oscillator = &doc->oscillators[number];
    if (!(iigs_doc_playing(doc) >> number & 1) || !oscillator->data || modulates(doc, number))
        return 0;
    bool modulated = number > 0 && modulates(doc, number - 1);
    return (oscillator->data - IIGS_DOC_SILENCE) *
           (modulated ? oscillator[-1].data : oscillator->volume);
}

/* With nothing playing, whole scans are all alike, and so only the first is run, if it is heard. */
void iigs_doc_catch_up(iigs *gs) {
    iigs_doc *doc = &gs->doc;
    unsigned scan_cycles = iigs_doc_scan_cycles(doc);
    uint64_t end = iigs_doc_cycles_by(iigs_time(gs));
    if (doc->cycle < end && !doc->running && !gs->setup.sound->on && doc->slot < scan_cycles) {
        doc->slot = (uint8_t)((doc->slot + end - doc->cycle) % scan_cycles);
        doc->cycle = end;
    }
    for (; doc->cycle < end; doc->cycle++) {
        if (doc->slot <= doc->last_enabled && doc->running >> doc->slot & 1)
            iigs_doc_step(doc, doc->slot);
        if (++doc->slot < scan_cycles)
            continue;
        doc->slot = 0;
        if (gs->setup.sound->on)
            iigs_audio_mix(gs, doc->cycle * IIGS_DOC_CYCLE_TICKS);
        if (!iigs_doc_playing(doc))
            doc->cycle += (end - 1 - doc->cycle) / scan_cycles * scan_cycles;
    }
}

/* ---- Registers ---- */

/* Bit 7 is low while an oscillator interrupts, and the lowest of them is in bits 1-5. */
static uint8_t interrupt_register(const iigs_doc *doc) {
    enum { ALWAYS_SET = 0x41, NONE = 0x80 };
    if (!doc->interrupting)
        return (uint8_t)(NONE | ALWAYS_SET | doc->last_reported << 1);
    return (uint8_t)(ALWAYS_SET | __builtin_ctz(doc->interrupting) << 1);
}

uint8_t iigs_doc_peek(const iigs_doc *doc, uint8_t reg) {
    unsigned number = reg & NUMBER_BITS;
    const iigs_oscillator *oscillator = &doc->oscillators[number];
    switch (reg < IIGS_DOC_INTERRUPT ? reg - number : reg) {
    case IIGS_DOC_FREQUENCY_LOW: return (uint8_t)oscillator->frequency;
    case IIGS_DOC_FREQUENCY_HIGH: return oscillator->frequency >> 8;
    case IIGS_DOC_VOLUME: return oscillator->volume;
    case IIGS_DOC_DATA: return oscillator->data;
    case IIGS_DOC_POINTER: return oscillator->pointer;
    case IIGS_DOC_CONTROL: return oscillator->control | !(doc->running >> number & 1);
    case IIGS_DOC_SIZE: return oscillator->size;
    case IIGS_DOC_INTERRUPT: return interrupt_register(doc);
    case IIGS_DOC_ENABLE: return (uint8_t)(doc->last_enabled << 1);
    case IIGS_DOC_CONVERTER: return IIGS_DOC_SILENCE;
    default: return 0;
    }
}

uint8_t iigs_doc_read(iigs_doc *doc, uint8_t reg) {
    uint8_t value = iigs_doc_peek(doc, reg);
    if (reg == IIGS_DOC_INTERRUPT) {
        doc->last_reported = value >> 1 & NUMBER_BITS;
        doc->interrupting &= ~(1U << doc->last_reported);
    }
    return value;
}

/* In the two modes that halt by themselves, being halted interrupts just as ending does. */
static void write_control(iigs_doc *doc, unsigned number, uint8_t value) {
    uint32_t bit = 1U << number;
    bool was_running = doc->running & bit;
    doc->oscillators[number].control = value & ~IIGS_DOC_HALT;
    if (!(value & IIGS_DOC_INTERRUPTS))
        doc->interrupting &= ~bit;
    if (value & IIGS_DOC_HALT) {
        doc->running &= ~bit;
        if (was_running && value & IIGS_DOC_ONE_SHOT)
            interrupt(doc, number);
    } else if (!was_running) {
        start(doc, number);
    }
}

void iigs_doc_write(iigs_doc *doc, uint8_t reg, uint8_t value) {
    unsigned number = reg & NUMBER_BITS;
    iigs_oscillator *oscillator = &doc->oscillators[number];
    switch (reg < IIGS_DOC_INTERRUPT ? reg - number : reg) {
    case IIGS_DOC_FREQUENCY_LOW:
        oscillator->frequency = (oscillator->frequency & 0xFF00) | value;
        break;
    case IIGS_DOC_FREQUENCY_HIGH:
        oscillator->frequency = (uint16_t)(value << 8 | (oscillator->frequency & 0xFF));
        break;
    case IIGS_DOC_VOLUME: oscillator->volume = value; break;
    case IIGS_DOC_POINTER: oscillator->pointer = value; break;
    case IIGS_DOC_CONTROL: write_control(doc, number, value); break;
    case IIGS_DOC_SIZE: oscillator->size = value; break;
    case IIGS_DOC_ENABLE:
        doc->last_enabled = value >> 1 & NUMBER_BITS;
        if (doc->slot >= iigs_doc_scan_cycles(doc))
            doc->slot = doc->last_enabled + 1;
        break;
    default: break;
    }
}

void iigs_doc_visit(iigs_doc *doc, state_io *io) {
    for (unsigned number = 0; number < IIGS_DOC_OSCILLATORS; number++) {
        iigs_oscillator *oscillator = &doc->oscillators[number];
        state_enter_item(io, "oscillator", number);
        STATE_FIELD(io, "accumulator", oscillator->accumulator);
        STATE_FIELD(io, "frequency", oscillator->frequency);
        STATE_FIELD(io, "volume", oscillator->volume);
        STATE_FIELD(io, "data", oscillator->data);
        STATE_FIELD(io, "pointer", oscillator->pointer);
        STATE_FIELD(io, "control", oscillator->control);
        STATE_FIELD(io, "size", oscillator->size);
        state_leave(io);
    }
    STATE_FIELD(io, "running", doc->running);
    STATE_FIELD(io, "interrupting", doc->interrupting);
    STATE_FIELD_UP_TO(io, "last_enabled", doc->last_enabled, NUMBER_BITS);
    STATE_FIELD_UP_TO(io, "last_reported", doc->last_reported, NUMBER_BITS);
    STATE_FIELD_UP_TO(io, "slot", doc->slot, iigs_doc_scan_cycles(doc) - 1);
    STATE_FIELD(io, "stereo", doc->stereo);
    state_memory(io, "ram", doc->ram, sizeof doc->ram);
}
