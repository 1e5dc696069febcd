#include "amiga/os/load_seg.h"

#include "amiga/media/dos_volume.h"
#include "amiga/os/dos_interface.h"
#include "amiga/os/files.h"
#include "amiga/os/guest_memory.h"
#include "amiga/os/hunk.h"
#include "amiga/os/search/search.h"
#include "base/error.h"
#include "base/sizes.h"

#include <stdlib.h>
#include <string.h>

enum { SLOTS_PER_SECTOR = 2000, SLOTS_PER_LOAD = 20000, BYTES_PER_SLOT = 8, DISK_SECTORS = 1760 };

static bool is_busy(const amiga *board) {
    return agnus_time(&board->chips.agnus) < board->handover.busy_until;
}

static void stay_busy(amiga *board, uint64_t slots) {
    board->handover.busy_until = agnus_time(&board->chips.agnus) + slots;
}

static uint8_t *disk_in_drive(const amiga *board, uint32_t unit, size_t *size) {
    if (unit >= sizeof board->devices.drives.bays / sizeof *board->devices.drives.bays)
        return NULL;
    const floppy *medium = &board->devices.drives.bays[unit].floppy;
    return medium->image ? floppy_sectors(medium, size) : NULL;
}

uint16_t load_seg_read_sector(void *board, host_call *call) {
    if (is_busy(board))
        return HOST_CALL_AGAIN;
    stay_busy(board, SLOTS_PER_SECTOR);
    size_t size;
    uint8_t *to = guest_ram_to_write(board, call->values[1], MFM_SECTOR_DATA);
    if (!to || call->values[0] >= DISK_SECTORS)
        return ERROR_NOT_A_DOS_DISK;
    uint8_t *adf = disk_in_drive(board, call->values[2], &size);
    if (!adf)
        return ERROR_NO_DISK;
    memcpy(to, adf + (size_t)call->values[0] * MFM_SECTOR_DATA, MFM_SECTOR_DATA);
    free(adf);
    return HOST_CALL_DONE;
}

static uint8_t *read_from_disk(const amiga *board, uint32_t unit, uint32_t key, size_t *size,
                               pf_error *error) {
    dos_volume files;
    size_t adf_size;
    uint8_t *adf = key < DISK_SECTORS ? disk_in_drive(board, unit, &adf_size) : NULL;
    bool found = adf && dos_volume_open(&files, (pf_bytes){adf, adf_size}, error) &&
                 dos_volume_is_file(&files, key);
    uint8_t *bytes = found ? dos_volume_read(&files, key, size, error) : NULL;
    free(adf);
    return bytes;
}

/* The caller frees the bytes. */
static uint8_t *read_file(const amiga *board, const uint32_t *request, size_t *size,
                          pf_error *error) {
    if (request[FILL_SOURCE] == FILL_FROM_FILES)
        return files_read_whole(board, request[FILL_KEY], size);
    if (request[FILL_SOURCE] == FILL_FROM_DISK)
        return read_from_disk(board, request[FILL_DRIVE], request[FILL_KEY], size, error);
    const uint8_t *in_ram = guest_ram(board, request[FILL_KEY], request[FILL_SIZE]);
    uint8_t *copy = in_ram && request[FILL_SIZE] ? malloc(*size = request[FILL_SIZE]) : NULL;
    return copy ? memcpy(copy, in_ram, *size) : NULL;
}

/* A program whose code starts in a later hunk is left to the search after each frame. */
enum { SEARCHED_HUNKS = 8 };

typedef struct {
    amiga *board;
    uint32_t table;
    uint64_t bytes; /* of the segments so far */
    ram_range filled[SEARCHED_HUNKS];
    size_t filled_count;
} hunk_table;

/* A guest that names the same RAM for many hunks is stopped once they add up to more than any RAM.
 */
static bool locate(void *context, size_t index, segment *hunk, bool is_to_fill) {
    hunk_table *hunks = context;
    uint8_t pointer[LONG_SIZE];
    guest_read(hunks->board, hunks->table + (uint32_t)index * LONG_SIZE, pointer, sizeof pointer);
    hunk->address = bytes_load_big(pointer, LONG_SIZE) * LONG_SIZE - SEGMENT_LINK_OFFSET;
    hunks->bytes += hunk->size;
    if (is_to_fill && hunks->bytes <= M68K_ADDRESS_MASK)
        hunk->bytes = guest_ram_to_write(hunks->board, hunk->address, hunk->size);
    if (is_to_fill && hunks->filled_count < SEARCHED_HUNKS)
        hunks->filled[hunks->filled_count++] =
            (ram_range){hunk->address, hunk->address + hunk->size};
    return !is_to_fill || hunk->bytes;
}

/* The machine now runs this program, and the user's symbol file is taken to be its own. */
static void begin_command(amiga *board, uint32_t name_address) {
    handover *port = &board->handover;
    guest_read_text(board, name_address, port->name, sizeof port->name);
    port->from_disk = true;
    *port->refusal = '\0';
    if (board->setup->symbol_file.data)
        symbols_clear(board->setup->symbols);
}

uint16_t load_seg_fill_hunks(void *opaque, host_call *call) {
    amiga *board = opaque;
    if (is_busy(board))
        return HOST_CALL_AGAIN;
    uint8_t bytes[FILL_VALUES * LONG_SIZE];
    uint32_t request[FILL_VALUES];
    guest_read(board, call->values[0], bytes, sizeof bytes);
    for (size_t i = 0; i < FILL_VALUES; i++)
        request[i] = bytes_load_big(bytes + i * LONG_SIZE, LONG_SIZE);
    if (request[FILL_COMMAND])
        begin_command(board, request[FILL_COMMAND]);

    pf_error error = {"its file cannot be read"};
    size_t size = 0, position = request[FILL_POSITION];
    uint8_t *file = read_file(board, request, &size, &error);
    hunk_table hunks = {board, .table = request[FILL_TABLE]};
    placement place = {.symbols = board->setup->symbols,
                       .symbol_file =
                           request[FILL_COMMAND] ? board->setup->symbol_file : (pf_bytes){0}};
    bool filled =
        file && hunk_fill(&place, (pf_bytes){file, size}, &position, locate, &hunks, &error);
    symbols_sort(place.symbols);
    for (size_t i = 0; filled && i < hunks.filled_count; i++)
        search_new_hunk(board, hunks.filled[i]);
    free(file);
    stay_busy(board, SLOTS_PER_LOAD + (size + (filled ? hunks.bytes : 0)) / BYTES_PER_SLOT);
    uint8_t *message =
        filled ? NULL : guest_ram_to_write(board, request[FILL_MESSAGE], DOS_FAULT_SIZE);
    if (message)
        guest_text_of(error.message, message, DOS_FAULT_SIZE);
    call->values[0] = (uint32_t)position;
    return filled ? HOST_CALL_DONE : ERROR_FILE_NOT_OBJECT;
}
