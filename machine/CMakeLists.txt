# Each folder adds its own sources. Only include/ is visible to those who link the library.
add_library(playfield_machine STATIC)
target_include_directories(playfield_machine PUBLIC include PRIVATE .)
playfield_strict(playfield_machine)

foreach(part common m68k w65816 amiga iigs guest)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
        add_subdirectory(${part})
    endif()
endforeach()

install(TARGETS playfield_machine)
install(FILES include/playfield.h TYPE INCLUDE)
