add_library(fast_bobs_test_support STATIC ${CMAKE_CURRENT_LIST_DIR}/model.c
            ${CMAKE_CURRENT_LIST_DIR}/run.c)
target_link_libraries(fast_bobs_test_support PUBLIC fast_bobs_art playfield_machine
                      PkgConfig::CMOCKA)

foreach(part art changes figures pictures warnings)
    playfield_test(fast-bobs-${part} ${CMAKE_CURRENT_LIST_DIR}/${part}_test.c)
    target_link_libraries(test-fast-bobs-${part} PRIVATE fast_bobs_test_support)
endforeach()

playfield_test(a500-boot-rom ${CMAKE_CURRENT_LIST_DIR}/boot_rom_test.c)
