#include "amiga/debug.h"

#include "amiga/amiga.h"
#include "m68k/disassemble.h"

static void add_word(register_list *list, unsigned reg, unsigned value) {
    registers_add(list, CUSTOM_BASE + reg, (uint16_t)value, 2);
}

static void add_pointer(register_list *list, unsigned reg, uint32_t value) {
    registers_add(list, CUSTOM_BASE + reg, value & (MEMORY_CHIP_SPACE - 1), 4);
}

static void list_cpu(register_list *list, const m68k *cpu) {
    for (unsigned i = 0; i < 16; i++)
        registers_add_internal(list, registers_name(i < 8 ? "D#" : "A#", i % 8), cpu->r[i], 4);
    registers_add_internal(list, (pf_name){"PC"}, cpu->pc, 4);
    registers_add_internal(list, (pf_name){"SR"}, m68k_sr(cpu), 2);
    registers_add_internal(list, (pf_name){"USP"}, m68k_usp(cpu), 4);
    registers_add_internal(list, (pf_name){"SSP"}, m68k_ssp(cpu), 4);
}

static void list_control(register_list *list, const amiga *board) {
    static const uint8_t readable[] = {DMACONR, INTENAR, INTREQR, ADKCONR, VPOSR,  VHPOSR,
                                       JOY0DAT, JOY1DAT, POTGOR,  SERDATR, DSKBYTR};
    const amiga_state *state = &board->state;
    list->group = "control";
    for (size_t i = 0; i < sizeof readable; i++)
        add_word(list, readable[i], custom_peek(board, readable[i]));
    add_word(list, SERPER, state->uart.serper);
    add_pointer(list, DSKPTH, state->disk.pointer);
    add_word(list, DSKLEN, state->disk.dsklen);
    add_word(list, DSKSYNC, state->disk.dsksync);

    list->group = "copper";
    add_pointer(list, COP1LCH, state->copper.locations[0]);
    add_pointer(list, COP2LCH, state->copper.locations[1]);
    registers_add_internal(list, (pf_name){"COPPC"}, state->copper.pc & (MEMORY_CHIP_SPACE - 1), 4);
    add_word(list, COPCON, state->copper.danger ? COPCON_CDANG : 0);
}

static void list_blitter(register_list *list, const blitter *chip) {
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
    add_word(list, BLTSIZE,
             (unsigned)chip->rows_left << BLTSIZE_HEIGHT_SHIFT | chip->width % BLITTER_MAX_WIDTH);
}

static unsigned beam_word(unsigned line, unsigned x) {
    return line << 8 | (x & UINT8_MAX);
}

static void list_display(register_list *list, const bitplanes *planes, const denise *chip) {
    list->group = "display";
    add_word(list, BPLCON0, chip->bplcon0);
    add_word(list, BPLCON1, chip->bplcon1);
    add_word(list, BPLCON2, chip->bplcon2);
    add_word(list, DIWSTRT, beam_word(planes->window_start, chip->window_start));
    add_word(list, DIWSTOP, beam_word(planes->window_stop, chip->window_stop));
    add_word(list, DDFSTRT, planes->setup.ddfstrt);
    add_word(list, DDFSTOP, planes->setup.ddfstop);
    add_word(list, BPL1MOD, (uint16_t)planes->modulos[0]);
    add_word(list, BPL2MOD, (uint16_t)planes->modulos[1]);
    for (unsigned plane = 0; plane < OCS_PLANES; plane++)
        add_pointer(list, BPL1PTH + 4 * plane, planes->pointers[plane]);
    add_word(list, CLXCON, chip->clxcon);
    add_word(list, CLXDAT, chip->clxdat);

    list->group = "colours";
    for (unsigned i = 0; i < DENISE_COLOURS; i++)
        add_word(list, COLOR00 + 2 * i, chip->colours[i]);
}

static void list_sprites(register_list *list, const sprite_dma *dma, const denise_sprite *sprites) {
    list->group = "sprites";
    for (unsigned i = 0; i < AMIGA_SPRITES; i++) {
        unsigned start = dma->start_lines[i], stop = dma->stop_lines[i], x = sprites[i].position;
        unsigned control = (sprites[i].attached ? SPRCTL_ATT : 0U) | (start >> 8) * SPRCTL_SV8 |
                           (stop >> 8) * SPRCTL_EV8 | (x & SPRCTL_SH0);
        add_pointer(list, SPR0PTH + 4 * i, dma->pointers[i]);
        add_word(list, SPR0POS + 8 * i, beam_word(start, x >> 1));
        add_word(list, SPR0CTL + 8 * i, beam_word(stop, control));
        add_word(list, SPR0DATA + 8 * i, sprites[i].data[0]);
        add_word(list, SPR0DATB + 8 * i, sprites[i].data[1]);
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
            uint16_t word = cias_peek(board, address & ~1U);
            if (reg != CIA_TODHI + 1)
                registers_add(list, address, (uint8_t)(which == CIA_A ? word : word >> 8), 1);
        }
    }
}

void amiga_list_registers(const void *opaque, register_list *list) {
    const amiga *board = opaque;
    const amiga_state *state = &board->state;
    list_cpu(list, &state->cpu.m68k);
    list_control(list, board);
    list_blitter(list, &state->blitter);
    list_display(list, &state->bitplanes, &state->denise);
    list_sprites(list, &state->sprite_dma, state->denise.sprites);
    list_audio(list, state->audio);
    list_cias(list, board);
}

void amiga_disassemble_cpu(const void *opaque, listing *code) {
    const amiga *board = opaque;
    m68k_disassemble(code, &board->state.cpu.m68k, CUSTOM_BASE);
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
