/* The map. It has loops and halls, so that there is always another way round and room to fight. */
#include "guest/amiga/maze/art/art.h"

/* Each + is a tile. A cell is two tiles each way, drawn here two letters wide and one high. */
static const char *const plan[2 * CELL_ROWS + 1] = {
    "+--+--+--+--+--+--+--+--+--+--+--+--+--+", "|        |              |              |",
    "+        +  +--+--+--+  +  +--+--+--+  +", "|           |                       |  |",
    "+        +  +  +--+--+--+--+  +--+  +  +", "|        |     |                 |     |",
    "+--+  +--+--+  +  +--+  +--+--+  +--+  +", "|           |                 |        |",
    "+  +--+--+  +--+           +  +  +     +", "|  |                       |           |",
    "+  +  +--+--+  +           +  +--+--+  +", "|     |        |                    |  |",
    "+--+  +  +--+  +--+  +  +--+--+--+  +  +", "|        |           |           |     |",
    "+  +--+--+  +--+--+  +--+--+  +  +  +--+", "|  |              |           |        |",
    "+  +     +     +  +  +--+  +--+        +", "|                    |                 |",
    "+  +--+--+  +--+--+  +  +--+--+        +", "|                             |        |",
    "+--+--+--+--+--+--+--+--+--+--+--+--+--+",
};

void maze_plan_walls(maze_art *art) {
    for (int row = 0; row < MAP_ROWS; row++) {
        int line = row / CELL_TILES * 2 + (row % CELL_TILES != 0);
        for (int column = 0; column < MAP_COLUMNS; column++)
            art->wall_tiles[row][column] = line > 2 * CELL_ROWS || plan[line][column] != ' ';
    }
}
