/* Libraries, devices and resources: making them from the ROM's modules, and finding them. */
#include "guest/amiga/system/system.h"

enum { JMP_ABSOLUTE = 0x4EF9 };

/* Start-up code asks for version 39 to learn whether there is AGA, and must hear the truth. */
enum { AGA_VERSION = 39, NEWEST_AGA_VERSION = 40 };

/* Programs read IntuitionBase's public fields, which say that there is no screen or window. */
enum { PLAIN_BASE_BYTES = 80 };

const module *const library_modules[] = {
    &exec_module,  &expansion_module, &potgo_module,     &ciaa_module,  &ciab_module,
    &misc_module,  &graphics_module,  &keyboard_module,  &timer_module, &audio_module,
    &input_module, &trackdisk_module, &intuition_module, &dos_module,   NULL};

static list *list_of(uint8_t type) {
    if (type == NT_LIBRARY)
        return &sys->exec.lib_list;
    return type == NT_DEVICE ? &sys->exec.device_list : &sys->exec.resource_list;
}

uint32_t library_table_size(const module *source) {
    return (source->vector_count * sizeof(library_vector) + 3) & ~3U;
}

void library_install(const module *source, library *base, uint16_t size) {
    library_vector *vector = (library_vector *)base;
    for (uint16_t i = 0; i < source->vector_count; i++) {
        (--vector)->opcode = JMP_ABSOLUTE;
        vector->target = source->vectors[i];
    }
    *base = (library){.node = {.type = source->type, .name = source->name},
                      .neg_size = library_table_size(source),
                      .pos_size = size,
                      .version = start_has_68020() ? AGA_VERSION : SYSTEM_VERSION,
                      .revision = SYSTEM_REVISION,
                      .id_string = source->id_string};
    list_add_tail(list_of(source->type), &base->node);
}

void *library_create(const module *source, uint16_t size) {
    uint32_t table_size = library_table_size(source);
    library *base = (library *)((uint8_t *)memory_need(table_size + size, 0) + table_size);
    library_install(source, base, size);
    return base;
}

const module *library_find_resident(const char *name) {
    const module *const *source = library_modules;
    while (*source && !text_equal((*source)->name, name))
        source++;
    return *source;
}

library *library_find(uint8_t type, const char *name) {
    library *base = (library *)list_find(list_of(type), name);
    if (base)
        return base;
    const module *source = library_find_resident(name);
    if (source && source->type == type)
        return library_create(source, PLAIN_BASE_BYTES);
    report_refusal(TRY_AROS, "%.40s, which the boot ROM lacks", name);
    return NULL;
}

library *library_open(const char *name, uint32_t version) {
    library *base = library_find(NT_LIBRARY, name);
    if (!base)
        return NULL;
    /* Kickstart compares words, and programs leave rubbish in the other half. */
    int16_t wanted = (int16_t)version;
    int newest = start_has_68020() ? NEWEST_AGA_VERSION : AGA_VERSION - 1;
    if (wanted > newest && wanted > base->version && !text_equal(name, dos_module.name)) {
        report_refusal(TRY_AROS, "version %ld of %.40s%s", (int32_t)wanted, name,
                       wanted <= NEWEST_AGA_VERSION ? ", which the model a1200 has" : "");
        return NULL;
    }
    registers values = {.d0 = version, .a6 = base};
    return (library *)processor_call(library_vector_at(base, LIB_OPEN), &values);
}

library *library_open_any(const char *name) {
    return library_open(name, 0);
}

void library_close(library *base) {
    if (list_has(&sys->exec.lib_list, (node *)base))
        processor_call(library_vector_at(base, LIB_CLOSE), &(registers){.a6 = base});
}

library *library_count_open(library *base) {
    base->open_count++;
    return base;
}

uint32_t library_count_close(library *base) {
    base->open_count--;
    return 0;
}

void library_add(library *base) {
    list_enqueue(&sys->exec.lib_list, &base->node);
}

library *library_open_resource(const char *name) {
    return library_find(NT_RESOURCE, name);
}

const void *library_set_function(library *base, int16_t offset, const void *code) {
    library_vector *vector = (library_vector *)((uint8_t *)base + offset);
    const void *old = vector->target;
    vector->target = code;
    return old;
}
