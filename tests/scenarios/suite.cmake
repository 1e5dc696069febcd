add_test(NAME scenarios COMMAND playfield run ${CMAKE_CURRENT_LIST_DIR})
set_tests_properties(scenarios PROPERTIES LABELS scenarios PROCESSORS 2)
