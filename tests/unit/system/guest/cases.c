/* An Amiga program that uses the system as games and demos do. */
#include "cases.h"
#include "system.h"

/* Its first bytes. */
__asm__("        bra.s   1f\n"
        "chosen: .word   0\n"
        "1:      move.w  chosen(%pc),-(%sp)\n"
        "        clr.w   -(%sp)\n"
        "        bsr     run_case\n"
        "        addq.l  #4,%sp\n"
        "        rts\n"
        "call:   movem.l %d2-%d7/%a2-%a6,-(%sp)\n"
        "        movem.l 48(%sp),%d6-%d7/%a6\n"
        "        movem.l (%a6),%d0-%d3/%a0-%a5\n"
        "        movea.l %d6,%a6\n"
        "        jsr     (%a6,%d7.w)\n"
        "        movea.l 56(%sp),%a1\n"
        "        move.l  %a0,16(%a1)\n"
        "        movem.l (%sp)+,%d2-%d7/%a2-%a6\n"
        "        rts\n"
        "memset: movem.l 4(%sp),%d0-%d1/%a0\n"
        "        exg     %d0,%a0\n"
        "2:      move.b  %d1,(%a0)+\n"
        "        subq.l  #1,%d0\n"
        "        bne.s   2b\n"
        "        rts\n"
        "read_sr: move.w %sr,%d0\n"
        "        rte\n"
        "count:  addq.l  #1,(%a1)\n"
        "        moveq   #0,%d0\n"
        "        rts\n"
        "count_blit: move.w #0x40,0x9C(%a0)\n"
        "        bra.s   count\n"
        "store:  move.b  %d0,(%a3)+\n"
        "        rts\n");

void read_sr(void), count(void), count_blit(void), store(void);
int run_case(int which);

#define CHECK(condition)                                                                           \
    if (!(condition))                                                                              \
    return __LINE__

static uintptr_t open_library(const char *name) {
    return EXEC(OpenLibrary, .a1 = AT(name));
}

static uintptr_t allocate(uint32_t size) {
    return EXEC(AllocMem, .d0 = size, .d1 = MEMF_CHIP | MEMF_CLEAR);
}

static int memory(void) {
    uintptr_t before = EXEC(AvailMem, .d1 = MEMF_CHIP);
    CHECK(before > 400 * 1024 && before < 512 * 1024);
    uintptr_t first = allocate(1000), second = allocate(1000);
    CHECK(first && first % 8 == 0 && (second >= first + 1000 || first >= second + 1000));
    CHECK(EXEC(AvailMem, .d1 = MEMF_CHIP) == before - 2000);
    EXEC(CopyMem, .a0 = AT("abc"), .a1 = first + 1, .d0 = 3);
    CHECK(LONG(first) == ('a' << 16 | 'b' << 8 | 'c') && !LONG(first + 4));
    CHECK(!EXEC(AllocAbs, .d0 = 8, .a1 = first));
    EXEC(FreeMem, .a1 = first, .d0 = 1000);
    CHECK(EXEC(AllocAbs, .d0 = 1000, .a1 = first) == first);
    EXEC(FreeMem, .a1 = first, .d0 = 1000);
    EXEC(FreeMem, .a1 = second, .d0 = 1000);
    CHECK(EXEC(AvailMem, .d1 = MEMF_CHIP) == before);
    return 0;
}

static int take_over(void) {
    CHECK(WORD(exec_base() + ATTN_FLAGS) == 0);
    CHECK((WORD(DMACONR) & 0x7FF) == 0x3F0 && WORD(INTENAR) == 0x602C);
    CHECK(EXEC(Supervisor, .a5 = AT(read_sr)) & 0x2000);
    registers opening = {.a1 = AT("graphics.library")};
    uintptr_t graphics = call(exec_base(), OldOpenLibrary, &opening);
    CHECK(graphics && opening.a0 == graphics);
    uintptr_t view = LONG(graphics + ACTI_VIEW);
    CHECK(view && LONG(graphics + COPINIT) && LONG(graphics + COPINIT) < 512 * 1024);

    CALL(graphics, LoadView, .a1 = 0);
    CALL(graphics, WaitTOF, 0);
    uint8_t frame = BYTE(CIAA_TODLO);
    CALL(graphics, WaitTOF, 0);
    CHECK(!LONG(graphics + ACTI_VIEW) && (uint8_t)(BYTE(CIAA_TODLO) - frame) == 1);
    CALL(graphics, OwnBlitter, 0);
    CALL(graphics, WaitBlit, 0);
    EXEC(Forbid, 0);
    EXEC(Disable, 0);
    EXEC(Disable, 0);
    EXEC(Enable, 0);
    CHECK(WORD(INTENAR) == 0x202C);
    EXEC(Enable, 0);
    EXEC(Permit, 0);
    CHECK(WORD(INTENAR) == 0x602C);
    CALL(graphics, DisownBlitter, 0);
    CALL(open_library("intuition.library"), RethinkDisplay, 0);
    CHECK(LONG(graphics + ACTI_VIEW) == view);
    EXEC(CloseLibrary, .a1 = graphics);
    return 0;
}

