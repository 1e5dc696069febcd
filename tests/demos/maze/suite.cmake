set(maze_rules ${PROJECT_SOURCE_DIR}/machine/guest/amiga/maze/rules)
add_library(maze_match STATIC demos/maze/match.c demos/maze/model.c ${maze_rules}/autopilot.c
            ${maze_rules}/game.c)
target_include_directories(maze_match PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(maze_match PUBLIC maze_art playfield_machine PkgConfig::CMOCKA)

foreach(part figures game pictures)
    playfield_test(maze-${part} demos/maze/${part}_test.c)
    target_link_libraries(test-maze-${part} PRIVATE maze_match)
endforeach()
