# Each folder adds its own sources. Only include/ is visible to those who link the library.
add_library(playfield_machine STATIC)
target_include_directories(playfield_machine PUBLIC include PRIVATE .)
playfield_strict(playfield_machine)

add_subdirectory(common)
add_subdirectory(m68k)
add_subdirectory(w65816)
add_subdirectory(amiga)
add_subdirectory(iigs)
add_subdirectory(guest)

install(TARGETS playfield_machine)
install(FILES include/playfield.h TYPE INCLUDE)
