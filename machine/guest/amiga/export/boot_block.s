/*
 * An exported disk's boot block. It reads the rest of the export, which follows it on the disk, and
 * jumps to start.s. The system enters it with exec's base in a6 and trackdisk's request in a1.
 */
        .equ    AllocMem, -198
        .equ    DoIO, -456
        .equ    MEMF_CHIP, 1 << 1
        .equ    IO_COMMAND, 28
        .equ    IO_LENGTH, 36
        .equ    IO_DATA, 40
        .equ    IO_OFFSET, 44
        .equ    CMD_READ, 2
        .equ    BOOT_BLOCK_BYTES, 1024
        .equ    ROOT_BLOCK, 880

        .text
        .asciz  "DOS"
        .long   0                               /* the checksum */
        .long   ROOT_BLOCK

        movem.l a2-a3,-(sp)
        movea.l a1,a2
        move.l  length(pc),d0
        moveq   #MEMF_CHIP,d1                   /* before Kickstart 2, trackdisk reaches no other */
        jsr     AllocMem(a6)
        tst.l   d0
        beq.s   fail
        movea.l d0,a3

        movea.l a2,a1
        move.w  #CMD_READ,IO_COMMAND(a1)
        move.l  length(pc),IO_LENGTH(a1)
        move.l  a3,IO_DATA(a1)
        move.l  #BOOT_BLOCK_BYTES,IO_OFFSET(a1)
        jsr     DoIO(a6)
        tst.b   d0
        bne.s   fail
        jmp     (a3)

fail:   movem.l (sp)+,a2-a3
        moveq   #-1,d0                          /* the system shows an alert */
        rts

/* The host adds a long: the bytes to read, in whole sectors. */
        .balign 4
length:
