playfield_test(fast-bobs ${CMAKE_CURRENT_LIST_DIR}/fast_bobs_test.c
               ${CMAKE_CURRENT_LIST_DIR}/model.c)
target_link_libraries(test-fast-bobs PRIVATE fast_bobs_art)

playfield_test(a500-boot-rom ${CMAKE_CURRENT_LIST_DIR}/boot_rom_test.c)
