# Any test that needs the packages in tests/package.json requires the fixture `node_modules`.
add_test(NAME node_modules COMMAND npm ci WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests)
set_tests_properties(node_modules PROPERTIES FIXTURES_SETUP node_modules)

# The daemon with a demo of known figures in place of the real ones, whose catalogue it replaces.
add_executable(test-metronome-daemon ${PROJECT_SOURCE_DIR}/server/main.c e2e/metronome.c)
target_compile_definitions(test-metronome-daemon PRIVATE PLAYFIELD_VERSION="${PROJECT_VERSION}")
target_include_directories(test-metronome-daemon PRIVATE ${PROJECT_SOURCE_DIR}/machine)
target_link_libraries(test-metronome-daemon PRIVATE playfield_server)
add_custom_target(e2e-programs DEPENDS playfield test-metronome-daemon)

file(GLOB e2e_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.test.mjs)
foreach(file ${e2e_files})
    get_filename_component(topic ${file} NAME_WE)
    add_test(NAME e2e-${topic} COMMAND node ${file})
    set_tests_properties(e2e-${topic} PROPERTIES LABELS e2e FIXTURES_REQUIRED node_modules
                         ENVIRONMENT PLAYFIELD=$<TARGET_FILE:playfield> TIMEOUT 300)
endforeach()
