add_library(loader_fixture OBJECT unit/loader/fixture.c support/test_file.c support/amiga_files.c
            support/elf_file.c)
target_include_directories(loader_fixture PRIVATE ${PROJECT_SOURCE_DIR}/machine
                           ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(loader_fixture PRIVATE playfield_machine PkgConfig::CMOCKA)

foreach(topic absolute dos_disk hunk port startup symbol_file user_rom)
    playfield_test(loader-${topic} $<TARGET_OBJECTS:loader_fixture>
                   unit/loader/${topic}_test.c)
endforeach()
