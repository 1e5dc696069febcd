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
    /* A program's .rom section is not copied. The CPU can read it, but no DMA can. */
    .boot : { *(.boot) *(.rom) } > rom
    .parameters (NOLOAD) : { *(.parameters) } > parameters
    .readings (NOLOAD) : { *(.readings) } > readings
    .program : { *(.text .text.*) *(.rodata .rodata.*) *(.data) . = ALIGN(4); } > chip AT > rom
    .bss (NOLOAD) : { *(.bss) . = ALIGN(4); } > chip
    .vector_numbers : { *(.vector_numbers) } > rom_end
}

stack_top = ORIGIN(chip);
program_in_rom = LOADADDR(.program);
program_start = ADDR(.program);
program_end = ADDR(.program) + SIZEOF(.program);
bss_start = ADDR(.bss);
bss_end = ADDR(.bss) + SIZEOF(.bss);
