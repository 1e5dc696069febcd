file(GLOB browser_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.test.mjs)
foreach(file ${browser_files})
    get_filename_component(topic ${file} NAME_WE)
    add_test(NAME browser-${topic} COMMAND node ${file})
    set_tests_properties(browser-${topic} PROPERTIES LABELS browser FIXTURES_REQUIRED node_modules
                         ENVIRONMENT PLAYFIELD=$<TARGET_FILE:playfield> TIMEOUT 600)
endforeach()
