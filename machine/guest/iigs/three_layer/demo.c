#include "common/guest.h"

/* layout.inc has the same addresses. */
enum { BG0_SPEED = 0x300, BG1_SPEED = 0x302, BG2_SPEED = 0x304, RIPPLE = 0x306 };

#define SPEED(param_name, param_address, speed, text)                                              \
    {                                                                                              \
        .name = (param_name), .description = (text), .kind = PF_PARAM_INTEGER, .minimum = -16,     \
        .maximum = 16, .initial = (speed), .address = (param_address)                              \
    }

extern const uint8_t three_layer_image[], three_layer_image_end[];

static const guest_rom roms[] = {{three_layer_image, three_layer_image_end}};
static const char *const models[] = {"iigs"};

static const pf_param params[] = {
    SPEED("bg0_speed", BG0_SPEED, 4,
          "Pixels a picture that the near layer, the trees and the shore, moves to the left. "
          "It moves in steps of 4."),
    SPEED("bg1_speed", BG1_SPEED, 2,
          "Pixels a picture that the middle layer, the islands, moves to the left. "
          "It moves in steps of 2."),
    SPEED("bg2_speed", BG2_SPEED, 1,
          "Pixels a picture that the far layer, the sky and the mountains, moves to the left. "
          "It moves in steps of 2."),
    {.name = "ripple",
     .description = "Whether the lake ripples, by a start address of its own for each line.",
     .kind = PF_PARAM_BOOLEAN,
     .maximum = 1,
     .initial = 1,
     .address = RIPPLE},
};

const guest_demo three_layer_demo = {
    .info = {.name = "three-layer",
             .title = "Three layers",
             .description = "Three layers that scroll apart on a machine with no scrolling "
                            "hardware, pushed onto the screen by compiled code. The technique is "
                            "Lucas Scharenbroich's, from GTE. Hold left or right to steer.",
             .models = models,
             .model_count = sizeof(models) / sizeof(models[0]),
             .params = params,
             .param_count = sizeof(params) / sizeof(params[0])},
    .roms = roms,
};
