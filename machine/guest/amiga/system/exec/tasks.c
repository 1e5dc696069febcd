/* The one task, with its signals and semaphores. */
#include "guest/amiga/system/system.h"

enum { ANY = -1, NONE_FREE = -1, SIGNALS = 32, TRAPS = 16, NOT_NESTED = -1 };

static task *this_task(void) {
    return &sys->process.task;
}

task *task_find(const char *name) {
    return !name || text_equal(name, this_task()->node.name) ? this_task() : NULL;
}

int32_t task_set_priority(task *subject, int8_t pri) {
    if (!subject)
        return 0;
    int8_t old = subject->node.pri;
    subject->node.pri = pri;
    return old;
}

static int32_t free_bit(uint32_t taken, int8_t wanted, int8_t count) {
    for (int8_t bit = count - 1; bit >= 0; bit--)
        if ((wanted == ANY || wanted == bit) && !(taken >> bit & 1))
            return bit;
    return NONE_FREE;
}

int32_t task_alloc_trap(int8_t number) {
    int32_t bit = free_bit(this_task()->trap_alloc, number, TRAPS);
    if (bit != NONE_FREE)
        this_task()->trap_alloc |= 1U << bit;
    return bit;
}

void task_free_trap(uint8_t number) {
    this_task()->trap_alloc &= ~(1U << number);
}

void task_sleep(const volatile uint32_t *bits, uint32_t mask) {
    int8_t nesting = sys->exec.id_nest_count;
    sys->exec.id_nest_count = NOT_NESTED;
    processor_sleep(bits, mask);
    if (nesting > NOT_NESTED)
        custom.intena = INTF_INTEN;
    sys->exec.id_nest_count = nesting;
}

int32_t signal_alloc(int8_t number) {
    int32_t bit = free_bit(this_task()->sig_alloc, number, SIGNALS);
    if (bit != NONE_FREE) {
        this_task()->sig_alloc |= 1U << bit;
        signal_set(0, 1U << bit);
    }
    return bit;
}

void signal_free(int8_t number) {
    if (number != NONE_FREE)
        this_task()->sig_alloc &= ~(1U << number);
}

uint32_t signal_set(uint32_t signals, uint32_t mask) {
    exec_disable();
    uint32_t old = this_task()->sig_recvd;
    this_task()->sig_recvd = (old & ~mask) | (signals & mask);
    exec_enable();
    return old;
}

void signal_send(task *subject, uint32_t signals) {
    if (subject == this_task())
        signal_set(signals, signals);
}

static bool may_be_signalled(uint32_t signals) {
    if (!(custom.intenar & ~INTF_INTEN))
        return false;
    if (!list_is_empty(&sys->timer.requests))
        return custom.intenar & INTF_VERTB;
    return signals & SIGBREAKF_CTRL_C || !list_is_empty(&sys->input.handlers) ||
           !list_is_empty(&sys->input.key_readers) || !list_is_empty(&sys->exec.soft_ints) ||
           interrupts_reach_program();
}

uint32_t signal_wait_in(const char *call, uint32_t signals) {
    exec_disable();
    while (!(this_task()->sig_recvd & signals)) {
        if (!may_be_signalled(signals))
            report_stop("exec.library's %s would never return: nothing can send the signals "
                        "$%08lx, as the boot ROM has no other tasks. " TRY_AROS,
                        call, signals);
        task_sleep(&this_task()->sig_recvd, signals);
    }
    signals &= signal_set(0, signals);
    exec_enable();
    return signals;
}

uint32_t signal_wait(uint32_t signals) {
    return signal_wait_in("Wait", signals);
}

void semaphore_init(semaphore *subject) {
    list_init((list *)subject->wait_queue);
    subject->node.type = NT_SIGNALSEM;
    subject->nest_count = 0;
    subject->owner = NULL;
    subject->queue_count = NOT_NESTED;
}

uint32_t semaphore_obtain(semaphore *subject) {
    subject->owner = this_task();
    subject->nest_count++;
    subject->queue_count++;
    return true;
}

void semaphore_release(semaphore *subject) {
    subject->queue_count--;
    if (--subject->nest_count == 0)
        subject->owner = NULL;
}

void semaphore_add(semaphore *subject) {
    semaphore_init(subject);
    list_enqueue(&sys->exec.semaphore_list, &subject->node);
}

node *semaphore_find(const char *name) {
    return list_find(&sys->exec.semaphore_list, name);
}
