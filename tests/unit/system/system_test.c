/* The Amiga's boot ROM, as programs and boot blocks see it. */
#include "unit/loader/fixture.h"
#include "unit/system/guest/cases.h"

#include <stdlib.h>
#include <string.h>

extern const uint8_t system_guest[], system_guest_end[];

enum { MOST_FRAMES = 600, OP_REST = 0x60FE };

static test_file code_for(int which) {
    test_file code =
        test_file_copy((pf_bytes){system_guest, (size_t)(system_guest_end - system_guest)});
    code.data[CASE_OFFSET + 1] = (uint8_t)which;
    return code;
}

static test_file executable_for(int which) {
    test_file code = code_for(which), executable = hunk_file_of(test_file_bytes(code));
    test_file_free(&code);
    return executable;
}

static pf_machine *start(int which, pf_memory memory) {
    test_file executable = executable_for(which);
    pf_config config = fixture_config(executable);
    config.memory = memory;
    pf_machine *machine = fixture_create(config);
    test_file_free(&executable);
    return machine;
}

static pf_machine *boot(test_file disk) {
    pf_machine *machine = fixture_create((pf_config){.disk.bytes = test_file_bytes(disk)});
    test_file_free(&disk);
    return machine;
}

static pf_machine *boot_with_files(int which) {
    static uint8_t level[DATA_FILE_BYTES];
    for (unsigned i = 0; i < sizeof level; i++)
        level[i] = data_file_byte(i);
    test_file executable = executable_for(which);
    const dos_file files[] = {{"game", test_file_bytes(executable)},
                              {"levels/one", {level, sizeof level}}};
    pf_machine *machine = boot(dos_disk_of("game\n", files, 2));
    test_file_free(&executable);
    return machine;
}

static pf_status run_to_end(pf_machine *machine) {
    pf_status status = pf_machine_status(machine);
    while (!status.program.ended && !status.halt_reason) {
        assert_true(pf_machine_frame(machine)->number < MOST_FRAMES);
        pf_machine_run_frame(machine, 0);
        status = pf_machine_status(machine);
    }
    pf_machine_run_frame(machine, 0);
    return pf_machine_status(machine);
}

static void assert_ends(pf_machine *machine, int exit_code, const char *last_output) {
    pf_status status = run_to_end(machine);
    assert_string_equal(status.halt_reason ? status.halt_reason : "", "");
    assert_int_equal(status.program.exit_code, exit_code);
    uint64_t next;
    pf_bytes sent = pf_machine_serial(machine, 0, &next);
    size_t length = strlen(last_output);
    assert_true(sent.size >= length);
    assert_memory_equal(sent.data + sent.size - length, last_output, length);
}

static void assert_stops(pf_machine *machine, const char *cause, const char *remedy) {
    const char *reason = run_to_end(machine).halt_reason;
    assert_non_null(reason);
    ASSERT_MENTIONS(reason, cause);
    ASSERT_MENTIONS(reason, remedy);
    pf_machine_destroy(machine);
}

static void the_calls_of_intros_and_c_programs_work_with_any_ram(void **state) {
    (void)state;
    const int cases[] = {CASE_MEMORY,   CASE_TAKE_OVER, CASE_INTERRUPTS,
                         CASE_MESSAGES, CASE_TIMER,     CASE_PRINT};
    const pf_memory memories[] = {{0}, {.slow_kb = 512}, {.fast_kb = 1024}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (size_t j = 0; j < sizeof memories / sizeof *memories; j++) {
            pf_machine *machine = start(cases[i], memories[j]);
            assert_ends(machine, 0, cases[i] == CASE_PRINT ? "bobs  | -42|001234|100000%\n" : "");
            pf_machine_destroy(machine);
        }
    }
}

static void a_disks_program_reads_its_files(void **state) {
    (void)state;
    pf_machine *machine = boot_with_files(CASE_FILES);
    assert_ends(machine, 0, "loaded");
    pf_machine_destroy(machine);
}

static void trackdisk_writes_to_the_disk(void **state) {
    (void)state;
    pf_machine *machine = boot_with_files(CASE_TRACKDISK);
    assert_ends(machine, 0, "");
    size_t size;
    uint8_t *disk = pf_machine_save_disk(machine, &size, NULL);
    assert_non_null(disk);
    assert_int_equal(disk[WRITTEN_SECTOR * 512 + 300], WRITTEN_BYTE);
    assert_int_equal(disk[WRITTEN_SECTOR * 512 + 512], 0);
    free(disk);
    pf_machine_destroy(machine);
}

