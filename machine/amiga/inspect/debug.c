#include "amiga/inspect/debug.h"

#include "amiga/core/amiga.h"
#include "cpu/m68k/disassemble.h"

static void add_word(register_list *list, unsigned reg, unsigned value) {
    registers_add(list, CUSTOM_BASE + reg, (uint16_t)value, 2);
}

static void add_pointer(register_list *list, unsigned reg, uint32_t value) {
    registers_add(list, CUSTOM_BASE + reg, value & (MEMORY_CHIP_SPACE - 1), 4);
}

static void list_68020(register_list *list, const m68k *cpu, const m68020 *more) {
    registers_add_internal(list, (pf_name){"MSP"}, more->master ? m68k_ssp(cpu) : more->spare_sp,
                           4);
    registers_add_internal(list, (pf_name){"ISP"}, more->master ? more->spare_sp : m68k_ssp(cpu),
                           4);
    registers_add_internal(list, (pf_name){"VBR"}, more->vbr, 4);
    registers_add_internal(list, (pf_name){"CACR"}, more->cacr, 4);
    registers_add_internal(list, (pf_name){"CAAR"}, more->caar, 4);
    registers_add_internal(list, (pf_name){"SFC"}, more->sfc, 1);
    registers_add_internal(list, (pf_name){"DFC"}, more->dfc, 1);
}

static void list_cpu(register_list *list, const m68k *cpu, const m68020 *more) {
    for (unsigned i = 0; i < 16; i++)
        registers_add_internal(list, (pf_name){{i < 8 ? 'D' : 'A', (char)('0' + i % 8)}}, cpu->r[i],
                               4);
    registers_add_internal(list, (pf_name){"PC"}, cpu->pc, 4);
    registers_add_internal(list, (pf_name){"SR"}, m68020_sr(cpu, more), 2);
    registers_add_internal(list, (pf_name){"USP"}, m68k_usp(cpu), 4);
    registers_add_internal(list, (pf_name){"SSP"}, m68k_ssp(cpu), 4);
}

static void list_control(register_list *list, const amiga *board) {
    static const uint8_t readable[] = {DMACONR, INTENAR, INTREQR, ADKCONR, VPOSR,  VHPOSR,
                                       JOY0DAT, JOY1DAT, POTGOR,  SERDATR, DSKBYTR};
    list->group = "control";
    for (size_t i = 0; i < sizeof readable; i++)
        add_word(list, readable[i], custom_peek(&board->chips, readable[i]));
    add_word(list, SERPER, board->chips.uart.serper);
    add_pointer(list, DSKPTH, board->chips.disk.pointer);
    add_word(list, DSKLEN, board->chips.disk.dsklen);
    add_word(list, DSKSYNC, board->chips.disk.dsksync);

    list->group = "copper";
    add_pointer(list, COP1LCH, board->chips.copper.locations[0]);
    add_pointer(list, COP2LCH, board->chips.copper.locations[1]);
    registers_add_internal(list, (pf_name){"COPPC"},
                           board->chips.copper.pc & (MEMORY_CHIP_SPACE - 1), 4);
    add_word(list, COPCON, board->chips.copper.danger ? COPCON_CDANG : 0);
}

static void list_blitter(register_list *list, const chipset *chips) {
    const blitter *chip = &chips->blitter;
    static const uint8_t order[] = {BLITTER_A, BLITTER_B, BLITTER_C, BLITTER_D};
    list->group = "blitter";
    add_word(list, BLTCON0, chip->con0);
    add_word(list, BLTCON1, chip->con1);
    add_word(list, BLTAFWM, chip->first_mask);
    add_word(list, BLTALWM, chip->last_mask);
    for (size_t i = 0; i < sizeof order; i++) {
        add_pointer(list, BLTCPTH + 4U * order[i], chip->pointers[order[i]]);
        add_word(list, BLTCMOD + 2U * order[i], (uint16_t)chip->modulos[order[i]]);
    }
    add_word(list, BLTADAT, chip->a_data);
    add_word(list, BLTBDAT, chip->b_data);
    add_word(list, BLTCDAT, chip->c_data);
    if (custom_exists(chips, BLTSIZV)) {
        add_word(list, BLTSIZV, chip->rows_left % BLITTER_BIG_HEIGHT);
        add_word(list, BLTSIZH, chip->width % BLITTER_BIG_WIDTH);
        return;
    }
    add_word(list, BLTSIZE,
             (unsigned)chip->rows_left << BLTSIZE_HEIGHT_SHIFT | chip->width % BLITTER_MAX_WIDTH);
}

