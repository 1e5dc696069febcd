/* Runs SingleStepTests/m68000 cases, comparing registers, RAM and every bus cycle. */
#include <errno.h>
#include <string.h>

#include "cpu/m68k_case.h"
#include "cpu/vectors.h"

enum { PREFETCH_BYTES = 4, TEXT_SIZE = 200 };

static void set_up(m68k_rig *rig, const m68k_case_state *state) {
    const uint32_t *registers = state->registers;
    *rig = (m68k_rig){.memory = state->memory};
    m68k *cpu = &rig->cpu;
    memcpy(cpu->r, registers, sizeof cpu->r); /* in user mode, with the USP as A7 */
    cpu->other_sp = registers[CASE_SSP];
    m68k_set_sr(cpu, registers[CASE_SR]);
    cpu->pc = registers[CASE_PC] - PREFETCH_BYTES;
    cpu->ir = registers[CASE_IR];
    cpu->irc = registers[CASE_IRC];
}

static bool registers_match(const m68k *cpu, const uint32_t *expected, char *text) {
    static const char *const names[CASE_REGISTERS] = {
        "D0", "D1", "D2", "D3", "D4",  "D5",  "D6", "D7", "A0", "A1",  "A2",
        "A3", "A4", "A5", "A6", "USP", "SSP", "SR", "PC", "IR", "IRC",
    };
    uint32_t actual[CASE_REGISTERS];
    memcpy(actual, cpu->r, sizeof cpu->r);
    actual[CASE_USP] = m68k_usp(cpu);
    actual[CASE_SSP] = m68k_ssp(cpu);
    actual[CASE_SR] = m68k_sr(cpu);
    /* After STOP, nothing of the next instruction has been fetched. */
    actual[CASE_PC] = cpu->pc + (cpu->attention & M68K_STOPPED ? 0 : PREFETCH_BYTES);
    actual[CASE_IR] = cpu->ir;
    actual[CASE_IRC] = cpu->irc;
    for (unsigned i = 0; i < CASE_REGISTERS; i++) {
        if (actual[i] != expected[i]) {
            snprintf(text, TEXT_SIZE, "%s is $%X, not $%X", names[i], actual[i], expected[i]);
            return false;
        }
    }
    return true;
}

static bool memory_matches(const rig_memory *actual, const rig_memory *expected, char *text) {
    for (unsigned i = 0; i < expected->count; i++) {
        uint16_t word = rig_peek(actual, expected->addresses[i]);
        if (word != expected->words[i]) {
            snprintf(text, TEXT_SIZE, "the word at $%06X is $%04X, not $%04X",
                     expected->addresses[i], word, expected->words[i]);
            return false;
        }
    }
    return true;
}

static void describe_cycle(const rig_log *log, unsigned index, char *text, size_t size) {
    const rig_cycle *cycle = &log->cycles[index];
    if (index >= log->count) {
        snprintf(text, size, "absent");
    } else if (cycle->kind == RIG_IDLE) {
        snprintf(text, size, "%u idle clocks", cycle->clocks);
    } else {
        snprintf(text, size, "a %s of $%0*X at $%06X (FC %u, %u clocks)",
                 cycle->kind == RIG_READ ? "read" : "write", 2 * cycle->width, cycle->value,
                 cycle->address, cycle->space, cycle->clocks);
    }
}

static bool cycles_match(const rig_log *log, const rig_log *expected, char *text) {
    /* The files know nothing of the interrupt and reset pins. */
    rig_log actual = {0};
    for (unsigned i = 0; i < log->count; i++)
        if (log->cycles[i].clocks > 0)
            rig_record(&actual, log->cycles[i]);
    for (unsigned i = 0; i < actual.count || i < expected->count; i++) {
        if (i == actual.count || i == expected->count ||
            memcmp(&actual.cycles[i], &expected->cycles[i], sizeof(rig_cycle)) != 0) {
            char ours[TEXT_SIZE / 3];
            char theirs[TEXT_SIZE / 3];
            describe_cycle(&actual, i, ours, sizeof ours);
            describe_cycle(expected, i, theirs, sizeof theirs);
            snprintf(text, TEXT_SIZE, "bus cycle %u is %s, not %s", i + 1, ours, theirs);
            return false;
        }
    }
    return true;
}

static void run_case(const char *path, const m68k_case *test, vector_tally *tally) {
    m68k_rig rig;
    set_up(&rig, &test->before);
    rig_step(&rig);
    char text[TEXT_SIZE];
    if (registers_match(&rig.cpu, test->after.registers, text) &&
        cycles_match(&rig.log, &test->log, text) &&
        memory_matches(&rig.memory, &test->after.memory, text))
        tally->passed++;
    else if (tally->failed++ < VECTOR_MISMATCHES_SHOWN)
        printf("%s: %s: %s\n", path, test->name, text);
}

void m68k_vectors_run(const char *path, vector_tally *tally) {
    m68k_case_reader reader = {.file = fopen(path, "rb")};
    if (!reader.file) {
        fprintf(stderr, "Cannot open %s: %s.\n", path, strerror(errno));
        tally->failed++;
        return;
    }
    uint32_t count = m68k_case_read_header(&reader);
    uint32_t done = 0;
    for (m68k_case test; done < count && m68k_case_read(&reader, &test); done++)
        run_case(path, &test, tally);
    m68k_case_read_end(&reader);
    if (reader.problem) {
        fprintf(stderr, "Cannot read %s past %u cases: %s.\n", path, done, reader.problem);
        tally->failed++;
    }
    fclose(reader.file);
}
