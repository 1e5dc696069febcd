set(fast_bobs_parts_a500 art changes figures pictures warnings)
set(fast_bobs_parts_a1200 art fetch pictures)
foreach(model a500 a1200)
    add_library(fast_bobs_${model}_test_support STATIC ${CMAKE_CURRENT_LIST_DIR}/model.c
                ${CMAKE_CURRENT_LIST_DIR}/run.c)
    target_link_libraries(fast_bobs_${model}_test_support PUBLIC fast_bobs_art_${model}
                          playfield_machine PkgConfig::CMOCKA)
    foreach(part ${fast_bobs_parts_${model}})
        playfield_test(fast-bobs-${model}-${part} ${CMAKE_CURRENT_LIST_DIR}/${part}_test.c)
        target_link_libraries(test-fast-bobs-${model}-${part} PRIVATE
                              fast_bobs_${model}_test_support)
    endforeach()
endforeach()

playfield_test(a500-boot-rom ${CMAKE_CURRENT_LIST_DIR}/boot_rom_test.c)
