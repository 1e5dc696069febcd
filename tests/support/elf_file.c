#include "support/elf_file.h"

#include <string.h>

enum { ELFCLASS32 = 1, ELFDATA2LSB = 1, ELFDATA2MSB = 2, EV_CURRENT = 1, EI_NIDENT = 16 };
enum { STB_GLOBAL = 1 << 4, PREAMBLE_BYTE = 0xEE };

/* The file is its header and then these, in this order. */
typedef struct {
    test_file contents, segments, sections;
} tables;

static uint32_t next_offset(const tables *file) {
    return ELF_HEADER_SIZE + (uint32_t)file->contents.size;
}

static void add_section(tables *file, elf_file_part part, uint32_t link) {
    TEST_FILE_LONGS(&file->sections, 0, part.type, part.flags, part.address, next_offset(file),
                    (uint32_t)part.bytes.size + part.zeros, link, 0, 1, 0);
    test_file_add(&file->contents, part.bytes);
}

static void add_part(tables *file, elf_file_part part, uint32_t segment_type) {
    uint32_t size = part.preamble + (uint32_t)part.bytes.size;
    uint32_t load_address = part.load_address ? part.load_address : part.address;
    if (part.flags & SHF_ALLOC)
        TEST_FILE_LONGS(&file->segments, segment_type, next_offset(file),
                        part.address - part.preamble, load_address - part.preamble, size,
                        size + part.zeros, 0, 1);
    test_file_fill(&file->contents, PREAMBLE_BYTE, part.preamble);
    add_section(file, part, 0);
}

static void add_symbols(tables *file, elf_file_plan plan) {
    test_file entries = {.little_endian = plan.little_endian};
    test_file names = {0};
    test_file_fill(&entries, 0, ELF_SYMBOL_SIZE);
    test_file_fill(&names, 0, 1);
    for (size_t i = 0; i < plan.symbol_count; i++) {
        elf_file_symbol entry = plan.symbols[i];
        TEST_FILE_LONGS(&entries, (uint32_t)names.size, entry.value, 0);
        test_file_add(&entries, (pf_bytes){TEST_LIST(uint8_t, STB_GLOBAL | entry.type, 0)});
        TEST_FILE_WORDS(&entries, entry.section);
        test_file_add(&names, (pf_bytes){(const uint8_t *)entry.name, strlen(entry.name) + 1});
    }
    add_section(file, (elf_file_part){.type = SHT_STRTAB, .bytes = test_file_bytes(names)}, 0);
    add_section(file, (elf_file_part){.type = SHT_SYMTAB, .bytes = test_file_bytes(entries)},
                (uint32_t)plan.part_count + 1);
    test_file_free(&entries);
    test_file_free(&names);
}

static test_file header_of(elf_file_plan plan, const tables *file) {
    test_file header = {.little_endian = plan.little_endian};
    uint8_t order = plan.little_endian ? ELFDATA2LSB : ELFDATA2MSB;
    const uint8_t identity[EI_NIDENT] = {0x7F, 'E', 'L', 'F', ELFCLASS32, order, EV_CURRENT};
    test_file_add(&header, (pf_bytes){identity, sizeof identity});
    TEST_FILE_WORDS(&header, plan.type ? plan.type : ET_EXEC, plan.cpu ? plan.cpu : EM_68K);
    TEST_FILE_LONGS(&header, EV_CURRENT, plan.entry, next_offset(file),
                    next_offset(file) + (uint32_t)file->segments.size, 0);
    TEST_FILE_WORDS(&header, ELF_HEADER_SIZE, ELF_SEGMENT_SIZE,
                    (uint16_t)(file->segments.size / ELF_SEGMENT_SIZE), ELF_SECTION_SIZE,
                    (uint16_t)(file->sections.size / ELF_SECTION_SIZE), 0);
    return header;
}

static void move_to(test_file *whole, test_file *part) {
    test_file_add(whole, test_file_bytes(*part));
    test_file_free(part);
}

test_file elf_file_of(elf_file_plan plan) {
    test_file empty = {.little_endian = plan.little_endian};
    tables file = {empty, empty, empty};
    test_file_fill(&file.sections, 0, ELF_SECTION_SIZE);
    for (size_t i = 0; i < plan.part_count; i++)
        add_part(&file, plan.parts[i], plan.segment_type ? plan.segment_type : PT_LOAD);
    if (plan.symbol_count)
        add_symbols(&file, plan);
    test_file whole = header_of(plan, &file);
    move_to(&whole, &file.contents);
    move_to(&whole, &file.segments);
    move_to(&whole, &file.sections);
    return whole;
}
