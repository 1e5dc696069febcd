#include "iigs/core/trace.h"

enum { IO_PAGE = 0xC000 };

bool iigs_trace_step(iigs *gs) {
    probe *to = gs->setup.probe;
    if (probe_ends_run(to))
        return false;
    if (w65816_is_stopped(&gs->cpu) || w65816_is_waiting(&gs->cpu))
        return true;
    pf_trace_kind kind = gs->cpu.attention ? PF_TRACE_EXCEPTION : PF_TRACE_INSTRUCTION;
    pf_trace event = probe_event(kind, iigs_time(gs), 0);
    event.address = to->pc = iigs_pc(gs);
    probe_report(to, event);
    return !probe_ends_run(to);
}

static void report_cycle(iigs *gs, pf_trace event) {
    const iigs_access *access = &gs->access;
    bool moves = access->pins & (W65816_VDA | W65816_VPA);
    event.size = moves;
    event.write = access->write;
    event.channel = !moves ? "internal" : access->pins & W65816_VPA ? "program" : "data";
    event.address = access->address;
    event.value = access->value;
    probe_report(gs->setup.probe, event);
    if (access->write && access->is_io) {
        event.kind = PF_TRACE_REGISTER;
        event.owner = PF_NO_OWNER;
        event.channel = "cpu";
        event.address = IO_PAGE + (uint8_t)access->address;
        probe_report(gs->setup.probe, event);
    }
}

void iigs_trace_ticks(iigs *gs, iigs_owner owner, uint32_t ticks) {
    pf_trace event = probe_event(PF_TRACE_CYCLE, iigs_time(gs), ticks);
    event.owner = (uint8_t)owner;
    if (owner == IIGS_IDLE) {
        event.kind = PF_TRACE_SLEEP;
        event.address = iigs_pc(gs);
        probe_report(gs->setup.probe, event);
    } else if (owner != IIGS_SYNC && owner != IIGS_REFRESH) {
        report_cycle(gs, event);
    } else if (ticks) {
        event.kind = PF_TRACE_WAIT;
        event.cause = event.owner;
        probe_report(gs->setup.probe, event);
    }
}