/* An Interrupt, followed by the long that it counts in. */
static uintptr_t counter(void (*code)(void)) {
    uintptr_t node = allocate(IS_CODE + 8);
    LONG(node + IS_DATA) = node + IS_CODE + 4;
    LONG(node + IS_CODE) = AT(code);
    return node;
}

static uint32_t counted(uintptr_t node) {
    return LONG(node + IS_CODE + 4);
}

static int interrupts(void) {
    enum { VERTB = 5, BLIT = 6, TICKS_IN_2_MS = 1419 };
    uintptr_t dos = open_library("dos.library"), frames = counter(count);
    CALL(dos, Delay, .d1 = 1);
    EXEC(AddIntServer, .d0 = VERTB, .a1 = frames);
    CALL(dos, Delay, .d1 = 10);
    EXEC(RemIntServer, .d0 = VERTB, .a1 = frames);
    CALL(dos, Delay, .d1 = 2);
    CHECK(counted(frames) == 10);

    uintptr_t blits = counter(count_blit), old = EXEC(SetIntVector, .d0 = BLIT, .a1 = blits);
    WORD(INTENA) = WORD(INTREQ) = 0x8000 | 1 << BLIT;
    CHECK(EXEC(SetIntVector, .d0 = BLIT, .a1 = old) == blits && counted(blits) == 1);

    uintptr_t cia = EXEC(OpenResource, .a1 = AT("ciab.resource")), ticks = counter(count);
    CHECK(cia && !CALL(cia, AddICRVector, .d0 = 0, .a1 = ticks));
    CALL(dos, Delay, .d1 = 1);
    BYTE(CIAB_TALO) = TICKS_IN_2_MS & 0xFF;
    BYTE(CIAB_TAHI) = TICKS_IN_2_MS >> 8;
    BYTE(CIAB_CRA) = 1;
    CALL(dos, Delay, .d1 = 5);
    CALL(cia, RemICRVector, .d0 = 0, .a1 = ticks);
    CHECK(counted(ticks) >= 49 && counted(ticks) <= 51);
    return 0;
}

static int messages(void) {
    uintptr_t task = EXEC(FindTask, .a1 = 0);
    CHECK(task == LONG(exec_base() + THIS_TASK));
    uintptr_t old = EXEC(SetTaskPri, .a1 = task, .d0 = 20);
    CHECK((uint8_t)EXEC(SetTaskPri, .a1 = task, .d0 = old) == 20);
    uintptr_t there = EXEC(CreateMsgPort, 0), back = EXEC(CreateMsgPort, 0), letter = allocate(20);
    LONG(letter + REPLY_PORT) = back;
    CHECK(!EXEC(GetMsg, .a0 = there));
    EXEC(PutMsg, .a0 = there, .a1 = letter);
    CHECK(EXEC(WaitPort, .a0 = there) == letter && EXEC(GetMsg, .a0 = there) == letter);
    EXEC(ReplyMsg, .a1 = letter);
    CHECK(!EXEC(GetMsg, .a0 = there) && EXEC(GetMsg, .a0 = back) == letter);
    return 0;
}

static int print(void) {
    uintptr_t dos = open_library("dos.library"), text = allocate(80), values = allocate(14);
    LONG(values) = AT("bobs");
    WORD(values + 4) = (uint16_t)-42;
    LONG(values + 6) = 0x1234;
    LONG(values + 10) = 100000;
    EXEC(RawDoFmt, .a0 = AT("%-6s|%4d|%06lx|%ld%%\n"), .a1 = values, .a2 = AT(store), .a3 = text);
    uint32_t length = 0;
    while (BYTE(text + length))
        length++;
    CHECK(CALL(dos, Write, .d1 = CALL(dos, Output, 0), .d2 = text, .d3 = length) == length);
    CALL(dos, Exit, .d1 = 0);
    return __LINE__;
}

