#include "amiga/drive.h"

#include "amiga/amiga.h"
#include "common/error.h"

void drive_power_on(amiga *board) {
    (void)board;
}

void drive_free(amiga *board) {
    (void)board;
}

void drive_control(amiga *board, uint8_t pins) {
    (void)board, (void)pins;
}

uint8_t drive_status(const amiga *board) {
    (void)board;
    return UINT8_MAX;
}

void drive_alarm(amiga *board) {
    (void)board;
}

bool drive_change_disk(amiga *board, pf_file file, bool write_protected, pf_error *error) {
    (void)board, (void)file, (void)write_protected, (void)error;
    return error_set(error, "no drive");
}

uint8_t *drive_save_disk(const amiga *board, size_t *size, pf_error *error) {
    (void)board, (void)size, (void)error;
    return NULL;
}

void drive_describe(const amiga *board, pf_drive *status) {
    (void)board, (void)status;
}

void drive_visit(amiga *board, state_io *io) {
    (void)board, (void)io;
}
