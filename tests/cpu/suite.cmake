# One copy of the 68000's core serves the vectors and the unit tests.
add_library(m68k_rig STATIC cpu/m68k_rig.c)
target_include_directories(m68k_rig PUBLIC ${PROJECT_SOURCE_DIR}/machine ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(m68k_rig PUBLIC playfield_machine)

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
add_executable(cpu-vectors cpu/main.c cpu/m68k_case.c cpu/m68k_vectors.c
               cpu/w65816_opcodes.c cpu/w65816_rig.c cpu/w65816_vectors.c)
target_link_libraries(cpu-vectors PRIVATE m68k_rig PkgConfig::JANSSON)

if(PLAYFIELD_VECTORS)
    add_test(NAME vectors-m68000 COMMAND cpu-vectors ${PLAYFIELD_VECTORS}/m68000)
    add_test(NAME vectors-65816 COMMAND cpu-vectors ${PLAYFIELD_VECTORS}/65816)
endif()
