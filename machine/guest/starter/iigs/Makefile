# Needs Debian's cc65. In a copy of this folder, point MARKERS at the one with playfield_iigs.inc.
MARKERS ?= ../../include

# game.lbl gets every label, for Playfield to use as symbols.
game.bin: game.o game.cfg
	ld65 -C game.cfg -Ln game.lbl -o $@ game.o

game.o: game.s
	ca65 -g -I $(MARKERS) -o $@ game.s

clean:
	rm -f game.o game.bin game.lbl

.PHONY: clean
