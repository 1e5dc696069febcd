find_package(Threads REQUIRED)
pkg_check_modules(WEBSOCKETS REQUIRED IMPORTED_TARGET libwebsockets)
pkg_check_modules(UV REQUIRED IMPORTED_TARGET libuv)

add_library(playfield_server STATIC
    base64.c
    log.c
    cli/arguments.c
    cli/attachments.c
    cli/call.c
    cli/launch.c
    cli/open.c
    cli/opened.c
    cli/options.c
    cli/post.c
    cli/serve.c
    cli/watch.c
    host/address.c
    host/broadcast.c
    host/call.c
    host/client.c
    host/describe.c
    host/exchange.c
    host/file_set.c
    host/host.c
    host/instance.c
    host/name.c
    host/pool.c
    host/recipe.c
    host/settings.c
    host/turn.c
    host/upload.c
    methods/audio.c
    methods/catalog.c
    methods/control.c
    methods/create.c
    methods/disks.c
    methods/inputs.c
    methods/memory.c
    methods/methods.c
    methods/outputs.c
    methods/plans.c
    methods/streams.c
    methods/sweeps.c
    net/access.c
    net/http.c
    net/listener.c
    net/metrics.c
    net/websocket.c
    plan/bob.c
    plan/playfield.c
    sweep/outline.c
    sweep/row.c
    sweep/sweep.c
)
target_include_directories(playfield_server PUBLIC .)
target_compile_definitions(playfield_server PUBLIC _GNU_SOURCE)
target_link_libraries(playfield_server PUBLIC playfield_machine playfield_protocol playfield_web
                      PkgConfig::WEBSOCKETS PkgConfig::UV PkgConfig::ZLIB Threads::Threads)
playfield_strict(playfield_server)

add_executable(playfield main.c)
target_compile_definitions(playfield PRIVATE PLAYFIELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(playfield PRIVATE playfield_server)
set_target_properties(playfield PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
playfield_strict(playfield)

install(TARGETS playfield)
