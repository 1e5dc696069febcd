#include "amiga/os/search/search.h"

#include "amiga/media/hard_disk.h"
#include "amiga/os/hunk.h"
#include "amiga/os/search/locate.h"
#include "base/error.h"
#include "board/file_store.h"
#include "formats/elf.h"
#include "formats/symbol_file.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SOURCES = 16, SLICE_SIZE = 1 * MIB };

/* In slots. A frame is counted as the longest, so that each goes on to the next slice or stays. */
enum {
    FRAME = 313 * 227,
    SECOND = 50 * FRAME,
    AFTER_FINDING = 3 * SECOND,
    PATIENCE = 300 * SECOND
};

/* An unpacker's stub has a few at most, since it relocates the program itself. */
enum { MOST_POINTERS_WHEN_PACKED = 16 };

typedef struct {
    pf_bytes file;
    uint32_t id; /* by which the table of symbols knows it */
    program_image image;
    bool takes_symbol_file; /* the machine's symbol file is of this executable */
} source;

typedef struct {
    source items[MAX_SOURCES];
    size_t count;
    pf_digest disk; /* that they come from, if they do */
    volume *files;  /* of that disk */
} source_list;

/* It holds nothing that cannot be worked out again, so it is no part of the state. */
struct symbol_search {
    source_list given, on_disk[PF_MAX_DRIVES];
    bool awaits_symbol_file;
    uint32_t symbol_file_id;
};

/* ---- A symbol file beside its executable ---- */

static bool has_lowest_address_0(pf_bytes file) {
    elf image;
    if (!elf_open(&image, file, NULL))
        return false;
    for (size_t i = 0; i < image.section_count; i++) {
        elf_section section = elf_section_at(&image, i);
        if (elf_section_is_loaded(section) && section.size && section.address == 0)
            return true;
    }
    return false;
}

bool search_is_needed_for(pf_bytes symbol_file) {
    program_image image;
    if (!program_image_read(&image, symbol_file, NULL))
        return false;
    bool moves =
        hunk_matches(symbol_file) || (image.pointer_count && has_lowest_address_0(symbol_file));
    bool is_needed = moves && image.has_symbols;
    program_image_free(&image);
    return is_needed;
}

/* Whether the symbols must be left to the search, as an executable's always are. */
static bool is_of_another_program(pf_bytes symbol_file, const program_image *executable,
                                  bool *can_be_found) {
    program_image image;
    if (!program_image_read(&image, symbol_file, NULL))
        return false;
    bool is_hunk_file = hunk_matches(symbol_file);
    bool may_be_packed = executable->pointer_count <= MOST_POINTERS_WHEN_PACKED;
    *can_be_found = image.has_symbols && (is_hunk_file || image.pointer_count);
    bool is_other = is_hunk_file ||
                    (!program_image_is_in(&image, executable) && (may_be_packed || *can_be_found));
    program_image_free(&image);
    return is_other;
}

static bool check_symbol_file(pf_bytes symbol_file, size_t hunk_count, pf_error *error) {
    symbols scratch = {0};
    uint32_t *addresses = calloc(hunk_count, sizeof *addresses);
    bool is_sound = addresses
                        ? symbol_file_read(&scratch, symbol_file, addresses, hunk_count, error)
                        : error_out_of_memory(error);
    free(addresses);
    symbols_clear(&scratch);
    return is_sound;
}

bool search_add_symbol_file(symbols *table, pf_bytes symbol_file, pf_bytes executable,
                            const uint32_t *addresses, pf_error *error) {
    program_image image;
    if (!symbol_file.data)
        return true;
    if (!program_image_read(&image, executable, error))
        return false;
    bool can_be_found = false;
    bool is_other = is_of_another_program(symbol_file, &image, &can_be_found);
    size_t count = image.part_count;
    program_image_free(&image);
    if (!is_other)
        return addresses || !elf_has_signature(symbol_file)
                   ? symbol_file_read(table, symbol_file, addresses, addresses ? count : 0, error)
                   : check_symbol_file(symbol_file, count, error);
    if (hunk_matches(symbol_file))
        return can_be_found || error_set(error, "the executable given as symbols has none; give "
                                                "one that was not stripped or packed");
    return can_be_found ||
           error_set(error, "the ELF file does not match the program. If that is packed, link with "
                            "--emit-relocs, or give the unpacked executable as symbols");
}

