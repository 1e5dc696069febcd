#include "common/guest.h"

#include "guest/amiga/fast_bobs/art/art.h"

/* rom.ld places the words that main.s declares. */
enum { COUNT_ADDRESS = 0x400, MODE_ADDRESS = 0x402, DRIVER_ADDRESS = 0x404 };

extern const uint8_t fast_bobs_image[], fast_bobs_image_end[];

static const char *const models[] = {"a500"};
static const guest_rom roms[] = {{fast_bobs_image, fast_bobs_image_end}};

static const char *const modes[] = {"copy"};
static const char *const drivers[] = {"cpu"};

static const pf_param params[] = {
    {
        .name = "count",
        .description = "How many bobs are blitted for each picture. 42 fit on the screen; more "
                       "overlap and bite their neighbours, and too many overrun the frame.",
        .kind = PF_PARAM_INTEGER,
        .maximum = MAX_BOBS,
        .initial = FORMATION_TRACKS,
        .address = COUNT_ADDRESS,
    },
    {
        .name = "mode",
        .description = "How a bob is drawn. A copy is one blit, whose blank margins erase the "
                       "bob's old image.",
        .kind = PF_PARAM_CHOICE,
        .choices = modes,
        .address = MODE_ADDRESS,
    },
    {
        .name = "driver",
        .description = "What starts the blits.",
        .kind = PF_PARAM_CHOICE,
        .choices = drivers,
        .address = DRIVER_ADDRESS,
    },
};

const guest_demo fast_bobs_demo = {
    .info =
        {
            .name = "fast-bobs",
            .title = "Dual playfield fast bobs",
            .description = "Bobs on a playfield of their own, each drawn by one plain copy that "
                           "also erases its old image. The technique is Jeroen Knoester's.",
            .models = models,
            .model_count = sizeof(models) / sizeof(models[0]),
            .params = params,
            .param_count = sizeof(params) / sizeof(params[0]),
        },
    .roms = roms,
};
