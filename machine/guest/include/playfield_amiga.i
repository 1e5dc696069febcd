/*
 * Markers for Amiga programs: they tell Playfield when a picture is finished and what the time was
 * spent on. For the GNU assembler; machine/guest/README.md is the manual.
 *
 * A marker is one word written to the custom chips' no-op register, so a real Amiga ignores it.
 * The CPU's macros change no register but the condition codes. Give them an address register that
 * holds $DFF000 as `custom`, and they are a word shorter.
 */
        .ifndef PF_MARKER

        .equ    PF_MARKER, 0xDFF1FE
        .equ    PF_MARKER_OFFSET, 0x1FE

        .equ    PF_PICTURE_END, 0xA100
        .equ    PF_PICTURE_BEGIN, 0xA200
        .equ    PF_FRAMES_PER_PICTURE, 0xA300   /* plus the frames, 1 to 255 */
        .equ    PF_ZONE, 0xA400                 /* plus the zone, 0 to 15 */
        .equ    PF_VERDICT, 0xA500              /* plus the code of a failure, 1 to 255 */

        .macro  pf_mark word, custom
        .ifb    \custom
        move.w  #\word,PF_MARKER
        .else
        move.w  #\word,PF_MARKER_OFFSET(\custom)
        .endif
        .endm

/* Adds the two conditions, since a vertical bar may start a comment. */
        .macro  pf_check what, value, least, most
        .if     ((\value) < \least) + ((\value) > \most)
        .error  "\what must be from \least to \most"
        .endif
        .endm

/* Work on a picture starts here. */
        .macro  pf_picture_begin custom
        pf_mark PF_PICTURE_BEGIN, \custom
        .endm

/* The picture is finished. Wait for the blitter first. */
        .macro  pf_picture_end custom
        pf_mark PF_PICTURE_END, \custom
        .endm

/* A picture is late when it takes more than this many frames; 1 until a program says otherwise. */
        .macro  pf_frames_per_picture frames, custom
        pf_check "the frames per picture", \frames, 1, 255
        pf_mark PF_FRAMES_PER_PICTURE+(\frames), \custom
        .endm

/* Time from here on belongs to this zone. Zone 0 is the time outside all others. */
        .macro  pf_zone zone, custom
        pf_check "a zone", \zone, 0, 15
        pf_mark PF_ZONE+(\zone), \custom
        .endm

/* The program's own verdict, which a scenario can wait for. The first failure stands. */
        .macro  pf_pass custom
        pf_mark PF_VERDICT, \custom
        .endm

        .macro  pf_fail code=1, custom
        pf_check "a failure's code", \code, 1, 255
        pf_mark PF_VERDICT+(\code), \custom
        .endm

/* The same as MOVEs in a Copper list. */

        .macro  pf_copper_picture_begin
        .word   PF_MARKER_OFFSET, PF_PICTURE_BEGIN
        .endm

        .macro  pf_copper_picture_end
        .word   PF_MARKER_OFFSET, PF_PICTURE_END
        .endm

        .macro  pf_copper_zone zone
        pf_check "a zone", \zone, 0, 15
        .word   PF_MARKER_OFFSET, PF_ZONE+(\zone)
        .endm

        .endif
