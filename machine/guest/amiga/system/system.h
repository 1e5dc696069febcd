/* The boot ROM's state, which follows ExecBase, and how it starts and reports. */
#ifndef SYSTEM_SYSTEM_H
#define SYSTEM_SYSTEM_H

#include "guest/amiga/system/devices/devices.h"
#include "guest/amiga/system/dos/dos.h"
#include "guest/amiga/system/exec/exec.h"
#include "guest/amiga/system/graphics.h"

enum { SYSTEM_VERSION = 34, SYSTEM_REVISION = 2, SYSTEM_STACK_BYTES = HANDOVER_HIGH_RESERVE };

typedef struct {
    uintptr_t start, end;
} span;

/* The last thing that the program asked for in vain. */
typedef struct {
    char what[72];
    const char *advice;
    uint32_t second;
    bool printed_since;
} refusal;

typedef struct {
    exec_base exec;
    process process;
    mem_header ram[HANDOVER_RAM_KINDS];
    span unlisted; /* the RAM after a raw binary, untouched unless that asks for memory */
    server_chain chains[SERVER_CHAINS];
    gfx_base *gfx;
    cia_resource *cia_a, *cia_b;
    input_state input;
    timer_state timer;
    trackdisk_state disk;
    volume_state volume;
    uint16_t potgo;
    uint8_t audio_channels;
    refusal refused;
} system_state;

/* Address 4. */
extern system_state *const sys;

static inline bool system_is_in_rom(const void *code) {
    extern const char reset[];
    return (uintptr_t)code >= (uintptr_t)reset;
}

/* ---- start.s and idle.s ---- */

void start_quieten_chips(void);
int start_has_68020(void);
void exec_clear_cache(void);
_Noreturn void start_raw_binary(uintptr_t stack_top);
void idle_show(void);
void idle_wait_for_frame(void);

/* ---- setup.c ---- */

/* Builds the system round the placed program, with its interrupts off. False without room. */
bool setup_system(uintptr_t stack_top);
span setup_program_range(uint16_t kind);

/* ---- boot.c ---- */

_Noreturn void boot_main(uintptr_t stack_top);

/* ---- report.c; the formats are RawDoFmt's, so every number needs its "l" ---- */

#define TRY_AROS "Try the free AROS ROM"

void report_print(const char *format, ...);
/* Sends a program's own output. */
void report_output(char letter);
/* Notes that something which the program may be able to do without is missing. */
void report_refusal(const char *advice, const char *format, ...);
void report_missing_file(const char *path, bool has_disk);
void report_shortage(uint32_t size, bool chip);
_Noreturn void report_stop(const char *format, ...);
_Noreturn void report_exit(int32_t code);
_Noreturn void report_alert(uint32_t number, const void *caller);

typedef struct {
    const module *owner;
    int16_t offset;
    char name[];
} lacking_call;

_Noreturn void report_lacking_call(const lacking_call *call, const void *caller);
/* Returns the task's own handler, or else stops. */
const void *report_exception(uint32_t vector, const uint16_t *frame);

#endif
