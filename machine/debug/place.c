#include "debug/place.h"

#include "base/hash.h"
#include "base/lines.h"
#include "debug/hooks.h"

#include <string.h>
#include <strings.h>

/* Code further than this beyond a symbol is taken to be someone else's. */
enum { SYMBOL_REACH = 0x2000 };

pf_symbol place_symbol(const pf_machine *machine, uint32_t address) {
    pf_symbol found = pf_machine_symbol_before(machine, address);
    return address - found.address < SYMBOL_REACH ? found : (pf_symbol){0};
}

awaited_code place_await(pf_machine *later, uint32_t address) {
    const char *name = place_symbol(later, address).name;
    awaited_code code = {.is_set = true, .symbol = name ? hash_checksum(lines_of(name)) : 0};
    pf_machine_read(later, address, code.bytes, sizeof code.bytes, NULL);
    return code;
}

bool place_has_code(pf_machine *machine, uint32_t address, const awaited_code *awaited) {
    if (!awaited->is_set)
        return true;
    awaited_code present = place_await(machine, address);
    return (present.symbol && present.symbol == awaited->symbol) ||
           memcmp(present.bytes, awaited->bytes, sizeof present.bytes) == 0;
}

const char *place_code_name(pf_code code) {
    return inspector_code_name(code);
}

pf_code place_find_code(const char *name) {
    for (unsigned code = 0; code < CODE_KINDS; code++)
        if (strcmp(inspector_code_name(code), name) == 0)
            return code;
    return PF_CODE_CPU;
}

uint32_t place_listing_start(const pf_machine *machine, pf_code code) {
    const inspector *hooks = hooks_of(machine);
    return code != PF_CODE_CPU && hooks->coprocessor_start
               ? hooks->coprocessor_start(machine->board)
               : machine_pc(machine);
}

bool place_ends_listing(pf_code code, const pf_instruction *instruction) {
    return code != PF_CODE_CPU && instruction->flow == PF_FLOW_RETURN;
}

bool place_find_register(pf_machine *machine, const char *name, uint32_t *address, uint32_t *size) {
    *size = 1;
    if (pf_machine_find_register(machine, name, address))
        return true;
    pf_register all[PF_MAX_REGISTERS];
    for (size_t i = 0, count = pf_machine_registers(machine, all); i < count; i++) {
        if (all[i].address && strcasecmp(all[i].name.text, name) == 0) {
            *address = all[i].address;
            *size = all[i].size;
            return true;
        }
    }
    return false;
}

raster place_raster(const pf_machine *machine) {
    pf_status status = pf_machine_status(machine);
    return (raster){
        .number = pf_machine_frame(machine)->number + 1,
        .start = status.frame_start,
        .first_line = (int)status.model->bus_map.y,
        .row_ticks = {status.beam.row_ticks[0], status.beam.row_ticks[1]},
    };
}
