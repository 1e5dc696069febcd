/* Interrupt handlers, chains of servers, and software interrupts. processor.s calls them. */
#include "guest/amiga/system/system.h"

static void run_soft_interrupts(void) {
    custom.intreq = INTF_SOFT;
    for (;;) {
        exec_disable();
        interrupt *soft = (interrupt *)list_remove_head(&sys->exec.soft_ints);
        if (soft)
            soft->node.type = NT_INTERRUPT;
        exec_enable();
        if (!soft)
            return;
        registers values = {
            .a0 = (const void *)&custom, .a1 = soft->data, .a5 = soft->code, .a6 = sys};
        processor_call(soft->code, &values);
    }
}

void interrupts_init(void) {
    static const uint8_t chained[SERVER_CHAINS] = {INTB_PORTS, INTB_COPER, INTB_VERTB, INTB_EXTER,
                                                   INTB_NMI};
    for (uint16_t i = 0; i < SERVER_CHAINS; i++) {
        server_chain *chain = &sys->chains[i];
        list_init(&chain->servers);
        chain->mask = 1 << chained[i] & ALL_BITS;
        sys->exec.int_vects[chained[i]] = (int_vector){chain, processor_run_servers, NULL};
    }
    sys->exec.int_vects[INTB_SOFT] =
        (int_vector){run_soft_interrupts, processor_run_function, NULL};
    custom.intena = SETCLR | INTF_SOFT;

    cpu_vectors[PRIVILEGE_VECTOR] = processor_privilege_violation;
    for (uint16_t i = 0; i < INTERRUPT_LEVELS; i++)
        cpu_vectors[LEVEL1_VECTOR + i] = processor_levels[i];
}

interrupt *interrupts_set_vector(uint8_t number, interrupt *handler) {
    int_vector *vector = &sys->exec.int_vects[number % INTERRUPTS];
    exec_disable();
    interrupt *old = vector->node;
    *vector = handler ? (int_vector){handler->data, handler->code, handler} : (int_vector){0};
    exec_enable();
    return old;
}

static server_chain *chain_of(uint8_t number) {
    const int_vector *vector = &sys->exec.int_vects[number % INTERRUPTS];
    if (vector->code != processor_run_servers)
        report_stop("Interrupt %lu has no chain of servers: it takes SetIntVector, not "
                    "AddIntServer",
                    (uint32_t)number);
    return vector->data;
}

void interrupts_add_server(uint8_t number, interrupt *server) {
    server_chain *chain = chain_of(number);
    exec_disable();
    list_enqueue(&chain->servers, &server->node);
    custom.intena = SETCLR | chain->mask;
    exec_enable();
}

void interrupts_remove_server(uint8_t number, interrupt *server) {
    server_chain *chain = chain_of(number);
    exec_disable();
    list_remove(&server->node);
    if (list_is_empty(&chain->servers))
        custom.intena = chain->mask;
    exec_enable();
}

void interrupts_cause(interrupt *soft) {
    exec_disable();
    if (soft->node.type != NT_SOFTINT) {
        soft->node.type = NT_SOFTINT;
        list_enqueue(&sys->exec.soft_ints, &soft->node);
        custom.intreq = SETCLR | INTF_SOFT;
    }
    exec_enable();
}

void interrupts_wrap(interrupt *handler, void (*function)(void), int8_t pri) {
    *handler = (interrupt){{.type = NT_INTERRUPT, .pri = pri}, function, processor_run_function};
}

bool interrupts_are_ours(uint8_t level) {
    return cpu_vectors[LEVEL1_VECTOR + level - 1] == processor_levels[level - 1];
}

static bool is_programs(const interrupt *handler) {
    return handler && !system_is_in_rom(handler->code);
}

bool interrupts_reach_program(void) {
    for (uint8_t level = 1; level <= INTERRUPT_LEVELS; level++)
        if (!interrupts_are_ours(level))
            return true;
    for (uint16_t i = 0; i < INTERRUPTS; i++)
        if (is_programs(sys->exec.int_vects[i].node))
            return true;
    for (uint16_t i = 0; i < SERVER_CHAINS; i++)
        LIST_FOREACH (server, &sys->chains[i].servers)
            if (is_programs((const interrupt *)server))
                return true;
    for (uint16_t i = 0; i < CIAICR_SOURCES; i++)
        if (is_programs(sys->cia_a->handlers[i]) || is_programs(sys->cia_b->handlers[i]))
            return true;
    return false;
}
