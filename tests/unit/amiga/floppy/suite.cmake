foreach(topic controller)
    playfield_test(amiga-floppy-${topic} unit/amiga/rig.c unit/amiga/floppy/guest.c
                   unit/amiga/floppy/${topic}_test.c)
endforeach()
