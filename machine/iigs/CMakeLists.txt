target_sources(playfield_machine PRIVATE
    board.c
    bus.c
    debug.c
    input.c
    io.c
    memory.c
    trace.c
    vgc.c
    fast/cpu.c
    fast/cycles.c
    fast/pages.c
    fast/pixels.c
    fast/run.c
    fast/video.c
    loader/export.c
    loader/loader.c
    loader/omf_headers.c
    loader/omf_load.c
    loader/omf_records.c
    loader/outcome.c
    loader/picture.c
    loader/system_names.c
    loader/tool_names.c
)

# Tracking every variable through the inlined CPU would take most of its compile time.
set_source_files_properties(fast/cpu.c TARGET_DIRECTORY playfield_machine
                            PROPERTIES COMPILE_OPTIONS -g1)
