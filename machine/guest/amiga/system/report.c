/* What the ROM tells its user, on the serial port and through the hand-over port. */
#include "guest/amiga/system/system.h"

#include <stdarg.h>

enum {
    ADDRESS_ERROR = 3,
    ILLEGAL_INSTRUCTION = 4,
    FIRST_INTERRUPT = 24,
    FIRST_TRAP = 32,
    TRAPS = 16,
    ACCESS_WORDS = 4
};
enum { ADDRESS_MASK = 0xFFFFFF, RAM_END = 0xDC0000, NULL_BASE_CALLS = 0xFFF800 };

/* A program that ends this soon after a refusal has probably given up. */
enum { GIVING_UP_SECONDS = 2 };

typedef struct {
    char *next, *last;
} text_buffer;

static void put_serial(void *context, char letter) {
    (void)context;
    while (!(custom.serdatr & SERDATF_TBE))
        continue;
    custom.serdat = SERDATF_STOP | (uint8_t)letter;
}

static void put_buffer(void *context, char letter) {
    text_buffer *buffer = context;
    if (buffer->next < buffer->last)
        *buffer->next++ = letter;
    *buffer->next = '\0';
}

/* A 68000's va_list points at long words, which is what RawDoFmt takes. */
#define FORMAT_ARGUMENTS(format, put, context)                                                     \
    do {                                                                                           \
        va_list values;                                                                            \
        va_start(values, format);                                                                  \
        format_values(format, values, put, context);                                               \
        va_end(values);                                                                            \
    } while (0)

static void append(text_buffer *buffer, const char *format, ...) {
    FORMAT_ARGUMENTS(format, put_buffer, buffer);
}

/* There may never have been room for the system, or the program may have overwritten it. */
static bool system_survives(void) {
    uintptr_t base = (uintptr_t)sys;
    return base && base < RAM_END && !(base & 1) && sys->exec.check_base == ~base &&
           sys->exec.this_task == &sys->process.task;
}

static const refusal *recent_refusal(void) {
    if (!system_survives() || !system_is_in_rom(sys->refused.advice))
        return NULL;
    bool recent = sys->timer.frame_start.seconds - sys->refused.second <= GIVING_UP_SECONDS;
    return recent ? &sys->refused : NULL;
}

void report_print(const char *format, ...) {
    FORMAT_ARGUMENTS(format, put_serial, NULL);
}

void report_output(char letter) {
    if (!letter)
        return;
    sys->refused.printed_since = true;
    put_serial(NULL, letter);
}

static text_buffer start_refusal(const char *advice) {
    refusal *note = &sys->refused;
    note->advice = advice;
    note->second = sys->timer.frame_start.seconds;
    note->printed_since = false;
    return (text_buffer){note->what, note->what + sizeof(note->what) - 1};
}

void report_refusal(const char *advice, const char *format, ...) {
    text_buffer buffer = start_refusal(advice);
    FORMAT_ARGUMENTS(format, put_buffer, &buffer);
    report_print("Playfield boot ROM: the program asked in vain for %s\n", sys->refused.what);
}

void report_missing_file(const char *path, bool has_disk) {
    report_refusal(has_disk ? "Put it on the disk" : "Insert an AmigaDOS disk that holds it",
                   "the file \"%.56s\"", path);
}

/* Programs probe for memory in loops, so this is only told if they then end. */
void report_shortage(uint32_t size, bool chip) {
    text_buffer buffer = start_refusal(chip ? "Raise chip_kb" : "Raise slow_kb or fast_kb");
    append(&buffer, "%lu bytes of %sRAM", size, chip ? "chip " : "");
}

void report_stop(const char *format, ...) {
    custom.intena = INTF_INTEN;
    char reason[HANDOVER_TEXT_SIZE];
    text_buffer buffer = {reason, reason + sizeof(reason) - 1};
    FORMAT_ARGUMENTS(format, put_buffer, &buffer);
    const refusal *note = recent_refusal();
    if (note)
        append(&buffer, ". It had just asked in vain for %s. %s", note->what, note->advice);
    report_print("%s\n", reason);
    for (;;)
        *handover(HANDOVER_STOP) = (uintptr_t)reason;
}

void report_exit(int32_t code) {
    *handover(HANDOVER_EXIT) = code;
    const refusal *note = recent_refusal();
    if (note && (code || !note->printed_since))
        report_stop("The program ended with code %ld", code);
    processor_rest();
}

void report_alert(uint32_t number, const void *caller) {
    report_stop("The program raised exec.library's Alert $%08lx, PC $%06lx", number, caller);
}

void report_lacking_call(const lacking_call *call, const void *caller) {
    report_stop("The boot ROM lacks %s's %s (offset %ld, returning to $%06lx). " TRY_AROS,
                call->owner->name, *call->name ? call->name : "function", (int32_t)call->offset,
                caller);
}

static const char *exception_name(uint32_t vector) {
    static const char *const names[] = {
        [2] = "bus error",    "address error",     "illegal instruction", "division by zero",
        "CHK instruction",    "TRAPV instruction", "privilege violation", "trace",
        "line A instruction", "line F instruction"};
    if (vector < sizeof(names) / sizeof(names[0]))
        return names[vector];
    if (vector >= FIRST_INTERRUPT && vector < FIRST_TRAP)
        return "interrupt";
    return vector >= FIRST_TRAP && vector < FIRST_TRAP + TRAPS ? "TRAP instruction" : "reserved";
}

const void *report_exception(uint32_t vector, const uint16_t *frame) {
    if (system_survives() && sys->process.task.trap_code)
        return sys->process.task.trap_code;
    if (vector <= ADDRESS_ERROR && !start_has_68020())
        frame += ACCESS_WORDS;
    uint32_t pc = *(const uint32_t *)(frame + 1) & ADDRESS_MASK;
    if (pc >= NULL_BASE_CALLS)
        report_stop("The program called offset %ld of a library that is not open",
                    pc - (ADDRESS_MASK + 1));
    report_stop("Unexpected exception: %s (vector $%02lx), PC $%06lx%s", exception_name(vector),
                vector, pc,
                vector == ILLEGAL_INSTRUCTION && !start_has_68020()
                    ? ". If the program is for a 68020, use the model a1200"
                    : "");
}
