/* Playfields, sprites and collisions. Colour register n holds colour_of(n). */
#include "unit/amiga/rig.h"

enum { LEFT = 0x81, TOP = 44, ROW_BYTES = 40, DUAL = 0x6000 | BPLCON0_DBLPF };

static unsigned colour_of(unsigned reg) {
    return 0x800 | reg << 1;
}

static void display(rig *test, unsigned bplcon0) {
    rig_copper_display(test, (uint16_t)bplcon0);
    for (unsigned reg = 0; reg < DENISE_COLOURS; reg++)
        rig_copper(test, (uint16_t)(COLOR00 + 2 * reg), (uint16_t)colour_of(reg));
}

/* Gives a pixel of the first row these plane bits. */
static void plot(rig *test, unsigned x, unsigned planes) {
    for (unsigned plane = 1; plane <= OCS_PLANES; plane++) {
        test->ram[rig_plane(plane) + x / 8] |=
            (uint8_t)((planes >> (plane - 1) & 1) << (7 - x % 8));
    }
}

#define ASSERT_REGISTER(test, x, reg)                                                              \
    assert_int_equal(rig_colour(test, LEFT + (x), TOP), colour_of(reg))

static void six_planes_give_32_colours_and_their_halves(void **state) {
    display(*state, 0x6000);
    for (unsigned planes = 0; planes < 64; planes++)
        plot(*state, planes, planes);
    const pf_frame *frame = rig_run(*state, 1);
    for (int reg = 0; reg < 32; reg++) {
        ASSERT_REGISTER(*state, reg, (unsigned)reg);
        assert_int_equal(rig_colour(*state, LEFT + 32 + reg, TOP),
                         colour_of((unsigned)reg) >> 1 & 0x777);
    }
    assert_int_equal(frame->scale, 1);
    assert_memory_equal(&frame->window, &((pf_rect){LEFT, TOP, 320, 256}), sizeof(pf_rect));
}

static void ham_modifies_the_colour_to_its_left(void **state) {
    display(*state, 0x6000 | BPLCON0_HOMOD);
    static const unsigned pixels[][2] = {
        {0x21, 0x100}, {0x32, 0x120}, {0x13, 0x123}, {0x05, 0x80A}, {0x3F, 0x8FA}};
    for (unsigned x = 0; x < 5; x++)
        plot(*state, x, pixels[x][0]);
    rig_run(*state, 1);
    for (int x = 0; x < 5; x++)
        assert_int_equal(rig_colour(*state, LEFT + x, TOP), pixels[x][1]);
}

static void high_resolution_widens_the_whole_picture(void **state) {
    display(*state, 0x1000);
    plot(*state, 0, 1);
    rig_copper_wait(*state, TOP + 1, 0x06);
    rig_copper(*state, BPLCON0, 0x9000);
    rig_copper(*state, DDFSTRT, 0x3C);
    rig_set(*state, rig_plane(1) + ROW_BYTES, 0x4000);
    assert_int_equal(rig_run(*state, 1)->scale, 2);
    assert_int_equal(rig_colour_in(*state, VIEW_SCREEN, LEFT, TOP, 0), colour_of(1));
    assert_int_equal(rig_colour_in(*state, VIEW_SCREEN, LEFT, TOP, 1), colour_of(1));
    assert_int_equal(rig_colour_in(*state, VIEW_SCREEN, LEFT, TOP + 1, 0), colour_of(0));
    assert_int_equal(rig_colour_in(*state, VIEW_SCREEN, LEFT, TOP + 1, 1), colour_of(1));
}

static void dual_playfield_has_a_view_of_each(void **state) {
    display(*state, DUAL);
    plot(*state, 0, 0x11 | 0x08);
    plot(*state, 1, 0x22);
    rig_run(*state, 1);
    ASSERT_REGISTER(*state, 0, 5);
    ASSERT_REGISTER(*state, 1, 13);
    assert_int_equal(rig_colour_in(*state, VIEW_PLAYFIELD1, LEFT, TOP, 0), colour_of(5));
    assert_int_equal(rig_colour_in(*state, VIEW_PLAYFIELD1, LEFT + 1, TOP, 0), colour_of(0));
    assert_int_equal(rig_colour_in(*state, VIEW_PLAYFIELD2, LEFT, TOP, 0), colour_of(10));
}

static void pf2pri_puts_playfield_2_in_front(void **state) {
    display(*state, DUAL);
    rig_copper(*state, BPLCON2, BPLCON2_PF2PRI);
    plot(*state, 0, 3);
    rig_run(*state, 1);
    ASSERT_REGISTER(*state, 0, 9);
}

static void an_undefined_priority_shows_colour_0_not_what_is_behind(void **state) {
    display(*state, DUAL);
    rig_copper(*state, BPLCON2, BPLCON2_PF2PRI | 5 << BPLCON2_PF2P_SHIFT);
    plot(*state, 0, 3);
    plot(*state, 1, 1);
    rig_run(*state, 1);
    ASSERT_REGISTER(*state, 0, 0);
    ASSERT_REGISTER(*state, 1, 1);
}

