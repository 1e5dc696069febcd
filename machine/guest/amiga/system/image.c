#include "common/guest.h"

extern const uint8_t a500_boot_image[], a500_boot_image_end[];

const guest_rom a500_boot_rom = {.start = a500_boot_image, .end = a500_boot_image_end};
