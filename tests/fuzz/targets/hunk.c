/* The Amiga's executables: hunk files, and ELF files linked to an address. */
#include "fuzz/target.h"
#include "support/amiga_files.h"
#include "support/elf_file.h"

#include <elf.h>

void fuzz_one(pf_bytes input) {
    fuzz_machine((pf_config){.model = "a500", .program = {"input", input}});
}

void fuzz_seeds(void (*add)(pf_bytes seed)) {
    static const uint8_t code[] = {0x70, 0x00, 0x4E, 0x75};
    fuzz_add_file(add, hunk_file_of((pf_bytes){code, sizeof code}));

    test_file file = {0};
    HUNK_FILE_HEADER(&file, 2, 1 | HUNKF_CHIP, 4);
    TEST_FILE_LONGS(&file, HUNK_CODE, 2, 0x4E754E71, 0, HUNK_RELOC32, 1, 1, 4, 0, HUNK_SYMBOL);
    hunk_file_symbol(&file, "start", 0);
    TEST_FILE_LONGS(&file, 0, HUNK_DEBUG, 1, 0, HUNK_END, HUNK_DATA, 1, 0, HUNK_RELOC32SHORT);
    TEST_FILE_WORDS(&file, 1, 2, 0, 0);
    TEST_FILE_LONGS(&file, HUNK_END, HUNK_BSS, 4, HUNK_END);
    fuzz_add_file(add, file);

    const elf_file_part part = {SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, 0x20000,
                                .bytes = {code, sizeof code}, .zeros = 8};
    const elf_file_symbol symbol = {"start", 0x20000, STT_FUNC, 1};
    fuzz_add_file(add, elf_file_of((elf_file_plan){.entry = 0x20000,
                                                   .parts = &part,
                                                   .part_count = 1,
                                                   .symbols = &symbol,
                                                   .symbol_count = 1}));
}
