target_sources(playfield_machine PRIVATE loader.c)
