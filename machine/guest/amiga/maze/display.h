/* The Copper lists, one for each screen: the scrolling view, and the panel below it. */
#ifndef MAZE_DISPLAY_H
#define MAZE_DISPLAY_H

#include "guest/amiga/maze/screen.h"

/* Starts the DMA, with nothing on show. */
void display_start(void);

/* Points a screen's list at the camera's position in it. */
void display_scroll(uint16_t number, const screen *shown);

/* These two take effect when the next frame starts. */
void display_blank(void);
void display_show(uint16_t number);

#endif
