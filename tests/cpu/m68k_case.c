#include "cpu/m68k_case.h"

#include <errno.h>
#include <string.h>

static const uint32_t file_magic = 0x1A3F5D71, case_magic = 0xABC12367, name_magic = 0x89ABCDEF,
                      state_magic = 0x01234567, cycles_magic = 0x456789AB;

enum { KIND_IDLE, KIND_WRITE, KIND_READ, KIND_TAS, KIND_READ_FAULT, KIND_WRITE_FAULT };

static void expect(m68k_case_reader *reader, bool holds, const char *problem) {
    if (!holds && !reader->problem)
        reader->problem = problem;
}

/* Little-endian. Gives 0 once there is a problem. */
static uint32_t read_number(m68k_case_reader *reader, unsigned bytes) {
    uint32_t value = 0;
    for (unsigned i = 0; i < bytes && !reader->problem; i++) {
        int byte = getc_unlocked(reader->file);
        if (byte == EOF)
            reader->problem = ferror(reader->file) ? strerror(errno) : "the file ends too soon";
        value |= (uint32_t)byte << 8 * i;
    }
    return reader->problem ? 0 : value;
}

static uint32_t read_count(m68k_case_reader *reader, uint32_t maximum, const char *problem) {
    uint32_t count = read_number(reader, 4);
    expect(reader, count <= maximum, problem);
    return reader->problem ? 0 : count;
}

static void open_block(m68k_case_reader *reader, uint32_t magic) {
    read_number(reader, 4); /* its length, which the contents imply */
    expect(reader, read_number(reader, 4) == magic, "a block has the wrong magic number");
}

static void read_name(m68k_case_reader *reader, char *name) {
    open_block(reader, name_magic);
    uint32_t length = read_count(reader, CASE_MAX_NAME, "its name is too long");
    for (uint32_t i = 0; i < length; i++)
        name[i] = (char)read_number(reader, 1);
    name[length] = '\0';
}

static void read_state(m68k_case_reader *reader, m68k_case_state *state) {
    open_block(reader, state_magic);
    for (unsigned i = 0; i < CASE_REGISTERS; i++)
        state->registers[i] = read_number(reader, 4);
    expect(reader, state->registers[CASE_PC] % 2 == 0, "its PC is odd");
    state->memory.count = 0;
    uint32_t words = read_count(reader, RIG_MAX_WORDS - M68K_MAX_BUS_CALLS, "it has too much RAM");
    for (uint32_t i = 0; i < words; i++) {
        uint32_t address = read_number(reader, 4);
        rig_poke(&state->memory, address, read_number(reader, 2));
    }
}

static rig_cycle read_cycle(m68k_case_reader *reader) {
    uint32_t kind = read_number(reader, 1);
    expect(reader, kind <= KIND_WRITE_FAULT, "a bus cycle is of no known kind");
    rig_cycle idle = {.kind = RIG_IDLE, .clocks = read_number(reader, 4)};
    if (kind == KIND_IDLE)
        return idle;
    rig_cycle cycle = {.kind = kind == KIND_READ ? RIG_READ : RIG_WRITE, .clocks = idle.clocks};
    cycle.space = read_number(reader, 4);
    cycle.address = read_number(reader, 4);
    cycle.value = read_number(reader, 4);
    bool upper = read_number(reader, 4);
    bool lower = read_number(reader, 4);
    cycle.width = upper && lower ? M68K_WORD : M68K_BYTE;
    if (cycle.width == M68K_BYTE) {
        cycle.address |= lower;
        cycle.value = lower ? cycle.value & 0xFF : cycle.value >> 8;
    }
    /* A faulting cycle has no address strobe. Its address and kind are checked in the frame. */
    return kind >= KIND_READ_FAULT ? idle : cycle;
}

static void read_cycles(m68k_case_reader *reader, rig_log *log) {
    open_block(reader, cycles_magic);
    uint32_t clocks_left = read_number(reader, 4);
    uint32_t count = read_number(reader, 4);
    log->count = 0;
    for (uint32_t i = 0; i < count && !reader->problem; i++) {
        rig_cycle cycle = read_cycle(reader);
        clocks_left -= cycle.clocks;
        rig_record(log, cycle);
        expect(reader, log->count < RIG_MAX_CYCLES, "it has too many bus cycles");
    }
    expect(reader, clocks_left == 0, "its bus cycles do not add up to its clocks");
}

uint32_t m68k_case_read_header(m68k_case_reader *reader) {
    expect(reader, read_number(reader, 4) == file_magic, "it is not a file of 68000 vectors");
    uint32_t count = read_number(reader, 4);
    expect(reader, count > 0, "it holds no cases");
    return count;
}

bool m68k_case_read(m68k_case_reader *reader, m68k_case *test) {
    open_block(reader, case_magic);
    read_name(reader, test->name);
    read_state(reader, &test->before);
    read_state(reader, &test->after);
    read_cycles(reader, &test->log);
    return !reader->problem;
}

void m68k_case_read_end(m68k_case_reader *reader) {
    expect(reader, getc(reader->file) == EOF, "there is more after the last case");
}