static void bplcon1_scrolls_the_same_line_and_changes_no_fetch(void **state) {
    display(*state, DUAL);
    rig_copper_wait(*state, TOP, 0x30);
    rig_copper(*state, BPLCON1, 0xF3);
    plot(*state, 0, 3);
    assert_int_equal(rig_run(*state, 1)->used[OWNER_BITPLANE], 120 * 256);
    ASSERT_REGISTER(*state, 0, 0);
    ASSERT_REGISTER(*state, 3, 1);
    ASSERT_REGISTER(*state, 15, 9);
}

static void odd_and_even_planes_have_their_own_modulo(void **state) {
    display(*state, 0x2000);
    rig_copper(*state, BPL1MOD, (uint16_t)-ROW_BYTES);
    plot(*state, 0, 3);
    rig_run(*state, 1);
    ASSERT_REGISTER(*state, 0, 3);
    assert_int_equal(rig_colour(*state, LEFT, TOP + 255), colour_of(1));
    assert_int_equal(rig_colour(*state, LEFT, TOP + 256), colour_of(0));
}

static void the_window_hides_what_is_outside_it(void **state) {
    display(*state, 0x1000);
    rig_copper(*state, DIWSTRT, 0x2C91);
    rig_copper(*state, DIWSTOP, 0xF4B1);
    rig_fill(*state, rig_plane(1), 0xFFFF, ROW_BYTES / 2);
    const pf_frame *frame = rig_run(*state, 1);
    ASSERT_REGISTER(*state, 15, 0);
    ASSERT_REGISTER(*state, 16, 1);
    ASSERT_REGISTER(*state, 303, 1);
    ASSERT_REGISTER(*state, 304, 0);
    assert_memory_equal(&frame->window, &((pf_rect){0x91, TOP, 288, 200}), sizeof(pf_rect));
}

static void a_write_behind_the_beam_is_not_shown_and_one_ahead_is(void **state) {
    rig *test = *state;
    display(test, 0x1000);
    rig_wait_for_line(test, TOP);
    for (int i = 0; i < 40; i++)
        RIG_EMIT(test, OP_NOP);
    rig_store(test, rig_plane(1), 0xFFFF);
    rig_store(test, rig_plane(1) + ROW_BYTES - 2, 0xFFFF);
    rig_run(test, 1);
    ASSERT_REGISTER(test, 0, 0);
    ASSERT_REGISTER(test, 319, 1);
}

static uint32_t sprite_at(unsigned sprite) {
    return RIG_DATA + 0x100 * sprite;
}

static void start_sprites(rig *test) {
    for (unsigned sprite = 0; sprite < AMIGA_SPRITES; sprite++)
        rig_copper_pointer(test, SPR0PTH + 4 * sprite, sprite_at(sprite));
    rig_write(test, DMACON, SETCLR | DMACON_SPREN);
}

/* One row high, from `x` pixels into the window. Returns the address of what follows it. */
static uint32_t put_sprite(rig *test, uint32_t address, int x, int y, uint32_t bits,
                           unsigned flags) {
    unsigned position = (unsigned)(LEFT - 1 + x);
    rig_set(test, address, (uint16_t)((unsigned)y << 8 | position >> 1));
    rig_set(test, address + 2, (uint16_t)((unsigned)(y + 1) << 8 | (position & 1) | flags));
    rig_set(test, address + 4, (uint16_t)(bits >> 16));
    rig_set(test, address + 6, (uint16_t)bits);
    return address + 8;
}

static void a_sprite_is_reused_further_down(void **state) {
    display(*state, 0x1000);
    start_sprites(*state);
    uint32_t next = put_sprite(*state, sprite_at(2), 5, TOP, 0x80014001, 0);
    put_sprite(*state, next, 0, 100, 0x80000000, 0);
    assert_int_equal(rig_run(*state, 1)->used[OWNER_SPRITE], 16 + 4 * 2);
    assert_string_equal(rig_slots(*state, TOP, SLOT_SPRITES + 7, 5), ".s.s.");
    ASSERT_REGISTER(*state, 4, 0);
    ASSERT_REGISTER(*state, 5, 21);
    ASSERT_REGISTER(*state, 6, 22);
    ASSERT_REGISTER(*state, 20, 23);
    assert_int_equal(rig_colour(*state, LEFT + 5, TOP + 1), colour_of(0));
    assert_int_equal(rig_colour(*state, LEFT, 100), colour_of(21));
}

static void lower_sprites_win_unless_attached(void **state) {
    display(*state, 0x1000);
    start_sprites(*state);
    put_sprite(*state, sprite_at(0), 0, TOP, 0x80000000, 0);
    put_sprite(*state, sprite_at(1), 0, TOP, 0xC000C000, 0);
    put_sprite(*state, sprite_at(6), 0, TOP, 0xF0000000, 0);
    put_sprite(*state, sprite_at(7), 0, TOP, 0x00002000, SPRCTL_ATT);
    rig_run(*state, 1);
    ASSERT_REGISTER(*state, 0, 17);
    ASSERT_REGISTER(*state, 1, 19);
    ASSERT_REGISTER(*state, 2, 16 + 9);
    ASSERT_REGISTER(*state, 3, 16 + 1);
}

