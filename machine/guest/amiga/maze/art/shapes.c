/* The bobs. The ship and two of the enemies are drawn in letters; the rest are computed. */
#include "guest/amiga/maze/art/art.h"

#include <math.h>
#include <string.h>

typedef uint8_t shape[TILE][TILE];
typedef const char *const drawing[TILE];

/* A letter for each ink, in order. A ship's f is flame, and its F the tip that flickers. */
static const char letters[] = "#,:;dtcWsgYORGPV.";

/* Left halves, which are mirrored. */
static drawing ship_up = {
    ".......#", "......#W", "......#W", ".....#sW", ".....#sc", "..#..#sc", ".#R##gst", ".#s#gsWd",
    ".#sgsWWW", "#gssWsRW", "#sWWsgRs", "#Rsg##gg", ".###.#ff", "......Ff", "......FF", ".......F",
};

/* It is mirrored about its own axis, so only what lies above that counts. */
static drawing ship_slanted = {
    "................", "......##........", ".....#R#...###..", "....#s#..##WW...",
    "..##sg###ssW....", ".#gsssggscc.....", "#RsWWWsstc......", ".#gssWWWd.......",
    "..##gRRW........", "...#gsW.........", "...#fg..........", "..Fff...........",
    "..Ff............", ".FF.............", ".F..............", "................",
};

static drawing crawler[2] = {
    {"........", "...##...", "..#YO#..", "..#O#.##", "...#O#RR", "....#RWY", ".##.#ROO", "#OO#ROYO",
     ".##RROO#", "...#ROR#", ".###RRO#", "#OORRRR#", ".##.#RR#", "...#O###", "..#O#...",
     "...#...."},
    {"........", ".....##.", "....#YO#", "...#O###", "...#O#RR", ".#..#RWY", "#O#.#ROO", ".#O#ROYO",
     "..#RROO#", "...#ROR#", "..##RRO#", ".#ORRRR#", "#O#.#RR#", ".#.#O###", "....#O#.",
     ".....#.."},
};

static drawing hunter_body = {
    "........", ".....###", "...##PPP", "..#PPWPP", "..#PWPPV", ".#PPPV##", ".#PPV#WW", ".#PV#WWW",
    ".#PV#WWW", ".#VVV#WW", ".#VVVV##", "..#VVVVV", "........", "........", "........", "........",
};

static maze_ink ink_of(char letter, int look) {
    if (letter == 'f')
        return look ? INK_WHITE : INK_YELLOW;
    if (letter == 'F')
        return look ? INK_ORANGE : INK_NONE;
    return (maze_ink)(strchr(letters, letter) - letters);
}

static void draw_mirrored(shape to, drawing half, int look) {
    for (int y = 0; y < TILE; y++)
        for (int x = 0; x < TILE / 2; x++)
            to[y][x] = to[y][TILE - 1 - x] = ink_of(half[y][x], look);
}

static void draw_slanted(shape to, drawing half, int look) {
    for (int y = 0; y < TILE; y++)
        for (int x = 0; x + y < TILE; x++)
            to[y][x] = to[TILE - 1 - x][TILE - 1 - y] = ink_of(half[y][x], look);
}

static void turn_clockwise(shape to, shape from) {
    for (int y = 0; y < TILE; y++)
        for (int x = 0; x < TILE; x++)
            to[y][x] = from[TILE - 1 - x][y];
}

static double radius_at(int x, int y, int size) {
    return hypot(x - (size - 1) / 2.0, y - (size - 1) / 2.0);
}

static double angle_at(int x, int y) {
    return atan2(y - (TILE - 1) / 2.0, x - (TILE - 1) / 2.0);
}

static void add_shield(shape to) {
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            double radius = radius_at(x, y, TILE);
            if (radius > 7 && radius < 8.1)
                to[y][x] = x + y < TILE / 2 ? INK_WHITE : INK_WALL_LIGHT;
        }
    }
}

static void paint_ship(shape *shapes) {
    for (int look = 0; look < SHIP_LOOKS; look++) {
        draw_mirrored(shapes[look], ship_up, look == 1);
        draw_slanted(shapes[SHIP_LOOKS + look], ship_slanted, look == 1);
    }
    for (int i = 2 * SHIP_LOOKS; i < DIRECTIONS * SHIP_LOOKS; i++)
        turn_clockwise(shapes[i], shapes[i - 2 * SHIP_LOOKS]);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        add_shield(shapes[direction * SHIP_LOOKS + SHIP_SHIELDED]);
}

static bool is_inked(shape from, int x, int y) {
    return x >= 0 && y >= 0 && x < TILE && y < TILE && from[y][x] != INK_NONE &&
           from[y][x] != INK_BLACK;
}

static void add_outline(shape to) {
    for (int y = 0; y < TILE; y++)
        for (int x = 0; x < TILE; x++)
            if (to[y][x] == INK_NONE && (is_inked(to, x - 1, y) || is_inked(to, x + 1, y) ||
                                         is_inked(to, x, y - 1) || is_inked(to, x, y + 1)))
                to[y][x] = INK_BLACK;
}

