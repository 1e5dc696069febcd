/*
 * Runs the case list of gilyon/snes-tests, whose path is the one argument. A case is a line of
 * assembly, its input and its expected output. Those that need more set-up are left out.
 */
#include "cpu/w65816_opcodes.h"
#include "cpu/w65816_rig.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 512, CODE = 0x8000, DEFAULT_STACK = 0x01EF, MVP = 0x44, MVN = 0x54 };

/* The list's (d,x) cases use a pointer that lies in its ROM, and so is not among their input. */
enum { ROM_POINTER = 0xFFA0, ROM_POINTER_BYTE = 0x12 };

typedef struct {
    char title[LINE_SIZE], input[LINE_SIZE], output[LINE_SIZE];
    bool needs_more;
} test_case;

/* ---- Assembling ---- */

typedef struct {
    char notation[LINE_SIZE];
    uint8_t bytes[4];
    size_t length;
} operand;

/* "($10,s),y" is "(d,s),y" and one byte. A block move's banks are stored in reverse order. */
static operand parse_operand(const char *text) {
    static const char *const sizes[] = {"", "d", "a", "al"};
    operand parsed = {0};
    size_t end = 0;
    while (*text) {
        if (*text != '$') {
            if (!isspace((unsigned char)*text))
                parsed.notation[end++] = *text == 'a' ? 'A' : *text;
            text++;
            continue;
        }
        char *after;
        unsigned long value = strtoul(text + 1, &after, 16);
        size_t size = (size_t)(after - text - 1) / 2 % 4;
        memmove(parsed.bytes + size, parsed.bytes, sizeof parsed.bytes - size);
        for (size_t i = 0; i < size; i++)
            parsed.bytes[i] = (uint8_t)(value >> 8 * i);
        if (end == 0 || parsed.notation[end - 1] != '#')
            end += (size_t)sprintf(parsed.notation + end, "%s", sizes[size]);
        parsed.length += size;
        text = after;
    }
    return parsed;
}

/* An immediate is as wide as its register, however it is written. */
static size_t immediate_length(const char *mnemonic, unsigned p) {
    if (strstr("rep sep cop", mnemonic))
        return 1;
    return p & (strstr("ldx ldy cpx cpy", mnemonic) ? W65816_P_X : W65816_P_M) ? 1 : 2;
}

/* The instruction's length, or 0. */
static size_t assemble(const char *source, unsigned p, uint8_t *code) {
    enum { MNEMONIC = 3 };
    if (strlen(source) < MNEMONIC)
        return 0;
    operand parsed = parse_operand(source + MNEMONIC);
    for (int opcode = 0; opcode < OPCODES; opcode++) {
        if (strncmp(source, opcode_matrix[opcode].mnemonic, MNEMONIC) == 0 &&
            strcmp(parsed.notation, opcode_matrix[opcode].operand) == 0) {
            code[0] = (uint8_t)opcode;
            memcpy(code + 1, parsed.bytes, sizeof parsed.bytes);
            bool immediate = strcmp(parsed.notation, "#") == 0;
            return 1 + (immediate ? immediate_length(opcode_matrix[opcode].mnemonic, p)
                                  : parsed.length);
        }
    }
    return 0;
}

/* ---- States: words such as "A=$1234", "S=01fe" and "($7f1212)=$cb" ---- */

typedef struct {
    char name[16];
    unsigned value;
} assignment;

static bool next_assignment(const char **text, assignment *found) {
    int length = 0;
    if (sscanf(*text, " %15[^=]=%n", found->name, &length) != 1 || length == 0)
        return false;
    const char *number = *text + length;
    char *after;
    found->value = (unsigned)strtoul(number + (*number == '$'), &after, 16);
    *text = after;
    return true;
}

static uint8_t *named_byte(w65816_rig *rig, const char *name) {
    if (name[0] == '(')
        return &rig->ram[strtoul(name + 2, NULL, 16) & W65816_ADDRESS_MASK];
    return strcmp(name, "DBR") == 0 ? &rig->cpu.dbr : NULL;
}

