/* ciaa.resource and ciab.resource, which share out each CIA's interrupts. */
#include "guest/amiga/system/system.h"

enum { SERVER_PRIORITY = 120 };

static void reset_chip(volatile cia_register *chip) {
    chip[ICR].value = CIAICRF_ALL;
    chip[CRA].value = 0;
    chip[CRB].value = 0;
    (void)chip[ICR].value;
    chip[TODHI].value = 0;
    chip[TODMID].value = 0;
    chip[TODLO].value = 0; /* starts the counter */
}

void cia_reset(void) {
    reset_chip(ciaa);
    reset_chip(ciab);
    ciab[PRA].value = CIAF_COMDTR | CIAF_COMRTS;
    ciab[DDRA].value = CIAF_COMDTR | CIAF_COMRTS;
    ciab[PRB].value = UINT8_MAX;
    ciab[DDRB].value = UINT8_MAX;
    custom.potgo = POTGOF_ALL_HIGH;
}

/* Reading ICR clears it, so what nobody takes now is kept. */
static void collect(cia_resource *cia) {
    cia->pending |= cia->chip[ICR].value & CIAICRF_ALL;
}

static void serve(cia_resource *cia, uint16_t request) {
    collect(cia);
    for (uint8_t bit = 0, due = cia->pending & cia->enabled; due; bit++, due >>= 1) {
        const interrupt *handler = cia->handlers[bit];
        if (!(due & 1))
            continue;
        cia->pending &= ~(1 << bit);
        if (!handler)
            continue;
        registers values = {.d1 = request,
                            .a0 = (const void *)&custom,
                            .a1 = handler->data,
                            .a5 = handler->code,
                            .a6 = sys};
        processor_call(handler->code, &values);
    }
}

static void serve_a(void) {
    serve(sys->cia_a, 1 << INTB_PORTS);
}

static void serve_b(void) {
    serve(sys->cia_b, 1 << INTB_EXTER);
}

static cia_resource *create(const module *source, volatile cia_register *chip, uint8_t number,
                            void (*server)(void)) {
    cia_resource *cia = library_create(source, sizeof(*cia));
    cia->chip = chip;
    interrupts_wrap(&cia->server, server, SERVER_PRIORITY);
    interrupts_add_server(number, &cia->server);
    return cia;
}

void cia_init(void) {
    sys->cia_a = create(&ciaa_module, ciaa, INTB_PORTS, serve_a);
    sys->cia_b = create(&ciab_module, ciab, INTB_EXTER, serve_b);
}

/* Sets or clears bits as a write to ICR does, and returns the old ones. */
static uint8_t change(cia_resource *cia, uint8_t *bits, uint8_t mask) {
    uint8_t old = *bits;
    *bits = (mask & CIAICRF_SETCLR ? old | mask : old & ~mask) & CIAICRF_ALL;
    if (cia->pending & cia->enabled)
        custom.intreq = SETCLR | 1 << (cia->chip == ciaa ? INTB_PORTS : INTB_EXTER);
    return old;
}

uint32_t cia_able(cia_resource *cia, uint8_t mask) {
    exec_disable();
    cia->chip[ICR].value = mask;
    uint8_t old = change(cia, &cia->enabled, mask);
    exec_enable();
    return old;
}

uint32_t cia_set(cia_resource *cia, uint8_t mask) {
    exec_disable();
    collect(cia);
    uint8_t old = change(cia, &cia->pending, mask);
    exec_enable();
    return old;
}

interrupt *cia_add_vector(cia_resource *cia, uint8_t bit, interrupt *handler) {
    if (bit >= CIAICR_SOURCES)
        return handler;
    if (cia->handlers[bit])
        return cia->handlers[bit];
    cia->handlers[bit] = handler;
    cia_able(cia, CIAICRF_SETCLR | 1 << bit);
    return NULL;
}

void cia_remove_vector(cia_resource *cia, uint8_t bit) {
    if (bit >= CIAICR_SOURCES)
        return;
    cia_able(cia, 1 << bit);
    cia->handlers[bit] = NULL;
}
