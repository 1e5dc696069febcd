# The scenes are a library of their own so that the demo's tests can paint them too.
add_library(three_layer_scene STATIC
            animated.c canvas.c cave.c colours.c far.c middle.c near.c scene.c)
target_include_directories(three_layer_scene PUBLIC ..)
playfield_strict(three_layer_scene)

add_executable(three-layer-pack pack.c)
target_link_libraries(three-layer-pack PRIVATE three_layer_scene)
playfield_strict(three-layer-pack)