/* Four curved blades round a hub; the four looks make a quarter turn. */
static void paint_spinner(shape to, int look) {
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            double radius = radius_at(x, y, TILE);
            double turn = angle_at(x, y) / acos(0) + radius * 0.1 - look / (double)ENEMY_LOOKS;
            double across_blade = turn - floor(turn);
            if (radius < 2)
                to[y][x] = x + y < TILE - 1 ? INK_WHITE : INK_YELLOW;
            else if (radius < 3)
                to[y][x] = INK_WALL_DARK;
            else if (radius < 7.2 && across_blade < 1.05 - radius * 0.1)
                to[y][x] = across_blade < 0.15 ? INK_YELLOW : INK_GREEN;
        }
    }
    add_outline(to);
}

/* An eye that looks about, over tentacles that sway. */
static void paint_hunter(shape to, int look) {
    static const int sway[ENEMY_LOOKS] = {0, 1, 0, -1};
    draw_mirrored(to, hunter_body, 0);
    for (int y = 7; y <= 8; y++)
        for (int x = 7; x <= 8; x++)
            to[y][x + sway[look]] = y == 7 && x == 7 ? INK_RED : INK_BLACK;
    for (int x = 3; x < TILE - 2; x += 3)
        for (int y = 12; y < TILE - 1; y++)
            to[y][x + (y > 12 ? sway[(look + y + x) % ENEMY_LOOKS] : 0)] =
                y > 12 ? INK_PINK : INK_PURPLE;
    add_outline(to);
}

/* A ball of fire that swells, cools and breaks up from the middle. */
static void paint_blast(shape to, int look) {
    static const maze_ink heat[] = {INK_WHITE, INK_YELLOW, INK_ORANGE, INK_RED, INK_PURPLE};
    static const double outer[BLAST_LOOKS] = {4.5, 6.5, 7.5, 8, 8, 8};
    static const double inner[BLAST_LOOKS] = {0, 0, 0, 2.5, 4.5, 6};
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            double radius = radius_at(x, y, TILE) + 0.8 * sin(7 * angle_at(x, y) + look) + 0.4;
            int cooled = (int)(radius / outer[look] * 2.2 + look * 0.55 - 0.4);
            bool is_gap = look >= 4 && (x * 5 + y * 3 + x * y) % (7 - look) == 0;
            if (radius >= inner[look] && radius < outer[look] && !is_gap)
                to[y][x] = heat[cooled > 4 ? 4 : cooled];
        }
    }
}

/* A broken ring that closes in on a spark. */
static void paint_warp(shape to, int look) {
    for (int y = 0; y < TILE; y++) {
        for (int x = 0; x < TILE; x++) {
            double radius = radius_at(x, y, TILE);
            if (radius < look)
                to[y][x] = INK_WHITE;
            else if (fabs(radius - (7.3 - look)) < 0.7 && sin(4 * angle_at(x, y) + look) > -0.4)
                to[y][x] = look < 2 ? INK_WALL_LIGHT : INK_WHITE;
        }
    }
}

static void paint_bullet(shape bullet, shape spark, int look) {
    for (int y = 0; y < BULLET_SIZE; y++) {
        for (int x = 0; x < BULLET_SIZE; x++) {
            double radius = radius_at(x, y, BULLET_SIZE);
            if (radius < 2.6)
                bullet[y][x] = radius < 1   ? INK_WHITE
                               : radius < 2 ? INK_YELLOW
                               : look       ? INK_RED
                                            : INK_ORANGE;
            if ((x == y || x + y == BULLET_SIZE - 1) && (radius > 3) == look)
                spark[y][x] = look ? INK_ORANGE : INK_WHITE;
        }
    }
}

static void paint_hull(shape hull, shape *looks, int count) {
    for (int look = 0; look < count; look++)
        for (int y = 0; y < TILE; y++)
            for (int x = 0; x < TILE; x++)
                if (looks[look][y][x] != INK_NONE)
                    hull[y][x] = INK_WHITE;
}

void maze_paint_shapes(maze_art *art) {
    shape *shapes = art->shapes;
    memset(art->shapes, INK_NONE, sizeof art->shapes);

    paint_ship(&shapes[SHAPE_SHIP]);
    paint_hull(shapes[SHAPE_SHIP_HULL], &shapes[SHAPE_SHIP], DIRECTIONS * SHIP_LOOKS);
    for (int look = 0; look < ENEMY_LOOKS; look++) {
        draw_mirrored(shapes[SHAPE_ENEMY + look], crawler[look % 2], 0);
        paint_spinner(shapes[SHAPE_ENEMY + ENEMY_LOOKS + look], look);
        paint_hunter(shapes[SHAPE_ENEMY + 2 * ENEMY_LOOKS + look], look);
    }
    for (int kind = 0; kind < ENEMY_KINDS; kind++)
        paint_hull(shapes[SHAPE_ENEMY_HULL + kind], &shapes[SHAPE_ENEMY + kind * ENEMY_LOOKS],
                   ENEMY_LOOKS);
    for (int look = 0; look < BLAST_LOOKS; look++)
        paint_blast(shapes[SHAPE_BLAST + look], look);
    for (int look = 0; look < WARP_LOOKS; look++)
        paint_warp(shapes[SHAPE_WARP + look], look);
    for (int look = 0; look < BULLET_LOOKS; look++)
        paint_bullet(shapes[SHAPE_BULLET + look], shapes[SHAPE_SPARK + look], look);
}
