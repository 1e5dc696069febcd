add_library(three_layer_audience STATIC demos/three_layer/audience.c demos/three_layer/picture.c)
target_link_libraries(three_layer_audience
                      PUBLIC playfield_machine three_layer_scene PkgConfig::CMOCKA)

playfield_test(three-layer demos/three_layer/three_layer_test.c)
playfield_test(three-layer-modes demos/three_layer/modes_test.c)
playfield_test(three-layer-figures demos/three_layer/figures_test.c)
playfield_test(three-layer-export demos/three_layer/export_test.c)
foreach(name three-layer three-layer-modes three-layer-figures three-layer-export)
    target_link_libraries(test-${name} PRIVATE three_layer_audience)
endforeach()

playfield_test(iigs-boot-rom demos/three_layer/boot_rom_test.c)
