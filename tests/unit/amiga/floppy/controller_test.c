#include "unit/amiga/floppy/guest.h"

enum { SYNCED = ADKCON_FAST | ADKCON_WORDSYNC, SECTOR_SLOTS = 2 * GUEST_SECTOR_WORDS * 56 };
enum { SOURCE = RIG_PLANES, DATA_BITS = 0x55555555, GAP = 0xAAAA };

static uint32_t read_long(rig *test, uint32_t address) {
    return (uint32_t)rig_read(test, address) << 16 | rig_read(test, address + 2);
}

static uint32_t decode(rig *test, uint32_t odd, uint32_t size) {
    return (read_long(test, odd) & DATA_BITS) << 1 | (read_long(test, odd + size) & DATA_BITS);
}

static uint32_t checksum(rig *test, uint32_t address, uint32_t size) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < size; i += 4)
        sum ^= read_long(test, address + i);
    return sum & DATA_BITS;
}

/* Checks what follows a pair of sync words as a trackloader would, and returns its sector's bit. */
static unsigned check_sector(rig *test, uint32_t at, unsigned track) {
    uint32_t header = decode(test, at, 4);
    unsigned sector = header >> 8 & 0xFF;
    assert_int_equal(header, 0xFF000000U | track << 16 | sector << 8 | (MFM_SECTORS - sector));
    assert_int_equal(decode(test, at + 40, 4), checksum(test, at, 40));
    assert_int_equal(decode(test, at + 48, 4), checksum(test, at + 56, 1024));
    const uint8_t *data = guest_disk().bytes.data + (size_t)(track * MFM_SECTORS + sector) * 512;
    for (uint32_t i = 0; i < 512; i += 4)
        assert_int_equal(decode(test, at + 56 + i, 512), (uint32_t)memory_load_word(data + i)
                                                                 << 16 |
                                                             memory_load_word(data + i + 2));
    return 1U << sector;
}

static void a_track_reads_as_eleven_sound_sectors(void **state) {
    rig *test = *state;
    guest_start(test, SYNCED);
    guest_step(test, GUEST_RUNNING & ~DSKDIREC);
    guest_set_pins(test, GUEST_RUNNING & ~DSKSIDE);
    guest_transfer(test, RIG_DATA, GUEST_TRACK_WORDS + 2);
    rig_run(test, 13);
    unsigned found = 0;
    for (uint32_t at = RIG_DATA; at < RIG_DATA + MFM_TRACK_BYTES; at += 2)
        if (rig_read(test, at) == MFM_SYNC && rig_read(test, at + 2) != MFM_SYNC)
            found |= check_sector(test, at + 2, 3);
    assert_int_equal(found, (1 << MFM_SECTORS) - 1);
    assert_int_equal(read_long(test, RIG_DATA + MFM_TRACK_BYTES), read_long(test, RIG_DATA));
}

static void only_the_sync_words_break_the_clock_rule(void **state) {
    rig *test = *state;
    guest_start(test, SYNCED);
    guest_transfer(test, RIG_DATA, GUEST_TRACK_WORDS + 1);
    rig_run(test, 12);
    unsigned syncs = 0;
    for (uint32_t at = RIG_DATA; at < RIG_DATA + MFM_TRACK_BYTES; at += 2) {
        uint32_t cells = read_long(test, at);
        uint32_t data = cells & DATA_BITS;
        if ((uint16_t)cells == MFM_SYNC)
            syncs++;
        else
            assert_int_equal(cells & GAP, ~(data << 1 | data >> 1) & GAP);
    }
    assert_int_equal(syncs, 2 * MFM_SECTORS);
}

static void a_read_starts_after_the_sync_and_takes_112_slots_a_word(void **state) {
    rig *test = *state;
    guest_start(test, SYNCED);
    guest_wait_slots(test, 1000);
    rig_write(test, INTREQ, INT_DSKSYN);
    guest_start_transfer(test, RIG_DATA, 1000);
    uint64_t start = guest_time_of(test, INT_DSKSYN, SECTOR_SLOTS);
    uint64_t end = guest_time_of(test, INT_DSKBLK, start + 111000);
    assert_in_range(end - start, 112000, 112000 + PAL_LINE_SLOTS);
    assert_int_equal(rig_read(test, RIG_DATA), MFM_SYNC);
    assert_int_not_equal(rig_read(test, RIG_DATA + 1998), 0);
    assert_int_equal(rig_read(test, RIG_DATA + 2000), 0);
}

static void each_word_takes_one_of_the_disks_slots(void **state) {
    rig *test = *state;
    guest_start(test, ADKCON_FAST);
    guest_start_transfer(test, RIG_DATA, 2000);
    const pf_frame *frame = rig_run(test, 2);
    assert_in_range(frame->used[OWNER_DISK], frame->total / 112, frame->total / 112 + 1);
}