static void a_key_reaches_keyboard_device(void **state) {
    (void)state;
    enum { RAW_ESCAPE = 0x45 };
    pf_machine *machine = start(CASE_KEY, (pf_memory){0});
    for (int i = 0; i < 10; i++)
        pf_machine_run_frame(machine, 0);
    assert_true(
        pf_machine_apply(machine, &(pf_event){PF_EVENT_KEY, .key = {"Escape", true}}, NULL));
    assert_ends(machine, RAW_ESCAPE, "");
    pf_machine_destroy(machine);
}

static void what_it_lacks_stops_the_machine_by_name(void **state) {
    (void)state;
    const pf_memory usual = {0};
    assert_stops(start(CASE_LACKING_CALL, usual), "graphics.library's Text", "AROS");
    assert_stops(start(CASE_LACKING_LIBRARY, usual), "asl.library", "AROS");
    assert_stops(start(CASE_ENDLESS_WAIT, usual), "exec.library's Wait would never", "AROS");
}

static void a_programs_faults_are_named(void **state) {
    (void)state;
    assert_stops(start(CASE_FREE_TWICE, (pf_memory){0}), "FreeMem", "free already");
    assert_stops(start(CASE_CRASH, (pf_memory){0}), "address error", "PC $");
}

static test_file disk_that_reads_itself(void) {
    test_file code = {0};
    TEST_FILE_WORDS(&code, 0x21CE, 0x0100,        /* move.l a6,$100 */
                    0x237C, 0, 512, 36,           /* io_Length; the command stays CMD_READ */
                    0x237C, 7, 0, 40, 0x42A9, 44, /* io_Data, io_Offset */
                    0x4EAE, 0xFE38, OP_REST);     /* DoIO */
    test_file disk = boot_disk_of(test_file_bytes(code));
    test_file_free(&code);
    return disk;
}

static void a_boot_block_runs_within_50_frames_with_its_request_ready(void **state) {
    (void)state;
    pf_machine *machine = boot(disk_that_reads_itself());
    for (int i = 0; i < 50; i++)
        pf_machine_run_frame(machine, 0);
    assert_int_equal(fixture_long(machine, 0x100), fixture_long(machine, 4));
    assert_int_equal(fixture_long(machine, 0x70000), 'D' << 24 | 'O' << 16 | 'S' << 8);
    pf_machine_destroy(machine);
}

static void a_disk_that_comes_later_boots(void **state) {
    (void)state;
    pf_machine *machine = fixture_create((pf_config){.model = "a500"});
    test_file disk = disk_that_reads_itself();
    for (int i = 0; i < 100; i++) {
        pf_event insert = {PF_EVENT_DISK, .disk.file.bytes = test_file_bytes(disk)};
        assert_true(i != 20 || pf_machine_apply(machine, &insert, NULL));
        pf_machine_run_frame(machine, 0);
    }
    assert_int_equal(fixture_long(machine, 0x70000) >> 24, 'D');
    test_file_free(&disk);
    pf_machine_destroy(machine);
}

static void a_disk_that_cannot_boot_says_why(void **state) {
    (void)state;
    test_file disk = disk_that_reads_itself();
    disk.data[500]++;
    assert_stops(boot(disk), "cannot boot", "checksum");
    disk = disk_that_reads_itself();
    disk.data[0] = 0;
    assert_stops(boot(disk), "cannot boot", "\"DOS\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_calls_of_intros_and_c_programs_work_with_any_ram),
        cmocka_unit_test(a_disks_program_reads_its_files),
        cmocka_unit_test(trackdisk_writes_to_the_disk),
        cmocka_unit_test(a_key_reaches_keyboard_device),
        cmocka_unit_test(what_it_lacks_stops_the_machine_by_name),
        cmocka_unit_test(a_programs_faults_are_named),
        cmocka_unit_test(a_boot_block_runs_within_50_frames_with_its_request_ready),
        cmocka_unit_test(a_disk_that_comes_later_boots),
        cmocka_unit_test(a_disk_that_cannot_boot_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