static uint16_t *named_word(w65816 *cpu, const char *name) {
    switch (name[0]) {
    case 'A': return &cpu->a;
    case 'X': return &cpu->x;
    case 'Y': return &cpu->y;
    case 'S': return &cpu->s;
    default: return &cpu->d;
    }
}

static void set_up(w65816_rig *rig, const char *text) {
    unsigned p = 0;
    rig->cpu.s = DEFAULT_STACK;
    rig->cpu.pc = CODE;
    memset(rig->ram + ROM_POINTER, ROM_POINTER_BYTE, 2);
    for (assignment given; next_assignment(&text, &given);) {
        uint8_t *byte = named_byte(rig, given.name);
        if (byte)
            *byte = (uint8_t)given.value;
        else if (given.name[0] == 'P')
            p = given.value;
        else if (given.name[0] == 'E')
            rig->cpu.e = given.value;
        else
            *named_word(&rig->cpu, given.name) = (uint16_t)given.value;
    }
    w65816_set_p(&rig->cpu, p);
}

static unsigned value_of(w65816_rig *rig, const char *name) {
    const uint8_t *byte = named_byte(rig, name);
    if (byte)
        return *byte;
    if (name[0] == 'P')
        return w65816_p(&rig->cpu);
    return name[0] == 'E' ? rig->cpu.e : *named_word(&rig->cpu, name);
}

/* ---- Running ---- */

static bool run_case(const test_case *test) {
    w65816_rig *rig = w65816_rig_start();
    set_up(rig, test->input);
    const char *source = strstr(test->title, ": ");
    size_t length = source ? assemble(source + 2, w65816_p(&rig->cpu), rig->ram + CODE) : 0;
    if (length == 0 || !test->output[0]) {
        printf("%s: cannot be read\n", test->title);
        return false;
    }
    bool moves_block = rig->ram[CODE] == MVN || rig->ram[CODE] == MVP;
    do
        w65816_rig_step(rig);
    while (moves_block && rig->cpu.pc == CODE);

    bool passed = rig->cpu.pc == CODE + length;
    if (!passed)
        printf("%s: ends at $%04X\n", test->title, rig->cpu.pc);
    const char *text = test->output;
    for (assignment want; next_assignment(&text, &want);) {
        unsigned got = value_of(rig, want.name);
        if (got != want.value) {
            printf("%s: %s is $%X, expected $%X\n", test->title, want.name, got, want.value);
            passed = false;
        }
    }
    /* No case may pass on what an earlier one left. */
    for (size_t i = 0; i < rig->count && i < RIG_MAX_CYCLES; i++)
        rig->ram[rig->cycles[i].address] = 0;
    return passed;
}

static void copy_after(const char *line, const char *label, char *to) {
    const char *found = strstr(line, label);
    if (found)
        snprintf(to, LINE_SIZE, "%s", found + strlen(label));
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!file) {
        fprintf(stderr, "give the path of a readable tests-full.txt\n");
        return 2;
    }
    unsigned passed = 0, failed = 0, skipped = 0;
    test_case test = {0};
    for (bool more = true; more;) {
        char line[LINE_SIZE] = "";
        more = fgets(line, sizeof line, file);
        line[strcspn(line, "\r\n")] = '\0';
        if (!more || strncmp(line, "Test ", strlen("Test ")) == 0) {
            if (test.needs_more)
                skipped++;
            else if (test.title[0])
                ++*(run_case(&test) ? &passed : &failed);
            test = (test_case){0};
            memcpy(test.title, line, sizeof line);
        }
        copy_after(line, "Input:", test.input);
        copy_after(line, "Expected output:", test.output);
        test.needs_more |= strstr(line, "Additional initialization") != NULL;
    }
    fclose(file);
    printf("%u passed, %u failed, %u skipped\n", passed, failed, skipped);
    return failed > 0 || passed == 0;
}
