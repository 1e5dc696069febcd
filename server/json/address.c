#include "json/address.h"

#include "debug/sections.h"
#include "debug/source/expressions/expression.h"
#include "dwarf/debug_info.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_ADDRESS = 0xFFFFFF };

/* The digits after "$" or "0x", or NULL. */
static const char *hex_digits(const char *text) {
    const char *digits = "";
    if (text[0] == '$')
        digits = text + 1;
    else if (strncasecmp(text, "0x", 2) == 0)
        digits = text + 2;
    return *digits && digits[strspn(digits, "0123456789ABCDEFabcdef")] == '\0' ? digits : NULL;
}

bool address_is_symbol(const json_t *value) {
    return json_is_string(value) && !hex_digits(json_string_value(value));
}

static bool refuse(const char *param, const char *text, rpc_error *error) {
    return rpc_fail(error, RPC_INVALID_PARAMS,
                    "the parameter %s must be an integer, a symbol, or hexadecimal such as "
                    "\"$DFF180\" or \"0xdff180\", up to $%X, not %s",
                    param, LAST_ADDRESS, rpc_quote(text).text);
}

/* Decimal, or hexadecimal after "$" or "0x". */
static bool read_offset(const char *text, unsigned long long *offset) {
    text += strspn(text, " ");
    const char *digits = hex_digits(text);
    char *end;
    *offset = strtoull(digits ? digits : text, &end, digits ? 16 : 10);
    return (digits || isdigit((unsigned char)*text)) && !*end && *offset <= LAST_ADDRESS;
}

/* The offset is in bytes whatever the symbol's type, as it is in the names that places are given.
 */
static bool find_near_symbol(const pf_machine *machine, const char *text, uint32_t *address) {
    const char *sign = strrchr(text, '+') ? strrchr(text, '+') : strrchr(text, '-');
    unsigned long long offset;
    if (!sign || !read_offset(sign + 1, &offset))
        return false;
    char *name = strndup(text, strcspn(text, " ") < (size_t)(sign - text) ? strcspn(text, " ")
                                                                          : (size_t)(sign - text));
    bool is_found = name &&
                    strlen(name) + strspn(text + strlen(name), " ") == (size_t)(sign - text) &&
                    pf_machine_find_symbol(machine, name, address, NULL);
    free(name);
    *address += (uint32_t)(*sign == '+' ? offset : -offset);
    return is_found && *address <= LAST_ADDRESS;
}

/* The digits after the colon of "game.c:72", or NULL. */
static const char *line_digits(const char *text) {
    const char *colon = strrchr(text, ':');
    return colon && colon[1] && !colon[1 + strspn(colon + 1, "0123456789")] && !strchr(text, '?')
               ? colon + 1
               : NULL;
}

static bool find_line(pf_machine *machine, const char *text, source_starts *found,
                      debug_failure *failure) {
    const char *digits = line_digits(text);
    unsigned long line = strtoul(digits, NULL, 10);
    char *file = strndup(text, (size_t)(digits - 1 - text));
    bool is_found =
        file ? source_find_line(debug_info_of(machine), file,
                                line < UINT32_MAX ? (uint32_t)line : UINT32_MAX, found, failure)
             : debug_fail_for_memory(failure);
    free(file);
    return is_found;
}

bool address_read(const json_t *value, const char *param, pf_machine *machine, uint32_t *address,
                  rpc_error *error) {
    const char *text = json_string_value(value);
    *address = (uint32_t)json_integer_value(value);
    if (!text)
        return true;
    const char *digits = hex_digits(text);
    if (digits) {
        unsigned long long number = strtoull(digits, NULL, 16);
        *address = (uint32_t)number;
        return number <= LAST_ADDRESS || refuse(param, text, error);
    }
    if (pf_machine_find_symbol(machine, text, address, NULL) ||
        find_near_symbol(machine, text, address))
        return true;
    debug_failure failure;
    if (line_digits(text)) {
        source_starts found = {0};
        bool is_found = find_line(machine, text, &found, &failure);
        *address = found.addresses[0];
        return is_found || rpc_fail(error, RPC_INVALID_PARAMS, "the parameter %s is %s, but %s",
                                    param, rpc_quote(text).text, failure.error.message);
    }
    /* Bare digits could be meant in either base. */
    if (!text[strspn(text, "0123456789")] || (text[0] == '$' && !strpbrk(text, "+-*")))
        return pf_machine_find_symbol(machine, text, address, &failure.error) ||
               refuse(param, text, error) || rpc_append(error, ": %s", failure.error.message);
    return expression_locate(debug_info_of(machine), machine, text, address, &(uint32_t){0},
                             &failure) ||
           refuse(param, text, error) || rpc_append(error, ": %s", failure.error.message);
}

bool address_is_known(const json_t *value, pf_machine *machine) {
    return address_read(value, "", machine, &(uint32_t){0}, &(rpc_error){0});
}

pf_machine *address_look_ahead(const json_t *value, pf_machine *machine, int frames) {
    if (!frames || !address_is_symbol(value) || address_is_known(value, machine))
        return NULL;
    pf_machine *copy = pf_machine_clone(machine, NULL);
    for (size_t known = 0; copy && frames-- && !pf_machine_status(copy).halt_reason;) {
        pf_machine_run_frame(copy, 0);
        size_t count = pf_machine_status(copy).symbol_count;
        if (count != known && address_is_known(value, copy))
            return copy;
        known = count;
    }
    pf_machine_destroy(copy);
    return NULL;
}

int address_patience(pf_machine *machine) {
    enum { TO_BOOT_OR_UNPACK = 1500, FOR_THE_BUILT_IN_ROM = 150 };
    pf_status status = pf_machine_status(machine);
    bool has_files = status.drive.name || status.volume.name;
    if (pf_machine_frame(machine)->number > TO_BOOT_OR_UNPACK)
        return 0;
    if (has_files && source_awaits_code(debug_info_of(machine)))
        return TO_BOOT_OR_UNPACK;
    if (status.symbol_count)
        return 0;
    if (sections_have_symbol_file(machine) || (has_files && status.rom.data))
        return TO_BOOT_OR_UNPACK;
    return has_files ? FOR_THE_BUILT_IN_ROM : 0;
}