static int files(void) {
    uintptr_t dos = open_library("dos.library"), data = allocate(DATA_FILE_BYTES + 8);
    CHECK(!CALL(dos, Open, .d1 = AT("lost"), .d2 = MODE_OLDFILE));
    CHECK(CALL(dos, IoErr, 0) == OBJECT_NOT_FOUND);
    uintptr_t file = CALL(dos, Open, .d1 = AT("df0:Levels/ONE"), .d2 = MODE_OLDFILE);
    CHECK(file);
    CHECK(CALL(dos, Read, .d1 = file, .d2 = data, .d3 = DATA_FILE_BYTES + 8) == DATA_FILE_BYTES);
    for (unsigned i = 0; i < DATA_FILE_BYTES; i++)
        CHECK(BYTE(data + i) == data_file_byte(i));
    CHECK(CALL(dos, Seek, .d1 = file, .d2 = 999, .d3 = (uintptr_t)-1) == DATA_FILE_BYTES);
    CHECK(CALL(dos, Read, .d1 = file, .d2 = data, .d3 = 1) == 1);
    CHECK(BYTE(data) == data_file_byte(999));
    CALL(dos, Close, .d1 = file);
    CALL(dos, Write, .d1 = CALL(dos, Output, 0), .d2 = AT("loaded"), .d3 = 6);
    return 0;
}

static uintptr_t open_device(const char *name) {
    uintptr_t request = EXEC(CreateIORequest, .a0 = EXEC(CreateMsgPort, 0), .d0 = IO_SIZE);
    return (uint8_t)EXEC(OpenDevice, .a0 = AT(name), .a1 = request) ? 0 : request;
}

static uint8_t transfer(uintptr_t request, uint16_t command, uintptr_t data, uint32_t length,
                        uint32_t offset) {
    WORD(request + IO_COMMAND) = command;
    LONG(request + IO_DATA) = data;
    LONG(request + IO_LENGTH) = length;
    LONG(request + IO_OFFSET) = offset;
    return (uint8_t)EXEC(DoIO, .a1 = request);
}

static int trackdisk(void) {
    uintptr_t request = open_device("trackdisk.device"), data = allocate(512);
    CHECK(request && !transfer(request, CMD_READ, data, 512, 0));
    CHECK(LONG(request + IO_ACTUAL) == 512 && LONG(data) >> 8 == ('D' << 16 | 'O' << 8 | 'S'));
    for (unsigned i = 0; i < 512; i++)
        BYTE(data + i) = WRITTEN_BYTE;
    CHECK(!transfer(request, CMD_WRITE, data, 512, WRITTEN_SECTOR * 512));
    CHECK(!transfer(request, CMD_UPDATE, 0, 0, 0) && !transfer(request, CMD_CLEAR, 0, 0, 0));
    LONG(data + 508) = 0;
    CHECK(!transfer(request, CMD_READ, data, 512, WRITTEN_SECTOR * 512));
    CHECK(BYTE(data + 511) == WRITTEN_BYTE);
    CHECK(transfer(request, CMD_READ, data, 512, 1760 * 512));
    EXEC(CloseDevice, .a1 = request);
    return 0;
}

static int timer(void) {
    uintptr_t request = open_device("timer.device");
    CHECK(request);
    uint8_t frame = BYTE(CIAA_TODLO);
    CHECK(!transfer(request, CMD_NONSTD, 0, 200000, 0)); /* the length is tv_micro */
    frame = BYTE(CIAA_TODLO) - frame;
    CHECK(frame >= 9 && frame <= 11);
    return 0;
}

/* Ends with the raw code of the first key. */
static int key(void) {
    enum { EVENT_BYTES = 22 };
    uintptr_t request = open_device("keyboard.device"), event = allocate(EVENT_BYTES);
    CHECK(request && !transfer(request, CMD_NONSTD, event, EVENT_BYTES, 0));
    return WORD(event + IE_CODE);
}

static int free_twice(void) {
    uintptr_t block = allocate(64);
    EXEC(FreeMem, .a1 = block, .d0 = 64);
    return (int)EXEC(FreeMem, .a1 = block, .d0 = 64);
}

int run_case(int which) {
    switch (which) {
    case CASE_MEMORY: return memory();
    case CASE_TAKE_OVER: return take_over();
    case CASE_INTERRUPTS: return interrupts();
    case CASE_MESSAGES: return messages();
    case CASE_PRINT: return print();
    case CASE_FILES: return files();
    case CASE_TRACKDISK: return trackdisk();
    case CASE_TIMER: return timer();
    case CASE_KEY: return key();
    case CASE_LACKING_CALL: return (int)CALL(open_library("graphics.library"), Text, 0);
    case CASE_LACKING_LIBRARY: return open_library("asl.library") ? 0 : 20;
    case CASE_ENDLESS_WAIT: return (int)EXEC(Wait, .d0 = 1 << 20);
    case CASE_FREE_TWICE: return free_twice();
    default: return WORD(exec_base() + 1);
    }
}