static void sync_words_are_signalled_without_dma(void **state) {
    rig *test = *state;
    guest_start(test, ADKCON_FAST);
    guest_wait_slots(test, 1000);
    rig_write(test, INTREQ, INT_DSKSYN);
    guest_wait_for(test, INT_DSKSYN);
    guest_wait_slots(test, 1000);
    rig_write(test, INTREQ, INT_DSKSYN);
    uint64_t first = guest_time_of(test, INT_DSKSYN, SECTOR_SLOTS);
    assert_true(rig_read(test, CUSTOM_BASE + DSKBYTR) & DSKBYTR_WORDEQUAL);
    guest_run_until(test, first + 8);
    assert_false(rig_read(test, CUSTOM_BASE + DSKBYTR) & DSKBYTR_WORDEQUAL);
    assert_int_equal(guest_time_of(test, INT_DSKSYN, first + SECTOR_SLOTS - 100) - first,
                     SECTOR_SLOTS);
}

static void dskbytr_gives_each_byte_once(void **state) {
    rig *test = *state;
    enum { BYTES = 1200 };
    guest_start(test, ADKCON_FAST);
    RIG_EMIT(test, 0x41F9, RIG_LONG(RIG_DATA), 0x323C, BYTES - 1); /* lea a0; move.w d1 */
    RIG_EMIT(test, 0x3039, RIG_LONG(CUSTOM_BASE + DSKBYTR), 0x6AF8, 0x10C0, 0x51C9,
             0xFFF4); /* move.w; bpl; move.b d0,(a0)+; dbra */
    rig_run(test, 2);
    uint8_t read[BYTES];
    uint8_t cells[MFM_TRACK_BYTES];
    assert_true(pf_machine_read(test->machine, RIG_DATA, read, BYTES, NULL));
    mfm_encode_track(cells, guest_disk().bytes.data, 0);
    size_t sync = 0;
    while (sync < 8 && read[sync] != MFM_SYNC >> 8)
        sync++;
    assert_memory_equal(read + sync, cells + 4, BYTES - sync);
}

static void dskbytr_shows_the_transfer(void **state) {
    rig *test = *state;
    guest_prepare(test, ADKCON_FAST);
    rig_write(test, DSKLEN, DSKLEN_DMAEN | DSKLEN_WRITE | 100);
    uint32_t armed = rig_keep(test, CUSTOM_BASE + DSKBYTR);
    rig_write(test, DSKLEN, DSKLEN_DMAEN | DSKLEN_WRITE | 100);
    uint32_t started = rig_keep(test, CUSTOM_BASE + DSKBYTR);
    rig_run(test, 1);
    unsigned both = DSKBYTR_DMAON | DSKBYTR_DISKWRITE;
    assert_int_equal(rig_read(test, armed) & both, DSKBYTR_DISKWRITE);
    assert_int_equal(rig_read(test, started) & both, both);
    assert_int_equal(rig_read(test, CUSTOM_BASE + DSKBYTR) & both, 0);
}

static void one_write_of_dsklen_starts_nothing(void **state) {
    rig *test = *state;
    guest_start(test, ADKCON_FAST);
    guest_start_transfer(test, RIG_DATA, 10);
    guest_wait_for(test, INT_DSKBLK);
    rig_write(test, DSKLEN, DSKLEN_DMAEN | 100);
    assert_int_equal(rig_run(test, 1)->used[OWNER_DISK], 10);
}

static void a_length_of_0_is_done_at_once(void **state) {
    rig *test = *state;
    guest_start(test, ADKCON_FAST);
    guest_start_transfer(test, RIG_DATA, 0);
    uint32_t requests = rig_keep(test, CUSTOM_BASE + INTREQR);
    assert_int_equal(rig_run(test, 1)->used[OWNER_DISK], 0);
    assert_true(rig_read(test, requests) & INT_DSKBLK);
}

static void a_stopped_transfer_never_finishes(void **state) {
    rig *test = *state;
    guest_start(test, ADKCON_FAST);
    guest_start_transfer(test, RIG_DATA, 200);
    guest_wait_slots(test, 50 * 112);
    rig_write(test, DSKLEN, DSKLEN_WRITE);
    assert_in_range(rig_run(test, 1)->used[OWNER_DISK], 48, 51);
    assert_false(rig_read(test, CUSTOM_BASE + INTREQR) & INT_DSKBLK);
}

static void without_its_dma_the_queue_keeps_three_words(void **state) {
    rig *test = *state;
    guest_start(test, ADKCON_FAST);
    rig_write(test, DMACON, DMACON_DSKEN);
    guest_start_transfer(test, RIG_DATA, 100);
    rig_wait_for_line(test, 100);
    guest_wait_slots(test, 50);
    rig_write(test, DMACON, SETCLR | DMACON_DSKEN);
    assert_int_equal(rig_run(test, 1)->used[OWNER_DISK], 100);
    assert_string_equal(rig_slots(test, 101, SLOT_DISK, 5), "d.d.d");
}

