/* The score, the lives and the radar. Each screen has its own plane for them; the CPU draws it. */
#ifndef MAZE_PANEL_H
#define MAZE_PANEL_H

#include "guest/amiga/maze/screen.h"

extern const uint8_t panel_backdrop[PANEL_BACKDROP_PLANES][PANEL_HEIGHT * PANEL_ROW_BYTES];

const uint8_t *panel_text_plane(uint16_t number);
void panel_draw(uint16_t number);

#endif
