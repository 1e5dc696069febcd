/* An Amiga program that writes every marker from C. */
#include "guest/include/playfield_amiga.h"

void start(void);

const unsigned short copper_list[] = {pf_copper_picture_begin(), pf_copper_picture_end(),
                                      pf_copper_zone(7)};

void start(void) {
    pf_frames_per_picture(3);
    pf_zone(9);
    for (;;) {
        pf_picture_begin();
        pf_picture_end();
    }
}
