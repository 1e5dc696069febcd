/* The boot ROM runs in place and has no variables: its state lies behind ExecBase. */
MEMORY {
    rom     : ORIGIN = 0xFC0000, LENGTH = 256K - 16
    rom_end : ORIGIN = 0xFFFFF0, LENGTH = 16
}

ENTRY(reset)

SECTIONS {
    /* The rest is ILLEGAL, which catches calls through a null library base. */
    .rom : {
        *(.boot) *(.text .text.*) *(.rodata .rodata.*)
        . = ALIGN(2);
        . = LENGTH(rom);
    } > rom = 0x4AFC
    .vector_numbers : { *(.vector_numbers) } > rom_end
    .variables (NOLOAD) : { *(.data .bss) }
}
ASSERT(SIZEOF(.variables) == 0, "The boot ROM cannot have variables")

cpu_vectors = 0;
sys = 4;
ciab = 0xBFD000;
ciaa = 0xBFE001;
custom = 0xDFF000;
