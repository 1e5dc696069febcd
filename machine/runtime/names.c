/* A machine's symbols, registers and instructions, by name. */
#include "base/error.h"
#include "board/inspector.h"
#include "runtime/catalog.h"
#include "runtime/machine.h"

/* ---- Symbols ---- */

pf_symbol pf_machine_symbol_at(const pf_machine *machine, size_t index) {
    return symbols_at(&machine->symbols, index);
}

static bool is_rom_code(const pf_machine *machine, uint32_t address) {
    const inspector *hooks = machine->model->inspector;
    return hooks && hooks->is_rom_code ? hooks->is_rom_code(machine->board, address)
                                       : !machine->model->is_ram(machine->board, address);
}

pf_symbol pf_machine_symbol_before(const pf_machine *machine, uint32_t address) {
    pf_symbol own = symbols_before(&machine->symbols, address);
    pf_symbol routine = symbols_before(&machine->rom_routines, address);
    bool in_rom = routine.name && routine.address > own.address && is_rom_code(machine, address);
    return in_rom ? routine : own;
}

bool pf_machine_find_symbol(const pf_machine *machine, const char *name, uint32_t *address,
                            pf_error *error) {
    return symbols_find(&machine->symbols, name, address, error) ||
           (name[0] == '_' && symbols_find(&machine->rom_routines, name, address, NULL));
}

/* ---- Registers ---- */

static const register_row *rows_of(const pf_machine *machine) {
    pf_chipset chips = machine->setup.chipset;
    bool has_ecs = chips.agnus == PF_CHIP_ECS || chips.denise == PF_CHIP_ECS;
    return has_ecs ? machine->model->ecs_register_rows : machine->model->register_rows;
}

pf_name pf_machine_name_register(const pf_machine *machine, uint32_t address) {
    return registers_name_at(rows_of(machine), address);
}

bool pf_machine_find_register(const pf_machine *machine, const char *name, uint32_t *address) {
    return registers_find(rows_of(machine), name, address);
}

const pf_model *pf_model_with_register(const char *name) {
    for (const catalog_entry *entry = catalog_models; entry->model; entry++)
        if (registers_find(entry->model->register_rows, name, &(uint32_t){0}))
            return &entry->model->info;
    return NULL;
}

/* A model leaves the chips' out of a list that has no rows. */
static size_t list_registers(pf_machine *machine, const register_row *rows,
                             pf_register *registers) {
    register_list list = {rows, registers, 0, "cpu"};
    if (machine->model->list_registers)
        machine->model->list_registers(machine->board, &list);
    for (size_t i = 0; machine_crash(machine) && i < machine->crash.value_count; i++)
        registers[i].value = machine->crash.values[i];
    return list.count;
}

size_t pf_machine_registers(pf_machine *machine, pf_register *registers) {
    return list_registers(machine, rows_of(machine), registers);
}

size_t machine_cpu_registers(pf_machine *machine, pf_register *registers) {
    return list_registers(machine, NULL, registers);
}

/* ---- Instructions ---- */

unsigned pf_machine_mode(const pf_machine *machine) {
    if (machine_crash(machine))
        return machine->crash.mode;
    return machine->model->mode ? machine->model->mode(machine->board) : 0;
}

bool pf_machine_disassemble(pf_machine *machine, pf_code code, uint32_t address, unsigned mode,
                            pf_instruction *instruction, pf_error *error) {
    return pf_machine_disassemble_bytes(machine, code, address, mode, (pf_bytes){0}, instruction,
                                        error);
}

bool pf_machine_disassemble_bytes(pf_machine *machine, pf_code code, uint32_t address,
                                  unsigned mode, pf_bytes bytes, pf_instruction *instruction,
                                  pf_error *error) {
    const model *type = machine->model;
    if (code > PF_CODE_COPPER || !type->disassemble[code])
        return error_set(error, "the model %s has no such processor", type->info.name);
    *instruction = (pf_instruction){.next_mode = mode};
    listing source = {
        .board = machine->board,
        .peek = type->peek,
        .registers = rows_of(machine),
        .symbols = &machine->symbols,
        .address = address,
        .mode = mode,
        .given = bytes,
        .out = instruction,
    };
    type->disassemble[code](machine->board, &source);
    return true;
}
