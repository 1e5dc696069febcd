/* Reading and writing the guest's address space. */
#include "methods/methods.h"

#include "base64.h"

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

static bool read_address(call *request, uint32_t *address) {
    const char *text = call_string(request, "address");
    *address = (uint32_t)call_integer(request, "address");
    if (!text)
        return true;
    const char *digits = hex_digits(text);
    unsigned long long value = digits ? strtoull(digits, NULL, 16) : 0;
    *address = (uint32_t)value;
    if (digits && value <= LAST_ADDRESS)
        return true;
    return rpc_fail(&request->error, RPC_INVALID_PARAMS,
                    "the parameter address must be an integer, or hexadecimal such as \"$DFF180\" "
                    "or \"0xdff180\", up to $%X, not %s",
                    LAST_ADDRESS, rpc_quote(text).text);
}

static bool return_data(call *request, const message *data) {
    return call_return(request, json_pack("{so}", "data", base64_encode(data->bytes, data->size)));
}

bool memory_read(call *request) {
    uint32_t address;
    if (!read_address(request, &address))
        return false;
    message *data = message_new((size_t)call_integer(request, "length"));
    data->size = data->capacity;
    pf_error cause;
    bool read = pf_machine_read(request->machine, address, data->bytes, data->size, &cause)
                    ? return_data(request, data)
                    : call_refuse(request, &cause);
    message_release(data);
    return read;
}

bool memory_write(call *request) {
    pf_event event = {.kind = PF_EVENT_POKE};
    if (!read_address(request, &event.poke.address))
        return false;
    message *data = base64_decode(call_param(request, "data"), "data", &request->error);
    if (!data)
        return false;
    event.poke.bytes = (pf_bytes){data->bytes, data->size};
    pf_error cause;
    bool written = pf_machine_apply(request->machine, &event, &cause)
                       ? return_data(request, data)
                       : call_refuse(request, &cause);
    message_release(data);
    return written;
}
