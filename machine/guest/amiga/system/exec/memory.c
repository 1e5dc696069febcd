/* Free memory, as chunks in the order of their addresses under a header for each kind of RAM. */
#include "guest/amiga/system/system.h"

enum { BLOCK_MASK = 7, KIND_MASK = MEMF_CHIP | MEMF_FAST };

static uintptr_t round_up(uintptr_t size) {
    return (size + BLOCK_MASK) & ~(uintptr_t)BLOCK_MASK;
}

static uintptr_t end_of(const mem_chunk *chunk) {
    return (uintptr_t)chunk + chunk->bytes;
}

/* A program that loads to a fixed address may have overwritten a chunk. */
static mem_chunk *checked(const mem_header *header, mem_chunk *const *link) {
    mem_chunk *chunk = *link;
    if (chunk && ((uintptr_t)chunk & 1 || chunk->bytes > header->free ||
                  (chunk->next && chunk->next <= chunk)))
        report_stop("The list of free memory is corrupt at $%06lx: the program wrote to memory "
                    "that it had not allocated",
                    chunk);
    return chunk;
}

/* Takes a part out of the chunk that `link` points at. */
static void *carve(mem_header *header, mem_chunk **link, uintptr_t start, uint32_t size) {
    mem_chunk *chunk = *link, *next = chunk->next;
    uint32_t after = end_of(chunk) - (start + size);
    if (after) {
        mem_chunk *rest = (mem_chunk *)(start + size);
        *rest = (mem_chunk){next, after};
        next = rest;
    }
    if (start == (uintptr_t)chunk)
        *link = next;
    else
        *chunk = (mem_chunk){next, start - (uintptr_t)chunk};
    header->free -= size;
    return (void *)start;
}

static void *take(mem_header *header, uint32_t size, bool from_top) {
    if (!size || size > header->free)
        return NULL;
    size = round_up(size);
    mem_chunk **fit = NULL;
    for (mem_chunk **link = &header->first; checked(header, link); link = &(*link)->next) {
        if ((*link)->bytes < size)
            continue;
        if (!from_top)
            return carve(header, link, (uintptr_t)*link, size);
        fit = link;
    }
    return fit ? carve(header, fit, end_of(*fit) - size, size) : NULL;
}

void *memory_allocate(mem_header *header, uint32_t size) {
    return take(header, size, false);
}

void memory_deallocate(mem_header *header, uintptr_t address, uint32_t size) {
    if (!size)
        return;
    size = round_up(size + (address & BLOCK_MASK));
    address &= ~(uintptr_t)BLOCK_MASK;
    mem_chunk *before = NULL, **link = &header->first;
    for (; checked(header, link) && (uintptr_t)*link < address; link = &before->next)
        before = *link;
    mem_chunk *after = *link, *chunk = (mem_chunk *)address;
    if ((before && end_of(before) > address) || (after && address + size > (uintptr_t)after))
        report_stop("exec.library's FreeMem was given %lu bytes at $%06lx, of which some are free "
                    "already",
                    size, address);

    header->free += size;
    if (before && end_of(before) == address) {
        chunk = before;
        chunk->bytes += size;
    } else {
        *chunk = (mem_chunk){after, size};
        *link = chunk;
    }
    if (after && end_of(chunk) == (uintptr_t)after)
        *chunk = (mem_chunk){after->next, chunk->bytes + after->bytes};
}

static mem_header *header_at(uintptr_t address) {
    LIST_FOREACH (item, &sys->exec.mem_list) {
        mem_header *header = (mem_header *)item;
        if (address >= header->lower && address < header->upper)
            return header;
    }
    return NULL;
}

void memory_free(void *block, uint32_t size) {
    mem_header *header = header_at((uintptr_t)block);
    if (header)
        memory_deallocate(header, (uintptr_t)block, size);
}

static const list *all_headers(void) {
    memory_free((void *)sys->unlisted.start, sys->unlisted.end - sys->unlisted.start);
    sys->unlisted = (span){0, 0};
    return &sys->exec.mem_list;
}

static bool suits(const node *header, uint32_t requirements) {
    return !(requirements & KIND_MASK & ~((const mem_header *)header)->attributes);
}

void *memory_alloc(uint32_t size, uint32_t requirements) {
    LIST_FOREACH (item, all_headers()) {
        if (!suits(item, requirements))
            continue;
        void *block = take((mem_header *)item, size, requirements & MEMF_REVERSE);
        if (block)
            return requirements & MEMF_CLEAR ? memset(block, 0, size) : block;
    }
    if (size && !(requirements & MEMF_FAST))
        report_shortage(size, requirements & MEMF_CHIP);
    return NULL;
}

void *memory_need(uint32_t size, uint32_t requirements) {
    void *block = memory_alloc(size, requirements | MEMF_CLEAR);
    if (!block)
        report_stop("The program leaves the boot ROM too little memory");
    return block;
}

void *memory_alloc_abs(uint32_t size, uintptr_t address) {
    all_headers();
    mem_header *header = header_at(address);
    if (!header || !size || size > header->free)
        return NULL;
    size = round_up(size + (address & BLOCK_MASK));
    address &= ~(uintptr_t)BLOCK_MASK;
    for (mem_chunk **link = &header->first; checked(header, link); link = &(*link)->next)
        if ((uintptr_t)*link <= address && address + size <= end_of(*link))
            return carve(header, link, address, size);
    return NULL;
}

mem_chunk *memory_largest(const mem_header *header) {
    mem_chunk *largest = header->first;
    for (mem_chunk *const *link = &header->first; checked(header, link); link = &(*link)->next)
        if ((*link)->bytes > largest->bytes)
            largest = *link;
    return largest;
}

uint32_t memory_available(uint32_t requirements) {
    uint32_t bytes = 0;
    LIST_FOREACH (item, all_headers()) {
        const mem_header *header = (const mem_header *)item;
        if (!suits(item, requirements))
            continue;
        if (requirements & MEMF_LARGEST) {
            const mem_chunk *largest = memory_largest(header);
            if (largest && largest->bytes > bytes)
                bytes = largest->bytes;
        } else {
            bytes += requirements & MEMF_TOTAL ? header->upper - header->lower : header->free;
        }
    }
    return bytes;
}

uint32_t memory_type(uintptr_t address) {
    const mem_header *header = header_at(address);
    return header ? header->attributes : 0;
}

void memory_add_list(uint32_t size, uint16_t attributes, int8_t pri, mem_header *header,
                     const char *name) {
    *header = (mem_header){.node = {.type = NT_MEMORY, .pri = pri, .name = name},
                           .attributes = attributes,
                           .lower = round_up((uintptr_t)(header + 1)),
                           .upper = ((uintptr_t)header + size) & ~(uintptr_t)BLOCK_MASK};
    memory_deallocate(header, header->lower, header->upper - header->lower);
    list_enqueue(&sys->exec.mem_list, &header->node);
}

void memory_copy(const void *from, void *to, uint32_t size) {
    memcpy(to, from, size);
}
