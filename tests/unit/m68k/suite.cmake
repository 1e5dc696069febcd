foreach(part timing exceptions properties)
    playfield_test(m68k-${part} unit/m68k/${part}_test.c unit/m68k/program.c)
    target_link_libraries(test-m68k-${part} PRIVATE m68k_rig)
endforeach()

playfield_test(m68k-runner unit/m68k/runner_test.c)
target_compile_definitions(test-m68k-runner PRIVATE CPU_VECTORS="$<TARGET_FILE:cpu-vectors>")
add_dependencies(test-m68k-runner cpu-vectors)
