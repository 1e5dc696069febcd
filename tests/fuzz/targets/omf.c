/* The IIgs's load files. */
#include "fuzz/target.h"
#include "unit/iigs/files.h"

void fuzz_one(pf_bytes input) {
    fuzz_machine((pf_config){.model = "iigs", .program = {"input", input}});
}

void fuzz_seeds(void (*add_seed)(pf_bytes seed)) {
    static const uint8_t rtl[] = {0x6B};
    add_seed(relocating_program());
    begin_file();
    add_segment((segment){.name = "main", .version_1 = true, .bytes = {rtl, sizeof rtl}});
    add_segment((segment){.name = "stack", .version_1 = true, .kind = STACK_KIND, .reserved = 256});
    add_seed(whole_file());
}
