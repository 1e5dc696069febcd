# The art is a library of its own, since the demo's test composes its expected pictures from it.
add_library(fast_bobs_art STATIC art/formation.c art/landscape.c art/player.c art/shapes.c)
target_include_directories(fast_bobs_art PUBLIC art)
target_link_libraries(fast_bobs_art PUBLIC m)
playfield_strict(fast_bobs_art)

add_executable(fast-bobs-export art/export.c)
target_link_libraries(fast-bobs-export PRIVATE fast_bobs_art)
playfield_strict(fast-bobs-export)

set(art_files)
foreach(part constants formation flight images player display)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/art_${part}.i)
    add_custom_command(OUTPUT ${file} COMMAND fast-bobs-export ${part} ${file}
                       DEPENDS fast-bobs-export VERBATIM)
    list(APPEND art_files ${file})
endforeach()

# blits.s comes last: its lists are long, and short addresses must reach all that lies before them.
amiga_rom(fast_bobs_image
          SOURCES main.s settings.s bobs.s mixed.s images.s player.s display.s blits.s
          DEPENDS fast_bobs.i ${art_files})
target_sources(playfield_machine PRIVATE demo.c)
