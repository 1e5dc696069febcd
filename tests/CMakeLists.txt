pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

set(PLAYFIELD_VECTORS "" CACHE PATH "A folder of public CPU test vectors to run as well")

# A cmocka program, `test-NAME`, that may look inside the machine library.
function(playfield_test name)
    add_executable(test-${name} ${ARGN})
    target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/machine
                               ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test-${name} PRIVATE playfield_machine PkgConfig::CMOCKA)
    add_test(NAME ${name} COMMAND test-${name})
endfunction()

file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */suite.cmake)
foreach(suite ${suites})
    include(${suite})
endforeach()
