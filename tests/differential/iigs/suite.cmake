playfield_test(iigs-cores differential/iigs/cores_test.c differential/iigs/random_code.c
               cpu/w65816_opcodes.c)
