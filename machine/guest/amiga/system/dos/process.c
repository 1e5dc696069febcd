/* Starts a program as the CLI would, and answers its questions about itself. */
#include "guest/amiga/system/system.h"

enum { STACK_BYTES = 0x4000, SMALL_STACK_BYTES = 0x1000, ROOMY_BYTES = 4 * STACK_BYTES };
enum { TICKS_PER_SECOND = 50, MICROS_PER_TICK = 20000, MINUTES_PER_DAY = 24 * 60, FAIL_LEVEL = 10 };

typedef struct {
    int32_t result2;
    bptr set_name, command_dir;
    int32_t return_code;
    bptr command_name;
    int32_t fail_level;
    bptr prompt, standard_input, current_input, command_file;
    int32_t interactive, background;
    bptr current_output;
    uint32_t default_stack; /* in long words */
    bptr standard_output, module;
} command_line;

/* A copy with its length in the byte before it, so that both BCPL and C can read it. */
static char *copy_text(uint32_t offset) {
    const char *text = (const char *)handover(offset);
    uint32_t length = text_length(text);
    char *copy = memory_need(length + 2, 0);
    copy[0] = (char)length;
    return memcpy(copy + 1, text, length);
}

/* Short of memory, the program shares the supervisor's stack. */
static void make_stack(void) {
    task *self = &sys->process.task;
    uint32_t room = memory_available(MEMF_LARGEST);
    uint32_t size = room >= ROOMY_BYTES ? STACK_BYTES : SMALL_STACK_BYTES;
    self->sp_lower = room >= size ? (uintptr_t)memory_alloc(size, 0) : sys->exec.sys_stack_lower;
    self->sp_upper = self->sp_lower + size;
    sys->process.stack_size = size;
    sys->process.stack_base = to_bptr((void *)self->sp_lower);
}

static void make_process(void) {
    process *self = &sys->process;
    library_find(NT_LIBRARY, dos_module.name);
    library_find(NT_LIBRARY, intuition_module.name);
    self->task_number = 1;
    self->cis = file_open("*", MODE_OLDFILE);
    self->cos = file_open("*", MODE_NEWFILE);
    command_line *cli = memory_need(sizeof(*cli), 0);
    self->cli = to_bptr(cli);
    cli->fail_level = FAIL_LEVEL;
    cli->standard_input = cli->current_input = self->cis;
    cli->standard_output = cli->current_output = self->cos;
}

static _Noreturn void start(void) {
    process *self = &sys->process;
    command_line *cli = process_cli();
    const bptr *entry = (const bptr *)(uintptr_t)*handover(HANDOVER_ENTRY), *link = entry - 1;
    cli->command_name = to_bptr(copy_text(HANDOVER_NAME) - 1);
    self->arguments = copy_text(HANDOVER_ARGUMENTS);
    if (!self->stack_size)
        make_stack();
    cli->module = to_bptr(link);
    cli->default_stack = self->stack_size / sizeof(uint32_t);

    uint32_t *top = (uint32_t *)self->task.sp_upper - 2;
    *top = self->stack_size;
    self->return_address = top;
    sys->refused.advice = NULL;
    registers values = {.d0 = text_length(self->arguments),
                        .d2 = self->stack_size,
                        .a0 = self->arguments,
                        .a3 = link, /* packed programs find their segments through it */
                        .a4 = entry,
                        .a6 = sys};
    processor_start(entry, &values, (uintptr_t)top);
}

void process_start_placed(void) {
    make_process();
    start();
}

/* Offers the host the largest free chunk of each RAM, and takes back what it does not use. */
static void load_from_disk(void) {
    span offers[HANDOVER_RAM_KINDS] = {0};
    for (uint16_t kind = 0; kind < HANDOVER_RAM_KINDS; kind++) {
        const mem_chunk *chunk = memory_largest(&sys->ram[kind]);
        if (chunk) {
            offers[kind] = (span){(uintptr_t)chunk, (uintptr_t)chunk + chunk->bytes};
            memory_alloc_abs(chunk->bytes, (uintptr_t)chunk);
        }
        handover(HANDOVER_RANGES)[2 * kind] = offers[kind].start;
        handover(HANDOVER_RANGES)[2 * kind + 1] = offers[kind].end;
    }
    *handover(HANDOVER_LOAD) = true;
    for (uint16_t kind = 0; kind < HANDOVER_RAM_KINDS; kind++) {
        span offer = offers[kind], taken = setup_program_range(kind);
        if (taken.start == taken.end)
            taken = (span){offer.end, offer.end};
        memory_free((void *)offer.start, taken.start - offer.start);
        memory_free((void *)taken.end, offer.end - taken.end);
    }
}

void process_boot(void) {
    drive_set_motor(&sys->disk.drive, false);
    make_process();
    make_stack();
    load_from_disk();
    start();
}

int32_t process_fail(int32_t error) {
    sys->process.result2 = error;
    return DOS_FALSE;
}

int32_t process_error(void) {
    return sys->process.result2;
}

int32_t process_set_error(int32_t error) {
    int32_t old = process_error();
    process_fail(error);
    return old;
}

bptr process_input(void) {
    return sys->process.cis;
}

bptr process_output(void) {
    return sys->process.cos;
}

bptr process_change_dir(bptr lock) {
    bptr old = sys->process.current_dir;
    sys->process.current_dir = lock;
    return old;
}

bptr process_home_dir(void) {
    return sys->process.home_dir;
}

void *process_cli(void) {
    return from_bptr(sys->process.cli);
}

const char *process_arguments(void) {
    return sys->process.arguments;
}

uint32_t process_check_signal(uint32_t mask) {
    return signal_set(0, mask) & mask;
}

void process_delay(int32_t ticks) {
    for (int32_t left = ticks * sys->exec.vblank_frequency; left > 0; left -= TICKS_PER_SECOND)
        graphics_wait_tof();
}

date_stamp *process_date(date_stamp *date) {
    time_value now;
    timer_now(&now);
    uint32_t minutes = now.seconds / 60;
    date->days = minutes / MINUTES_PER_DAY;
    date->minutes = minutes % MINUTES_PER_DAY;
    date->ticks = now.seconds % 60 * TICKS_PER_SECOND + now.micros / MICROS_PER_TICK;
    return date;
}
