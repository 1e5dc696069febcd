playfield_test(three-layer demos/three_layer/audience.c demos/three_layer/picture.c
               demos/three_layer/test_three_layer.c)
target_link_libraries(test-three-layer PRIVATE three_layer_scene)

playfield_test(iigs-boot-rom demos/three_layer/test_boot_rom.c)
