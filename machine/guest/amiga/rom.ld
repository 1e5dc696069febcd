/* A boot ROM with one program in it. boot.s copies the program to chip RAM and calls `main`. */
MEMORY {
    /* The vectors come first. The host writes the parameters, so nothing here may clear them. */
    parameters : ORIGIN = 0x000400, LENGTH = 0x80
    readings   : ORIGIN = 0x000480, LENGTH = 0x80
    chip       : ORIGIN = 0x001000, LENGTH = 512K - 0x1000
    rom        : ORIGIN = 0xFC0000, LENGTH = 256K - 16
    rom_end    : ORIGIN = 0xFFFFF0, LENGTH = 16
}

ENTRY(reset)

SECTIONS {
    .boot : { *(.boot) } > rom
    /*
     * A program's .rom section is not copied, and no DMA can read it. The long at rom_data holds its
     * address. An export puts it at the top of the first 512 KiB, so read it before using that RAM.
     */
    .rom : ALIGN(4) { rom_data_start = .; *(.rom) . = ALIGN(4); rom_data_end = .; } > rom
    .parameters (NOLOAD) : { *(.parameters) } > parameters
    .readings (NOLOAD) : { *(.readings) } > readings
    .program : { *(.text .text.*) *(.rodata .rodata.*) *(.data) . = ALIGN(4); } > chip AT > rom
    .bss (NOLOAD) : { *(.bss) . = ALIGN(4); } > chip
    .vector_numbers : { *(.vector_numbers) } > rom_end
}

rom_data = 4; /* in place of a reset vector, which is never read from RAM */
stack_top = ORIGIN(chip);
program_in_rom = LOADADDR(.program);
program_end_in_rom = LOADADDR(.program) + SIZEOF(.program);
program_start = ADDR(.program);
program_end = ADDR(.program) + SIZEOF(.program);
bss_start = ADDR(.bss);
bss_end = ADDR(.bss) + SIZEOF(.bss);
