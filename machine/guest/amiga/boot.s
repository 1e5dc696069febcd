/*
 * The boot ROM. It quietens the chips, copies the program that was linked with it to chip RAM, and
 * jumps to its `main` in supervisor mode, with interrupts and DMA off and CUSTOM in a6.
 * The program's .bss is not cleared.
 */
        .include "hardware.i"

        .equ    ROM_256K_MAGIC, 0x1111
        .equ    BAUD, 115200
        .equ    VECTORS, 256
        .equ    FIRST_EXCEPTION, 2              /* vectors 0 and 1 are reset's */
        .equ    ADDRESS_ERROR, 3
        .equ    SPURIOUS_INTERRUPT, 24
        .equ    STUB_BYTES, 4
        .equ    COPY_BYTES, 48                  /* twelve registers */
        .equ    ALARM_COLOUR, 0x802

        .section .boot, "ax"
        .global reset, serial_print

/* At reset the ROM also lies at address 0, so the JMP's operand is the CPU's first PC. */
        .word   ROM_256K_MAGIC
        jmp     (reset).l

/* Where the program lies, for amiga/export. Snapshots carry this, so it keeps its meaning. */
        .ascii  "PROG"
        .long   main, program_start, program_in_rom, program_end_in_rom
        .long   rom_data_start, rom_data_end

reset:  move.w  #SR_INTERRUPTS_OFF,sr
        move.b  #CIAF_OVERLAY|CIAF_LED,CIAA_DDRA
        move.b  #0,CIAA_PRA                     /* chip RAM at 0, and the power light on */
        lea     stack_top,sp
        bsr     quieten_chips
        bsr     set_vectors
        bsr     choose_long_frames
        bsr     copy_program
        jmp     main

quieten_chips:
        lea     CUSTOM,a6
        move.w  #ALL_BITS,d0
        move.w  d0,INTENA(a6)
        move.w  d0,INTREQ(a6)
        move.w  d0,DMACON(a6)
        move.w  d0,ADKCON(a6)
        move.w  #BPLCON0_COLOR,BPLCON0(a6)
        move.w  #SLOTS_PER_SECOND/BAUD,SERPER(a6)
        moveq   #0,d0                           /* CLR would read the registers first */
        move.w  d0,COLOR00(a6)
        lea     SPR0CTL(a6),a0
        moveq   #SPRITES-1,d1
1:      move.w  d0,(a0)                         /* disarms the sprite */
        addq.l  #SPRITE_REGISTER_BYTES,a0
        dbra    d1,1b
        rts

set_vectors:
        lea     FIRST_EXCEPTION*4,a0
        lea     exception_stubs(pc),a1
        move.w  #VECTORS-FIRST_EXCEPTION-1,d0
1:      move.l  a1,(a0)+
        addq.l  #STUB_BYTES,a1
        dbra    d0,1b
        rts

/* VPOSW also sets bit 8 of the line, so it is written when that bit will stay clear for a while. */
choose_long_frames:
        move.l  VPOSR(a6),d0
        andi.l  #VPOS_LINE_MASK,d0
        cmpi.l  #250<<VPOS_LINE_SHIFT,d0
        bhi.s   choose_long_frames
        move.w  #VPOSF_LOF,VPOSW(a6)
        rts

copy_program:
        move.l  #rom_data_start,rom_data
        lea     program_in_rom,a0
        lea     program_start,a1
1:      movem.l (a0)+,d0-d7/a2-a5
        movem.l d0-d7/a2-a5,(a1)
        lea     COPY_BYTES(a1),a1
        cmpa.l  #program_end,a1
        blo.s   1b
        rts

/* The return address that a stub pushes tells which vector led to it. */
exception_stubs:
        .rept   VECTORS-FIRST_EXCEPTION
        bsr.w   report_exception
        .endr

report_exception:
        move.w  #SR_INTERRUPTS_OFF,sr
        move.l  (sp)+,d4
        subi.l  #exception_stubs+STUB_BYTES,d4
        divu    #STUB_BYTES,d4
        addq.w  #FIRST_EXCEPTION,d4
        cmpi.w  #ADDRESS_ERROR,d4
        bhi.s   1f
        suba.l  a0,a0
        moveq   #4,d0
        .word   0x41F0, 0x0200                  /* lea (0,a0,d0.w*2),a0, which a 68000 does not scale */
        cmpa.l  d0,a0
        bne.s   1f
        addq.l  #8,sp                           /* its address errors push the access as well */
1:      move.l  2(sp),d5                        /* the PC, above the SR */
        lea     stack_top,sp
        bsr     quieten_chips
        move.w  #ALARM_COLOUR,COLOR00(a6)

        lea     exception_text(pc),a0
        bsr     serial_print
        move.b  d4,d2
        ror.l   #8,d2
        moveq   #2,d3
        bsr.s   serial_print_hex
        lea     pc_text(pc),a0
        bsr     serial_print
        move.l  d5,d2
        lsl.l   #8,d2
        moveq   #6,d3
        bsr.s   serial_print_hex
        moveq   #'\n',d0
        bsr.s   serial_put
2:      stop    #SR_INTERRUPTS_OFF
        bra.s   2b

/* Sends the text at a0, up to its NUL. Changes d0 and a0. */
serial_print:
        move.b  (a0)+,d0
        beq.s   1f
        bsr.s   serial_put
        bra     serial_print
1:      rts

/* Sends the top d3 digits of d2. */
serial_print_hex:
        rol.l   #4,d2
        moveq   #0xF,d0
        and.w   d2,d0
        move.b  hex_digits(pc,d0.w),d0
        bsr.s   serial_put
        subq.w  #1,d3
        bne.s   serial_print_hex
        rts

/* Sends the byte in d0. */
serial_put:
        btst    #SERDATB_TBE-8,SERDATR(a6)
        beq.s   serial_put
        andi.w  #0xFF,d0
        ori.w   #SERDATF_STOP,d0
        move.w  d0,SERDAT(a6)
        rts

hex_digits:
        .ascii  "0123456789ABCDEF"
exception_text:
        .asciz  "Unexpected exception: vector $"
pc_text:
        .asciz  ", PC $"
        .balign 4

/* An Amiga answers an interrupt acknowledge with a vector number from the ROM's last words. */
        .section .vector_numbers, "a"
        .irp    level, 0, 1, 2, 3, 4, 5, 6, 7
        .word   SPURIOUS_INTERRUPT + \level
        .endr
