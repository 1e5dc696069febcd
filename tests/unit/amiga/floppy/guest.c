#include "unit/amiga/floppy/guest.h"

enum { CIAB_DDRB = 0xBFD300, LOOP_SLOTS = 9, LONGEST_SEARCH = 200000 };

pf_file guest_disk(void) {
    static uint8_t adf[ADF_MAX_CYLINDERS * ADF_CYLINDER_SIZE];
    if (!adf[0]) {
        for (size_t i = 0; i < sizeof adf; i++)
            adf[i] = floppy_noise(i);
        adf[0] = 'D';
    }
    return (pf_file){.name = "test.adf", .bytes = {adf, GUEST_ADF_SIZE}};
}

void guest_prepare(rig *test, uint16_t adkcon) {
    guest_set_pins(test, GUEST_IDLE);
    rig_store_byte(test, CIAB_DDRB, 0xFF);
    rig_write(test, ADKCON, SETCLR | adkcon);
    rig_write(test, DMACON, RIG_DMA_ON | DMACON_DSKEN);
}

void guest_start(rig *test, uint16_t adkcon) {
    test->config.disk = guest_disk();
    guest_prepare(test, adkcon);
    guest_set_pins(test, GUEST_RUNNING);
}

void guest_set_pins(rig *test, unsigned pins) {
    rig_store_byte(test, GUEST_CIAB_PRB, (uint8_t)pins);
}

void guest_step(rig *test, unsigned pins) {
    guest_set_pins(test, pins & ~DSKSTEP);
    guest_set_pins(test, pins);
    guest_wait_slots(test, 200);
}

void guest_wait_slots(rig *test, uint32_t slots) {
    RIG_EMIT(test, 0x203C, RIG_LONG(slots / LOOP_SLOTS), 0x5380, 0x66FC); /* move.l; subq.l; bne */
}

void guest_wait_for(rig *test, uint16_t request) {
    RIG_EMIT(test, 0x3039, RIG_LONG(CUSTOM_BASE + INTREQR), 0x0240, request,
             0x67F4); /* move.w; andi.w; beq */
}

void guest_start_transfer(rig *test, uint32_t address, uint16_t dsklen) {
    rig_write(test, INTREQ, INT_DSKBLK);
    rig_write_pointer(test, DSKPTH, address);
    rig_write(test, DSKLEN, DSKLEN_DMAEN | dsklen);
    rig_write(test, DSKLEN, DSKLEN_DMAEN | dsklen);
}

void guest_transfer(rig *test, uint32_t address, uint16_t dsklen) {
    guest_start_transfer(test, address, dsklen);
    guest_wait_for(test, INT_DSKBLK);
    rig_write(test, DSKLEN, DSKLEN_WRITE);
}

void guest_run_until(rig *test, uint64_t time) {
    pf_machine *machine = test->machine ? test->machine : rig_power_on(test);
    while (pf_machine_status(machine).time < time)
        pf_machine_run_until(machine, time, 0);
}

uint64_t guest_time_of(rig *test, uint16_t request, uint64_t soonest) {
    uint64_t time = soonest;
    for (guest_run_until(test, time); !(rig_read(test, CUSTOM_BASE + INTREQR) & request);) {
        assert_true(time < soonest + LONGEST_SEARCH);
        guest_run_until(test, ++time);
    }
    assert_true(time > soonest);
    return time;
}

unsigned guest_signals(rig *test) {
    return ~rig_read(test, GUEST_CIAA_PRA - 1) & (DSKCHANGE | DSKPROT | DSKTRACK0 | DSKRDY);
}

pf_drive guest_drive(const rig *test) {
    return pf_machine_status(test->machine).drive;
}

void guest_change_disk(rig *test, pf_file file) {
    pf_event change = {.kind = PF_EVENT_DISK, .disk = {.file = file}};
    assert_true(pf_machine_apply(test->machine, &change, NULL));
}