static unsigned beam_word(unsigned line, unsigned x) {
    return line << 8 | (x & UINT8_MAX);
}

/* The half of DIWHIGH for one corner of the window. */
static unsigned high_bits(unsigned line, unsigned dot) {
    return line >> 8 | dot % LISA_PIXEL_DOTS << DIWHIGH_FINE_SHIFT |
           (dot / LISA_PIXEL_DOTS & DENISE_STOP_H8 ? DIWHIGH_H8 : 0);
}

/* The table of registers says which of them these chips have. */
static void add_if_present(register_list *list, const chipset *chips, unsigned reg,
                           unsigned value) {
    if (custom_exists(chips, reg))
        add_word(list, reg, value);
}

/* `left` and `right` are the window's edges, in Lisa's dots. */
static void list_display(register_list *list, const chipset *chips, unsigned left, unsigned right) {
    const video_controls *controls = video_controls_of(chips);
    const bitplanes *planes = &chips->bitplanes;
    list->group = "display";
    add_word(list, BPLCON0, controls->bplcon0);
    add_word(list, BPLCON1, controls->bplcon1);
    add_word(list, BPLCON2, controls->bplcon2);
    add_if_present(list, chips, BPLCON3,
                   controls->bplcon3 &
                       (chipset_has_lisa(chips) ? UINT16_MAX : DENISE_BPLCON3_BITS));
    add_if_present(list, chips, BPLCON4, controls->bplcon4);
    add_if_present(list, chips, FMODE, controls->fmode);
    add_if_present(list, chips, BEAMCON0, chips->agnus.beamcon0);
    add_if_present(list, chips, HTOTAL, chips->agnus.htotal);
    add_if_present(list, chips, VTOTAL, chips->agnus.vtotal);
    add_if_present(list, chips, VBSTRT, chips->agnus.vbstrt);
    add_if_present(list, chips, VBSTOP, chips->agnus.vbstop);
    add_if_present(list, chips, DIWHIGH,
                   high_bits(planes->window_stop, right) << 8 |
                       high_bits(planes->window_start, left));
    add_word(list, DIWSTRT, beam_word(planes->window_start, left / LISA_PIXEL_DOTS));
    add_word(list, DIWSTOP, beam_word(planes->window_stop, right / LISA_PIXEL_DOTS));
    add_word(list, DDFSTRT, planes->setup.ddfstrt);
    add_word(list, DDFSTOP, planes->setup.ddfstop);
    add_word(list, BPL1MOD, (uint16_t)planes->modulos[0]);
    add_word(list, BPL2MOD, (uint16_t)planes->modulos[1]);
    for (unsigned plane = 0; plane < AMIGA_MAX_PLANES; plane++)
        if (custom_exists(chips, BPL1PTH + 4 * plane))
            add_pointer(list, BPL1PTH + 4 * plane, planes->pointers[plane]);
    add_word(list, CLXCON, controls->clxcon);
    add_if_present(list, chips, CLXCON2, controls->clxcon2);
    add_word(list, CLXDAT, controls->clxdat);
}

/* `fine` is the two bits of its position below a low-resolution pixel. */
static void list_sprite(register_list *list, const sprite_dma *dma, unsigned i, denise_sprite one,
                        unsigned fine) {
    unsigned start = dma->start_lines[i], stop = dma->stop_lines[i];
    unsigned control = (one.attached ? SPRCTL_ATT : 0U) | (start >> 8 & 1) * SPRCTL_SV8 |
                       (stop >> 8 & 1) * SPRCTL_EV8 | (start >> 9) * SPRCTL_SV9 |
                       (stop >> 9) * SPRCTL_EV9 | (one.position & SPRCTL_SH0) |
                       fine << SPRCTL_FINE_SHIFT;
    list->group = "sprites";
    add_pointer(list, SPR0PTH + 4 * i, dma->pointers[i]);
    add_word(list, SPR0POS + 8 * i, beam_word(start, one.position >> 1));
    add_word(list, SPR0CTL + 8 * i, beam_word(stop, control));
    add_word(list, SPR0DATA + 8 * i, one.data[0]);
    add_word(list, SPR0DATB + 8 * i, one.data[1]);
}

