* Markers for Apple IIgs programs: they tell Playfield when a picture is finished and what the time
* was spent on. For Merlin 32: `use playfield_iigs.Macs`. machine/guest/README.md is the manual.
*
* A marker writes one byte to ROM, which a real machine ignores, so they can stay in a finished
* program. They work with an accumulator of either width, and use neither the stack, the direct
* page nor the data bank: they are safe while the stack is on the screen.

* Work on a picture starts here. Optional; changes no register.
pf_picture_begin      mac
                      stal  $FEA004
                      <<<

* A picture is finished. Changes no register.
pf_picture_end        mac
                      stal  $FEA002
                      <<<

* A picture that takes more than this many frames, 1 to 255, is an overrun. Changes A, N and Z.
pf_frames_per_picture mac
                      lda   #]1
                      stal  $FEA006
                      <<<

* Time from here on belongs to this zone, 1 to 15, or to none with 0. Changes A, N and Z.
pf_zone               mac
                      lda   #]1
                      stal  $FEA008
                      <<<

* The program's own verdict, which a scenario can wait for. A failure has a code from 1 to 255, and
* the first one stands. Both change A, N and Z.
pf_pass               mac
                      lda   #0
                      stal  $FEA00A
                      <<<

pf_fail               mac
                      lda   #]1
                      stal  $FEA00A
                      <<<
