/* The player's ship, in a sprite's three colours. */
#include "art.h"

#include <string.h>

const uint16_t player_palette[PLAYER_INKS] = {0x000, 0x021, 0x3D4, 0xEFD};

static const char inks[] = " .o#";

/* The right half mirrors it. */
static const char *const left_half[PLAYER_SIZE] = {
    "       .", /**/
    "      .#", /**/
    "      .#", /**/
    "     .o#", /**/
    "     .#.", /**/
    " .  .o#.", /**/
    ".#. .o#.", /**/
    ".#..oo##", /**/
    ".#.oo.o#", /**/
    ".#ooo.o#", /**/
    ".##oo.o#", /**/
    ".#o##.oo", /**/
    ".o..o#..", /**/
    ".o. .o.#", /**/
    " .   ..o", /**/
    "       .", /**/
};

int player_ink(int x, int y) {
    int from_edge = x < PLAYER_SIZE / 2 ? x : PLAYER_SIZE - 1 - x;
    return (int)(strchr(inks, left_half[y][from_edge]) - inks);
}