static void an_empty_drive_has_no_sync_word(void **state) {
    rig *test = *state;
    guest_prepare(test, SYNCED);
    guest_set_pins(test, GUEST_RUNNING);
    guest_start_transfer(test, RIG_DATA, 1);
    rig_run(test, 11);
    assert_false(rig_read(test, CUSTOM_BASE + INTREQR) & (INT_DSKBLK | INT_DSKSYN));
}

static void silence_keeps_matching_a_dsksync_of_0(void **state) {
    rig *test = *state;
    rig_write(test, DSKSYNC, 0);
    guest_wait_for(test, INT_DSKSYN);
    rig_write(test, INTREQ, INT_DSKSYN);
    guest_wait_slots(test, 2 * PAL_LINE_SLOTS);
    uint32_t requests = rig_keep(test, CUSTOM_BASE + INTREQR);
    rig_run(test, 1);
    assert_true(rig_read(test, requests) & INT_DSKSYN);
}

enum { OWN_SYNC = 0x8914, RECORD_WORDS = 5 };

/* Puts a record at SOURCE, `shift` cells after the start of its word `place`. */
static void set_record(rig *test, uint32_t place, unsigned shift, uint16_t content) {
    const uint16_t words[RECORD_WORDS + 1] = {GAP, GAP, OWN_SYNC, content, GAP, GAP};
    for (uint32_t i = 0; i < RECORD_WORDS; i++)
        rig_set(test, SOURCE + 2 * (place + i),
                (uint16_t)(((uint32_t)words[i] << 16 | words[i + 1]) >> shift));
}

static void each_sync_word_aligns_a_read_at_any_cell(void **state) {
    rig *test = *state;
    rig_fill(test, SOURCE, GAP, GUEST_TRACK_WORDS + 10);
    for (unsigned shift = 0; shift < 16; shift++)
        set_record(test, 100 + RECORD_WORDS * shift, shift, (uint16_t)(0x5100 + shift));
    guest_start(test, SYNCED);
    guest_transfer(test, SOURCE, DSKLEN_WRITE | (GUEST_TRACK_WORDS + 10));
    rig_write(test, DSKSYNC, OWN_SYNC);
    guest_transfer(test, RIG_DATA, 16 * RECORD_WORDS);
    rig_run(test, 12);
    for (unsigned shift = 0; shift < 16; shift++)
        assert_int_equal(rig_read(test, RIG_DATA + 2 * RECORD_WORDS * shift), 0x5100 + shift);
}

static void without_fast_a_bit_takes_two_cells(void **state) {
    rig *test = *state;
    set_record(test, 10, 3, 0xFEDC);
    guest_start(test, ADKCON_WORDSYNC);
    guest_transfer(test, SOURCE, DSKLEN_WRITE | (GUEST_TRACK_WORDS / 2));
    rig_write(test, DSKSYNC, OWN_SYNC);
    guest_transfer(test, RIG_DATA, 1);
    const pf_frame *frame = rig_run(test, 2);
    assert_in_range(frame->used[OWNER_DISK], frame->total / 224, frame->total / 224 + 1);
    rig_run(test, 9);
    assert_int_equal(rig_read(test, RIG_DATA), 0xFEDC);
}

static void a_moving_head_finds_no_sync_word(void **state) {
    rig *test = *state;
    guest_start(test, SYNCED);
    guest_wait_slots(test, SECTOR_SLOTS - 20000);
    guest_step(test, GUEST_RUNNING & ~DSKDIREC);
    rig_write(test, INTREQ, INT_DSKSYN);
    assert_in_range(guest_time_of(test, INT_DSKSYN, 2 * (uint64_t)SECTOR_SLOTS), 2 * SECTOR_SLOTS,
                    2 * SECTOR_SLOTS + 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_track_reads_as_eleven_sound_sectors),
        RIG_TEST(only_the_sync_words_break_the_clock_rule),
        RIG_TEST(a_read_starts_after_the_sync_and_takes_112_slots_a_word),
        RIG_TEST(each_word_takes_one_of_the_disks_slots),
        RIG_TEST(sync_words_are_signalled_without_dma),
        RIG_TEST(dskbytr_gives_each_byte_once),
        RIG_TEST(dskbytr_shows_the_transfer),
        RIG_TEST(one_write_of_dsklen_starts_nothing),
        RIG_TEST(a_length_of_0_is_done_at_once),
        RIG_TEST(a_stopped_transfer_never_finishes),
        RIG_TEST(without_its_dma_the_queue_keeps_three_words),
        RIG_TEST(an_empty_drive_has_no_sync_word),
        RIG_TEST(silence_keeps_matching_a_dsksync_of_0),
        RIG_TEST(each_sync_word_aligns_a_read_at_any_cell),
        RIG_TEST(without_fast_a_bit_takes_two_cells),
        RIG_TEST(a_moving_head_finds_no_sync_word),
    };
    return RIG_RUN_TESTS(tests);
}
