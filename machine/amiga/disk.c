#include "amiga/disk.h"

#include "amiga/amiga.h"

enum { MFM_WORD_SLOTS = 16 * 7, GCR_WORD_SLOTS = 2 * MFM_WORD_SLOTS, QUEUE_WORDS = 3 };

static bool is_transferring(const amiga *board) {
    const disk *controller = &board->state.disk;
    bool awaits_sync = board->state.paula.adkcon & ADKCON_WORDSYNC && controller->dsksync != 0 &&
                       !(controller->dsklen & DSKLEN_WRITE);
    return controller->words_left && !awaits_sync &&
           agnus_enables(&board->state.agnus, DMACON_DSKEN);
}

void disk_start_line(amiga *board) {
    disk *controller = &board->state.disk;
    controller->words_due = 0;
    if (is_transferring(board)) {
        int word_slots = board->state.paula.adkcon & ADKCON_FAST ? MFM_WORD_SLOTS : GCR_WORD_SLOTS;
        int slots = controller->slots_into_word + board->state.agnus.line_slots;
        controller->words_due = (uint8_t)amiga_min(slots / word_slots, QUEUE_WORDS);
        controller->slots_into_word = (uint16_t)(slots % word_slots);
    }
}

void disk_slot(amiga *board) {
    disk *controller = &board->state.disk;
    if (!controller->words_due || !is_transferring(board))
        return;
    agnus_take_slot(&board->state.agnus, OWNER_DISK);
    if (!(controller->dsklen & DSKLEN_WRITE))
        amiga_dma_write(board, controller->pointer, 0);
    controller->pointer += 2;
    controller->words_due--;
    if (--controller->words_left == 0)
        delay_write(board, 1, INTREQ, SETCLR | INT_DSKBLK);
}

void disk_alarm(amiga *board) {
    (void)board;
}

void disk_follow_controls(amiga *board) {
    (void)board;
}

uint16_t disk_peek_byte(const amiga *board) {
    (void)board;
    return 0;
}

uint16_t disk_read_byte(amiga *board) {
    (void)board;
    return 0;
}

void disk_write(amiga *board, unsigned reg, uint16_t value) {
    disk *controller = &board->state.disk;
    if (reg == DSKLEN) {
        bool starts = controller->dsklen & value & DSKLEN_DMAEN;
        controller->words_left = starts ? value & DSKLEN_LENGTH : 0;
        controller->dsklen = value;
    } else if (reg == DSKSYNC) {
        controller->dsksync = value;
    } else if (reg != DSKDAT) {
        chip_write_pointer(&controller->pointer, reg, value);
    }
}

void disk_visit(disk *controller, state_io *io) {
    state_enter(io, "disk");
    STATE_FIELD(io, "pointer", controller->pointer);
    STATE_FIELD(io, "dsklen", controller->dsklen);
    STATE_FIELD(io, "dsksync", controller->dsksync);
    STATE_FIELD(io, "words_left", controller->words_left);
    STATE_FIELD(io, "slots_into_word", controller->slots_into_word);
    STATE_FIELD(io, "words_due", controller->words_due);
    state_leave(io);
}
