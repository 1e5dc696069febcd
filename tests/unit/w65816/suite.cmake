set(w65816_rig cpu/w65816_rig.c cpu/w65816_opcodes.c)
playfield_test(w65816 unit/w65816/w65816_test.c ${w65816_rig})

add_executable(w65816-functional unit/w65816/functional.c ${w65816_rig})
target_include_directories(w65816-functional PRIVATE ${PROJECT_SOURCE_DIR}/machine
                           ${PROJECT_SOURCE_DIR}/tests)
if(PLAYFIELD_VECTORS)
    add_test(NAME w65816-functional
             COMMAND w65816-functional ${PLAYFIELD_VECTORS}/65816-functional/tests-full.txt)
endif()