/* ---- The sources ---- */

static void add_source(source_list *list, pf_bytes file, pf_bytes symbol_file) {
    source *next = &list->items[list->count];
    if (list->count == MAX_SOURCES || !program_image_read(&next->image, file, NULL))
        return;
    program_image names;
    next->takes_symbol_file = false;
    if (hunk_matches(file) && elf_has_signature(symbol_file) &&
        program_image_read(&names, symbol_file, NULL)) {
        next->takes_symbol_file = names.landmark && program_image_is_in(&names, &next->image);
        program_image_free(&names);
    }
    /* Without its relocations, an ELF file cannot tell its program from a copy of itself. */
    bool is_usable = hunk_matches(file) || next->image.pointer_count;
    if (is_usable && next->image.landmark && (next->image.has_symbols || next->takes_symbol_file)) {
        next->file = file;
        next->id = symbols_id_of_file(file);
        list->count++;
    } else {
        program_image_free(&next->image);
    }
}

/* Object files are left out: their functions are in the program, but not as whole sections. */
static void add_file(source_list *list, const volume *files, file_id id, pf_bytes symbol_file) {
    pf_bytes file = volume_contents(files, id, FILE_DATA_FORK);
    elf image;
    if (hunk_matches(file) ||
        (elf_is_for_68000(file) && elf_open(&image, file, NULL) && image.type == ET_EXEC))
        add_source(list, file, symbol_file);
}

static void add_volume(source_list *list, const volume *files, const board_setup *setup) {
    file_id start = FILE_ROOT;
    if (setup->start && file_tree_find(&files->tree, FILE_ROOT, setup->start, &start) == FILE_OK)
        add_file(list, files, start, setup->symbol_file);
    for (file_id id = FILE_ROOT + 1; id < files->tree.count; id++)
        if (id != start)
            add_file(list, files, id, setup->symbol_file);
}

static void clear_list(source_list *list) {
    for (size_t i = 0; i < list->count; i++)
        program_image_free(&list->items[i].image);
    volume_release(list->files);
    memset(list, 0, sizeof *list);
}

static void read_given(struct symbol_search *search, const board_setup *setup) {
    if (setup->has_user_rom && setup->program.file.bytes.data)
        add_source(&search->given, setup->program.file.bytes, setup->symbol_file);
    if (setup->symbol_file.data)
        add_source(&search->given, setup->symbol_file, (pf_bytes){0});
    if (setup->files)
        add_volume(&search->given, setup->files->original, setup);
    search->awaits_symbol_file =
        hunk_matches(setup->symbol_file) || elf_has_signature(setup->symbol_file);
    if (search->awaits_symbol_file)
        search->symbol_file_id = symbols_id_of_file(setup->symbol_file);
}

static void follow_disk(source_list *list, const floppy *medium, const board_setup *setup) {
    pf_digest digest = {""};
    pf_bytes adf = floppy_original(medium, &digest);
    if (strcmp(digest.text, list->disk.text) == 0)
        return;
    clear_list(list);
    list->disk = digest;
    list->files = adf.data ? hard_disk_read(adf, NULL) : NULL;
    if (list->files)
        add_volume(list, list->files, setup);
}

void search_free(amiga *board) {
    if (!board->search)
        return;
    clear_list(&board->search->given);
    for (size_t i = 0; i < PF_MAX_DRIVES; i++)
        clear_list(&board->search->on_disk[i]);
    free(board->search);
}

/* ---- Searching ---- */

