#include "amiga/cia.h"

#include "amiga/amiga.h"
#include "common/error.h"

enum { CIA_PRA, CIA_PRB, CIA_DDRA, CIA_DDRB };
enum { CIAA_OVL = 1 << 0, CIAA_FIR1 = 1 << 7 };
enum { NOT_CIA_A = 1 << 12 };

static bool is_selected(unsigned which, uint32_t address) {
    return !(address & NOT_CIA_A << which);
}

static uint8_t read_register(const amiga *board, unsigned which, unsigned reg) {
    const cia *chip = &board->state.cias[which];
    if (reg > CIA_PRB)
        return reg <= CIA_DDRB ? chip->directions[reg - CIA_DDRA] : 0;
    int inputs = ~0;
    if (which == CIA_A && reg == CIA_PRA)
        inputs = drive_status(board) & (board->state.ports.joystick.fire ? ~CIAA_FIR1 : ~0);
    return (uint8_t)((chip->data[reg] & chip->directions[reg]) | (inputs & ~chip->directions[reg]));
}

bool cias_overlay_is_on(const amiga *board) {
    return read_register(board, CIA_A, CIA_PRA) & CIAA_OVL;
}

void cias_reset(amiga *board) {
    board->state.cias[CIA_A] = board->state.cias[CIA_B] = (cia){0};
    drive_control(board, read_register(board, CIA_B, CIA_PRB));
}

uint16_t cias_peek(const amiga *board, uint32_t address) {
    unsigned word = 0;
    for (unsigned which = 0; which < CIA_COUNT; which++) {
        bool selected = is_selected(which, address);
        word |= (selected ? read_register(board, which, address >> 8 & 15) : 0xFFU) << 8 * which;
    }
    return (uint16_t)word;
}

uint16_t cias_read(amiga *board, uint32_t address) {
    return cias_peek(board, address);
}

void cias_write(amiga *board, uint32_t address, uint16_t value) {
    unsigned reg = address >> 8 & 15;
    for (unsigned which = 0; which < CIA_COUNT; which++) {
        if (is_selected(which, address) && reg <= CIA_DDRB) {
            cia *chip = &board->state.cias[which];
            (reg <= CIA_PRB ? chip->data : chip->directions)[reg % 2] =
                (uint8_t)(value >> 8 * which);
        }
    }
    drive_control(board, read_register(board, CIA_B, CIA_PRB));
}

void cias_start_line(amiga *board) {
    (void)board;
}

void cia_alarm(amiga *board, unsigned which) {
    (void)board, (void)which;
}

void cia_flag(amiga *board, unsigned which) {
    (void)board, (void)which;
}

void cias_visit(cia *chips, state_io *io) {
    for (unsigned which = 0; which < CIA_COUNT; which++) {
        state_enter_item(io, "cia", which);
        STATE_ARRAY(io, "data", chips[which].data);
        STATE_ARRAY(io, "directions", chips[which].directions);
        state_leave(io);
    }
}
