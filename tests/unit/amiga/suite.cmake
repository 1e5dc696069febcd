foreach(topic blitter board bus copper display ntsc)
    playfield_test(amiga-${topic} unit/amiga/rig.c unit/amiga/${topic}_test.c)
endforeach()
