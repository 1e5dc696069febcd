/* What the invariants assert. A failure says where two machines first differ. */
#ifndef INVARIANTS_CHECKS_H
#define INVARIANTS_CHECKS_H

#include "playfield.h"

/* The time, the digest and the serial output. */
void assert_same_state(pf_machine *a, pf_machine *b);
/* That, the last frame's statistics, and whatever both drew of it. */
void assert_same_frame(pf_machine *a, pf_machine *b);
void assert_same_snapshot(pf_machine *a, pf_machine *b);

/* The last frame keeps playfield.h's promises, on which a host's memory safety rests. */
void assert_frame_is_safe(pf_machine *machine);
/* It also adds up, and has a picture in each view that `draw` asked for. */
void assert_frame_is_sound(pf_machine *machine, unsigned draw);

#endif
