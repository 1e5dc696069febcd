target_sources(playfield_machine PRIVATE export.c)
