file(GLOB sources CONFIGURE_DEPENDS *.c aga/*.c fast/*.c)
target_sources(playfield_machine PRIVATE ${sources})

add_subdirectory(loader)
add_subdirectory(export)
