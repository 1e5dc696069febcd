#include "debug/profile/zones.h"

#include "amiga/os/hunk.h"
#include "base/lines.h"
#include "formats/elf.h"
#include "formats/labels.h"
#include "formats/ld65_debug.h"
#include "formats/merlin.h"
#include "formats/merlin_operand.h"
#include "runtime/machine.h"

#include <ctype.h>

static void note_constant(zone_names *names, pf_bytes name, uint32_t value) {
    if (value >= PF_MAX_ZONES || *names->of[value] || !lines_skip(&name, "ZONE_"))
        return;
    for (size_t i = 0; i < name.size && i + 1 < sizeof *names->of; i++) {
        uint8_t letter = name.data[i];
        if (!isascii(letter) || (!isalnum(letter) && letter != '_'))
            return;
        names->of[value][i] = (char)(letter == '_' ? ' ' : tolower(letter));
    }
}

/* PF_MAX_ZONES if it is anything but a zone's number in hexadecimal. */
static uint32_t number_of(pf_bytes digits) {
    uint32_t value = 0;
    for (size_t i = 0; i < digits.size; i++) {
        uint32_t digit = lines_digit_value(digits.data[i]);
        if (digit >= 16 || value >= PF_MAX_ZONES)
            return PF_MAX_ZONES;
        value = value * 16 + digit;
    }
    return digits.size ? value : PF_MAX_ZONES;
}

static void read_elf(zone_names *names, const elf *image) {
    for (size_t i = 0; i < image->section_count; i++) {
        elf_section table = elf_section_at(image, i);
        if (table.type != SHT_SYMTAB || table.link >= image->section_count)
            continue;
        elf_section strings = elf_section_at(image, table.link);
        pf_bytes entries, text;
        if (!elf_slice(image, table.offset, table.size, &entries, NULL) ||
            !elf_slice(image, strings.offset, strings.size, &text, NULL))
            return;
        for (size_t index = 0; index < entries.size / ELF_SYMBOL_SIZE; index++) {
            elf_symbol entry = elf_symbol_at(image, entries, index);
            if (entry.section == SHN_ABS && entry.name < text.size)
                note_constant(names, (pf_bytes){text.data + entry.name, text.size - entry.name},
                              entry.value);
        }
        return;
    }
}

/* Like: sym id=4,name="ZONE_DRAW",scope=0,def=9,val=0x3,type=equ */
static void read_ld65_line(zone_names *names, pf_bytes line) {
    if (!lines_skip(&line, "sym\t"))
        return;
    for (pf_bytes name = {0}; line.size; lines_skip(&line, ",")) {
        pf_bytes field = lines_take_until(&line, ",");
        if (lines_skip(&field, "name=\""))
            name = field;
        else if (name.size && lines_skip(&field, "val=0x"))
            note_constant(names, name, number_of(field));
    }
}

/* Like: al 000003 .ZONE_DRAW */
static void read_label_line(zone_names *names, pf_bytes line) {
    lines_take_word(&line);
    uint32_t value = number_of(lines_take_word(&line));
    pf_bytes name = lines_take_word(&line);
    lines_skip(&name, ".");
    note_constant(names, name, value);
}

static void read_merlin_line(zone_names *names, pf_bytes line) {
    pf_bytes name, operand;
    uint32_t value;
    if (merlin_listing_parse_constant(line, &name, &operand) &&
        merlin_operand_value(operand, (merlin_labels){0}, &value))
        note_constant(names, name, value);
}

/* A hunk executable has no constants, so the macro writes "PF_ZONE", the number and the name. */
static void read_hunks(zone_names *names, pf_bytes file) {
    while (file.size)
        if (!lines_skip(&file, "PF_ZONE"))
            lines_take(&file, 1);
        else if (file.size)
            note_constant(names, (pf_bytes){file.data + 1, file.size - 1}, *file.data);
}

void zones_read_file(zone_names *names, pf_bytes file) {
    elf image;
    if (elf_has_signature(file) && elf_open(&image, file, NULL))
        read_elf(names, &image);
    if (hunk_matches(file))
        read_hunks(names, file);
    void (*read_line)(zone_names *, pf_bytes) = ld65_debug_match(file)       ? read_ld65_line
                                                : merlin_listing_match(file) ? read_merlin_line
                                                : labels_match(file)         ? read_label_line
                                                                             : NULL;
    while (read_line && file.size)
        read_line(names, lines_take_line(&file));
}

/* A volume may hold several programs, so the one that is started goes first. */
static void read_volume(zone_names *names, const volume *files, const char *start) {
    file_id id = FILE_ROOT;
    if (start && file_tree_find(&files->tree, FILE_ROOT, start, &id) == FILE_OK)
        zones_read_file(names, volume_contents(files, id, FILE_DATA_FORK));
    for (id = FILE_ROOT + 1; id < files->tree.count; id++)
        zones_read_file(names, volume_contents(files, id, FILE_DATA_FORK));
}

const char *zones_name(pf_machine *machine, unsigned zone) {
    zone_names *names = &machine->zone_names;
    if (!names->is_read) {
        zones_read_file(names, machine->setup.symbol_file);
        zones_read_file(names, machine->setup.program.file.bytes);
        if (machine->files.original)
            read_volume(names, machine->files.original, machine->setup.start);
        names->is_read = true;
    }
    return zone < PF_MAX_ZONES && *names->of[zone] ? names->of[zone] : NULL;
}
