* Every marker, in the syntax that vasm shares with the GNU assembler's MRI mode.
        include playfield_amiga_vasm.i
        pf_picture_begin
        pf_picture_end a6
        pf_frames_per_picture 255
        pf_frames_per_picture 1,a5
        pf_zone 15
        pf_zone 1+2,a6
        pf_copper_picture_begin
        pf_copper_picture_end
        pf_copper_zone 7
