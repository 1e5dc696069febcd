target_sources(playfield_machine PRIVATE m68k.c)
