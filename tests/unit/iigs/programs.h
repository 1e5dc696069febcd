/* Runs programs on the boot ROM, through the library's public calls. */
#ifndef UNIT_IIGS_PROGRAMS_H
#define UNIT_IIGS_PROGRAMS_H

#include "playfield.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define BYTES(...) ((pf_bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})
#define WORD(value) (uint8_t)(value), (uint8_t)((value) >> 8)
#define ADDRESS(value) WORD(value), (uint8_t)((value) >> 16)
#define LONG(value) WORD(value), WORD((value) >> 16)

/* Instructions. Immediate operands are 16 bits wide unless the name says otherwise. */
#define JSL(address) 0x22, ADDRESS(address)
#define JML(address) 0x5C, ADDRESS(address)
#define JSR(address) 0x20, WORD(address)
#define LDA(value) 0xA9, WORD(value)
#define LDA_BYTE(value) 0xA9, (value)
#define LDX(value) 0xA2, WORD(value)
#define PEA(value) 0xF4, WORD(value)
#define STA(address) 0x8F, ADDRESS(address)
#define INC(address) 0xEE, WORD(address)
#define NARROW 0xE2, 0x30
#define EMULATE 0x38, 0xFB
#define SLEEP 0xCB, 0x80, 0xFD
enum { BRK = 0x00, COP = 0x02, CLC = 0x18, CLI = 0x58, RTS = 0x60, RTL = 0x6B, STP = 0xDB };

/* The machine that was started last, which `stop` destroys. */
extern pf_machine *machine;
int stop(void **state);
#define PROGRAM_TEST(name) cmocka_unit_test_teardown(name, stop)

pf_config raw(uint32_t address, pf_bytes code);
pf_config file(pf_bytes bytes);
/* Runs two frames, and checks that the reference core ends in the same state. */
void start(pf_config config);
const pf_frame *run(int frames);

void assert_contains(const char *text, const char *part);
void assert_refused(pf_config config, const char *part);
void assert_halted(const char *part);
void assert_ended(int32_t exit_code);

uint32_t number_at(uint32_t address, size_t size);
uint32_t address_of(const char *symbol);
/* As $RGB. In a frame with a 640-mode line, `x` counts its pixels. */
unsigned colour_at(int x, int y);

#endif