static ram_range slice_at(const placement *ram, uint64_t time) {
    ram_range slices[ADDRESS_SPACE / SLICE_SIZE];
    size_t count = 0;
    for (const ram_bank *bank = ram->banks; bank < ram->banks + HANDOVER_RAM_KINDS; bank++)
        for (uint32_t start = bank->whole.start; start < bank->whole.end; start += SLICE_SIZE)
            slices[count++] = (ram_range){
                start, bank->whole.end - start < SLICE_SIZE ? bank->whole.end : start + SLICE_SIZE};
    return count ? slices[time / FRAME % count] : (ram_range){0};
}

/* A file that turns out to be damaged gives what it can, since nobody is there to be told. */
static void add_symbols(const source *found, const uint32_t *addresses, const placement *ram) {
    symbols *table = ram->symbols;
    size_t count = found->image.part_count;
    if (hunk_matches(found->file)) {
        hunk_add_symbols(table, found->file, addresses, NULL);
        for (uint32_t i = 0; i < count; i++)
            symbols_add_section(
                table, (symbol_section){found->id, i, 0, found->image.parts[i].size, addresses[i]},
                NULL);
    } else {
        symbol_file_read(table, found->file, addresses, count, NULL);
    }
    if (found->takes_symbol_file && !symbols_have_file(table, symbols_id_of_file(ram->symbol_file)))
        symbol_file_read(table, ram->symbol_file, addresses, count, NULL);
    symbols_sort(table);
}

static void search_list(const source_list *list, const placement *ram, ram_range slice) {
    for (const source *wanted = list->items; wanted < list->items + list->count; wanted++) {
        if (symbols_have_file(ram->symbols, wanted->id))
            continue;
        uint32_t *addresses = malloc(wanted->image.part_count * sizeof *addresses);
        if (addresses && locate_program(&wanted->image, ram, slice, addresses))
            add_symbols(wanted, addresses, ram);
        free(addresses);
    }
}

/* It may lie a little ahead. */
static uint64_t time_of_last_load(const amiga *board) {
    const drives *cable = &board->devices.drives;
    uint64_t latest = board->memory.hard_disk.used_at;
    if (board->handover.busy_until > latest)
        latest = board->handover.busy_until;
    for (unsigned i = 0; i < drives_count(cable); i++)
        if (cable->bays[i].drive.loading_until > latest)
            latest = cable->bays[i].drive.loading_until;
    return latest;
}

/* NULL when out of memory. */
static struct symbol_search *search_of(amiga *board) {
    if (!board->search && (board->search = calloc(1, sizeof *board->search)))
        read_given(board->search, board->setup);
    return board->search;
}

static void search_all_lists(amiga *board, const placement *ram, ram_range slice) {
    struct symbol_search *search = board->search;
    search_list(&search->given, ram, slice);
    for (unsigned i = 0; i < drives_count(&board->devices.drives); i++) {
        follow_disk(&search->on_disk[i], &board->devices.drives.bays[i].floppy, board->setup);
        search_list(&search->on_disk[i], ram, slice);
    }
}

void search_for_symbols(amiga *board) {
    const board_setup *setup = board->setup;
    uint64_t now = agnus_time(&board->chips.agnus), loaded = time_of_last_load(board);
    const struct symbol_search *search = now > loaded + PATIENCE ? NULL : search_of(board);
    if (!search)
        return;
    bool is_content = search->awaits_symbol_file
                          ? symbols_have_file(setup->symbols, search->symbol_file_id)
                          : setup->symbols->section_count > 0;
    if (is_content && now > loaded + AFTER_FINDING)
        return;
    placement ram = placement_start(board);
    search_all_lists(board, &ram, slice_at(&ram, now));
}

void search_new_hunk(amiga *board, ram_range hunk) {
    placement ram = placement_start(board);
    for (const ram_bank *bank = ram.banks; bank < ram.banks + HANDOVER_RAM_KINDS; bank++)
        if (hunk.start < hunk.end && hunk.start >= bank->whole.start &&
            hunk.end <= bank->whole.end && search_of(board))
            search_all_lists(board, &ram, hunk);
}
