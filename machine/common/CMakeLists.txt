find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(playfield_machine SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

target_sources(playfield_machine PRIVATE
    arena.c
    catalog.c
    catalog_search.c
    create.c
    demo.c
    demo_description.c
    error.c
    events.c
    file_kind.c
    hash.c
    machine.c
    markers.c
    output.c
    serial_log.c
    snapshot.c
    snapshot_file.c
    state.c
    utf8.c
)
