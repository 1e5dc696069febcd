add_subdirectory(amiga)
add_subdirectory(iigs)
