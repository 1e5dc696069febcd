; Markers for Apple IIgs programs: they tell Playfield when a picture is finished and what the time
; was spent on. For ca65; machine/guest/README.md is the manual.
;
; A marker writes one byte to ROM, which a real machine ignores, so they can stay in a finished
; program. They work with an accumulator of either width, and use neither the stack, the direct
; page nor the data bank: they are safe while the stack is on the screen.

.ifndef PF_MARKERS

PF_MARKERS            = $FEA000
PF_PICTURE_END        = PF_MARKERS + 2 * 1
PF_PICTURE_BEGIN      = PF_MARKERS + 2 * 2
PF_FRAMES_PER_PICTURE = PF_MARKERS + 2 * 3
PF_ZONE               = PF_MARKERS + 2 * 4
PF_VERDICT            = PF_MARKERS + 2 * 5

; Work on a picture starts here. Optional; changes no register.
.macro pf_picture_begin
        sta f:PF_PICTURE_BEGIN
.endmacro

; A picture is finished. Changes no register.
.macro pf_picture_end
        sta f:PF_PICTURE_END
.endmacro

; A picture that takes more than this many frames, 1 to 255, is an overrun. Changes A, N and Z.
.macro pf_frames_per_picture frames
        .assert (frames) >= 1 && (frames) <= 255, error, "frames per picture must be from 1 to 255"
        lda #(frames)
        sta f:PF_FRAMES_PER_PICTURE
.endmacro

; Time from here on belongs to this zone, 1 to 15, or to none with 0. Changes A, N and Z.
.macro pf_zone zone
        .assert (zone) >= 0 && (zone) <= 15, error, "a zone must be from 0 to 15"
        lda #(zone)
        sta f:PF_ZONE
.endmacro

; The program's own verdict, which a scenario can wait for. The first failure stands. Both change A,
; N and Z.
.macro pf_pass
        lda #0
        sta f:PF_VERDICT
.endmacro

.macro pf_fail code
        .assert (code) >= 1 && (code) <= 255, error, "a failure's code must be from 1 to 255"
        lda #(code)
        sta f:PF_VERDICT
.endmacro

.endif
