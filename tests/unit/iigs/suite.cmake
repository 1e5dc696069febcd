foreach(part timing memory video devices)
    playfield_test(iigs-${part} unit/iigs/${part}_test.c unit/iigs/fixture.c)
endforeach()
