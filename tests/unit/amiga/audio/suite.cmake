foreach(topic channel sound)
    playfield_test(amiga-${topic} unit/amiga/rig.c unit/amiga/audio/${topic}_test.c)
endforeach()
target_link_libraries(test-amiga-sound PRIVATE m)
