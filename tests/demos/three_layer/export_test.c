/* The demo as a ROM image, which gets no parameters from the host. */
#include "audience.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { FRAMES = 150, PARAMETERS = 0x300, PARAMETER_BYTES = 0x80 };

static pf_machine *create(pf_config config) {
    pf_error error;
    pf_machine *machine = pf_machine_create(&config, &error);
    if (!machine)
        fail_msg("%s", error.message);
    return machine;
}

/* Its RAM holds rubbish where the parameters go, as a real machine's may. */
static pf_machine *run_export_of(pf_machine *demo) {
    size_t size = 0;
    uint8_t *image = pf_machine_export(demo, "rom", &size, NULL);
    assert_non_null(image);
    pf_machine *machine = create((pf_config){.rom = {image, size}});
    free(image);

    uint8_t rubbish[PARAMETER_BYTES];
    memset(rubbish, 0xA5, sizeof rubbish);
    pf_event poke = {.kind = PF_EVENT_POKE, .poke = {PARAMETERS, {rubbish, sizeof rubbish}}};
    assert_true(pf_machine_apply(machine, &poke, NULL));
    return machine;
}

static void assert_same_pictures(pf_machine *demo, pf_machine *exported) {
    const pf_frame *wanted = pf_machine_frame(demo);
    const pf_frame *shown = pf_machine_frame(exported);
    for (int frame = 0; frame < FRAMES; frame++) {
        pf_machine_run_frame(demo, PF_DRAW_SCREEN);
        pf_machine_run_frame(exported, PF_DRAW_SCREEN);
        for (int y = 0; y < wanted->full.height; y++)
            assert_true(memcmp(shown->pixels[0] + y * shown->stride,
                               wanted->pixels[0] + y * wanted->stride,
                               wanted->full.width * sizeof(uint32_t)) == 0);
    }
    assert_true(shown->updates > 3);
    pf_machine_destroy(demo);
    pf_machine_destroy(exported);
}

static void the_export_shows_the_demos_pictures(void **state) {
    (void)state;
    pf_machine *demo = create((pf_config){.demo = "three-layer"});
    assert_same_pictures(demo, run_export_of(demo));
}

static void it_has_the_parameters_of_the_moment(void **state) {
    (void)state;
    pf_machine *demo = create((pf_config){.demo = "three-layer", SETTINGS({"scene", 1})});
    pf_machine_run_frame(demo, 0);
    const pf_setting later[] = {{"layers", 2}, {"animated_tiles", 1}, {"bg0_speed", -6}};
    pf_event change = {.kind = PF_EVENT_SETTINGS, .settings = {later, COUNT(later)}};
    assert_true(pf_machine_apply(demo, &change, NULL));
    pf_machine *exported = run_export_of(demo);
    pf_machine_reset(demo);
    assert_same_pictures(demo, exported);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_export_shows_the_demos_pictures),
        cmocka_unit_test(it_has_the_parameters_of_the_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