static void each_playfield_has_its_place_among_the_sprites(void **state) {
    display(*state, DUAL);
    rig_copper(*state, BPLCON2, 1 | 2 << BPLCON2_PF2P_SHIFT);
    start_sprites(*state);
    put_sprite(*state, sprite_at(2), 0, TOP, 0xE0000000, 0);
    plot(*state, 0, 1);
    plot(*state, 1, 2);
    rig_run(*state, 1);
    ASSERT_REGISTER(*state, 0, 1);
    ASSERT_REGISTER(*state, 1, 21);
    ASSERT_REGISTER(*state, 2, 21);
    assert_int_equal(rig_colour_in(*state, VIEW_PLAYFIELD1, LEFT + 2, TOP, 0), colour_of(0));
}

static void an_armed_sprite_repeats_without_dma_but_not_in_the_border(void **state) {
    display(*state, 0x1000);
    rig_copper(*state, SPR0POS, (LEFT - 1) / 2);
    rig_copper(*state, SPR0DATA, 0x8000);
    rig_run(*state, 1);
    assert_int_equal(rig_colour(*state, LEFT, TOP - 1), colour_of(0));
    assert_int_equal(rig_colour(*state, LEFT, 200), colour_of(17));
}

static void an_early_fetch_takes_the_last_sprites_slots(void **state) {
    display(*state, 0x1000);
    rig_copper(*state, DDFSTRT, 0x30);
    start_sprites(*state);
    for (unsigned sprite = 5; sprite < AMIGA_SPRITES; sprite++)
        put_sprite(*state, sprite_at(sprite), 0, TOP, 0, 0);
    rig_run(*state, 1);
    assert_string_equal(rig_slots(*state, TOP, 0x29, 15), "s.s.s.........p");
}

static void collisions_are_found_undrawn_and_cleared_by_reading(void **state) {
    rig *test = *state;
    display(test, DUAL);
    start_sprites(test);
    rig_copper(test, CLXCON, 3 << CLXCON_ENBP_SHIFT | 3 | CLXCON_ENSP1 << 3);
    plot(test, 0, 1);
    plot(test, 20, 2);
    put_sprite(test, sprite_at(0), 0, TOP, 0x80010000, 0);
    put_sprite(test, sprite_at(3), 0, TOP, 0x80000000, 0); /* odd, and not enabled */
    put_sprite(test, sprite_at(7), 15, TOP, 0x84000000, 0);
    rig_wait_for_line(test, 100);
    uint32_t first = rig_keep(test, CUSTOM_BASE + CLXDAT);
    uint32_t second = rig_keep(test, CUSTOM_BASE + CLXDAT);
    pf_machine_run_frame(rig_power_on(test), 0);
    enum { ODD_PLANES_WITH_0 = 1 << 1, EVEN_PLANES_WITH_6 = 1 << 8, SPRITE_0_WITH_6 = 1 << 11 };
    assert_int_equal(rig_read(test, first),
                     CLXDAT_UNUSED | ODD_PLANES_WITH_0 | EVEN_PLANES_WITH_6 | SPRITE_0_WITH_6);
    assert_int_equal(rig_read(test, second), CLXDAT_UNUSED);
}

static void the_playfields_collide_where_both_match(void **state) {
    display(*state, DUAL);
    rig_copper(*state, CLXCON, 3 << CLXCON_ENBP_SHIFT | 3);
    plot(*state, 100, 3);
    pf_machine_run_frame(rig_power_on(*state), 0);
    assert_int_equal(rig_read(*state, CUSTOM_BASE + CLXDAT), CLXDAT_UNUSED | CLXDAT_PLAYFIELDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(six_planes_give_32_colours_and_their_halves),
        RIG_TEST(ham_modifies_the_colour_to_its_left),
        RIG_TEST(high_resolution_widens_the_whole_picture),
        RIG_TEST(dual_playfield_has_a_view_of_each),
        RIG_TEST(pf2pri_puts_playfield_2_in_front),
        RIG_TEST(an_undefined_priority_shows_colour_0_not_what_is_behind),
        RIG_TEST(bplcon1_scrolls_the_same_line_and_changes_no_fetch),
        RIG_TEST(odd_and_even_planes_have_their_own_modulo),
        RIG_TEST(the_window_hides_what_is_outside_it),
        RIG_TEST(a_write_behind_the_beam_is_not_shown_and_one_ahead_is),
        RIG_TEST(a_sprite_is_reused_further_down),
        RIG_TEST(lower_sprites_win_unless_attached),
        RIG_TEST(each_playfield_has_its_place_among_the_sprites),
        RIG_TEST(an_armed_sprite_repeats_without_dma_but_not_in_the_border),
        RIG_TEST(an_early_fetch_takes_the_last_sprites_slots),
        RIG_TEST(collisions_are_found_undrawn_and_cleared_by_reading),
        RIG_TEST(the_playfields_collide_where_both_match),
    };
    return RIG_RUN_TESTS(tests);
}