static void list_denise(register_list *list, const amiga *board) {
    const denise *chip = &board->chips.denise;
    list_display(list, &board->chips, chip->window_start * LISA_PIXEL_DOTS,
                 chip->window_stop * LISA_PIXEL_DOTS);
    list->group = "colours";
    for (unsigned i = 0; i < DENISE_COLOURS; i++)
        add_word(list, COLOR00 + 2 * i, chip->colours[i]);
    for (unsigned i = 0; i < AMIGA_SPRITES; i++)
        list_sprite(list, &board->chips.sprite_dma, i, chip->sprites[i],
                    chip->sprites[i].is_late ? 2 : 0);
}

/* All 256 colours go by the names RGB000 and on, as $RRGGBB. A sprite's data is its first word. */
static void list_lisa(register_list *list, const amiga *board) {
    const lisa *chip = &board->chips.lisa;
    list_display(list, &board->chips, chip->window_start, chip->window_stop);
    list->group = "colours";
    for (unsigned i = 0; i < LISA_COLOURS; i++)
        registers_add_internal(list, registers_name("RGB###", i),
                               __builtin_bswap32(chip->colours[i]) >> 8, 3);
    for (unsigned i = 0; i < AMIGA_SPRITES; i++) {
        const lisa_sprite *one = &chip->sprites[i];
        denise_sprite coarse = {
            .position = one->position / LISA_PIXEL_DOTS,
            .data = {(uint16_t)(one->data[0] >> 48), (uint16_t)(one->data[1] >> 48)},
            .attached = one->attached};
        list_sprite(list, &board->chips.sprite_dma, i, coarse, one->position % LISA_PIXEL_DOTS);
    }
}

static void list_audio(register_list *list, const audio_channel *channels) {
    list->group = "audio";
    for (unsigned i = 0; i < AUDIO_CHANNELS; i++) {
        add_pointer(list, AUD0LCH + 16 * i, channels[i].location);
        add_word(list, AUD0LEN + 16 * i, channels[i].length);
        add_word(list, AUD0PER + 16 * i, channels[i].period);
        add_word(list, AUD0VOL + 16 * i, channels[i].volume);
    }
}

static void list_cias(register_list *list, const amiga *board) {
    list->group = "cia";
    for (unsigned which = 0; which < CIA_COUNT; which++) {
        for (unsigned reg = 0; reg < CIA_REGISTERS; reg++) {
            uint32_t address = (which == CIA_A ? CIA_A_BASE : CIA_B_BASE) + (reg << 8);
            uint16_t word = cias_peek(&board->chips, address & ~1U);
            if (reg != CIA_TODHI + 1)
                registers_add(list, address, (uint8_t)(which == CIA_A ? word : word >> 8), 1);
        }
    }
}

void amiga_list_registers(const void *opaque, register_list *list) {
    const amiga *board = opaque;
    list_cpu(list, &board->cpu.m68k, &board->cpu020.registers);
    if (amiga_has_68020(board))
        list_68020(list, &board->cpu.m68k, &board->cpu020.registers);
    if (!list->rows) /* only the CPU's are wanted */
        return;
    list_control(list, board);
    list_blitter(list, &board->chips);
    (chipset_has_lisa(&board->chips) ? list_lisa : list_denise)(list, board);
    list_audio(list, board->chips.audio);
    list_cias(list, board);
}

void amiga_disassemble_cpu(const void *opaque, listing *code) {
    const amiga *board = opaque;
    m68k_disassemble(code, &board->cpu.m68k, amiga_has_68020(board), CUSTOM_BASE);
}

void amiga_disassemble_copper(const void *opaque, listing *code) {
    enum { NOT_MOVE = 1, SKIP = 1, BFD = 1 << 15, ALL_COMPARED = 0x7FFE, NEVER = 0xFFFF };
    (void)opaque;
    uint16_t first = listing_word(code);
    uint16_t second = listing_word(code);
    if (!(first & NOT_MOVE)) {
        unsigned reg = first & CUSTOM_MASK;
        listing_put(code, "move #$%04X,", second);
        if (!listing_put_name(code, CUSTOM_BASE + reg))
            listing_put(code, "$%03X", reg);
        listing_set_flow(code, reg == COPJMP1 || reg == COPJMP2 ? PF_FLOW_JUMP : PF_FLOW_ON);
        return;
    }
    listing_put(code, "%s $%02X,$%02X", second & SKIP ? "skip" : "wait", first >> 8, first & 0xFE);
    if ((second & ALL_COMPARED) != ALL_COMPARED)
        listing_put(code, " mask $%02X,$%02X", second >> 8 & 0x7F, second & 0xFE);
    if (!(second & BFD))
        listing_put(code, " and the blitter");
    if (first == NEVER && second == (BFD | ALL_COMPARED))
        listing_set_flow(code, PF_FLOW_RETURN);
}
