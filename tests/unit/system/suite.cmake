# The guest is position-independent, so that its bytes can be a hunk or a raw binary as they are.
set(built ${CMAKE_CURRENT_BINARY_DIR}/system_guest)
amiga_compile(${CMAKE_CURRENT_LIST_DIR}/guest/cases.c ${built}.o -mpcrel -fno-toplevel-reorder)
add_custom_command(OUTPUT ${built}.bin
    COMMAND ${M68K_LD} -z noexecstack -Ttext=0 -e 0 --oformat binary -o ${built}.bin ${built}.o
    DEPENDS ${built}.o VERBATIM)
playfield_embed(system_guest ${built}.bin)

# Never built. It gives clang-tidy a compile command.
add_library(system_guest_lint OBJECT EXCLUDE_FROM_ALL unit/system/guest/cases.c)

playfield_test(amiga-system $<TARGET_OBJECTS:loader_fixture> unit/system/system_test.c)
target_link_libraries(test-amiga-system PRIVATE system_guest)
