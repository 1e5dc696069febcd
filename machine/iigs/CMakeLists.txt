target_sources(playfield_machine PRIVATE
    board.c
    bus.c
    input.c
    io.c
    memory.c
    vgc.c
    fast/cpu.c
    fast/cycles.c
    fast/pages.c
    fast/pixels.c
    fast/run.c
    fast/video.c
)

# Tracking every variable through the inlined CPU would take most of its compile time.
set_source_files_properties(fast/cpu.c TARGET_DIRECTORY playfield_machine
                            PROPERTIES COMPILE_OPTIONS -g1)
