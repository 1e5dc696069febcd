# One copy of the 68000's core serves the vectors and the unit tests.
add_library(m68k_rig STATIC cpu/m68k_rig.c)
target_include_directories(m68k_rig PUBLIC ${PROJECT_SOURCE_DIR}/machine ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(m68k_rig PUBLIC playfield_machine)

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
file(GLOB w65816_runner CONFIGURE_DEPENDS cpu/w65816*.c)
add_executable(cpu-vectors cpu/main.c cpu/m68k_case.c cpu/m68k_vectors.c ${w65816_runner})
target_link_libraries(cpu-vectors PRIVATE m68k_rig PkgConfig::JANSSON)
if(w65816_runner)
    target_compile_definitions(cpu-vectors PRIVATE HAVE_W65816)
endif()

if(PLAYFIELD_VECTORS)
    add_test(NAME vectors-m68000 COMMAND cpu-vectors ${PLAYFIELD_VECTORS}/m68000)
    if(w65816_runner)
        add_test(NAME vectors-65816 COMMAND cpu-vectors ${PLAYFIELD_VECTORS}/65816)
    endif()
endif()
