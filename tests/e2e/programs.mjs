// Amiga programs that use the sound and the drive, and files to put them in.
import { words } from "./fixtures.mjs";

const [CIAA_PRA, CIAA_DDRA, CIAB_PRB, CIAB_DDRB] = [0xbfe001, 0xbfe201, 0xbfd100, 0xbfd300];
const [INTREQR, DSKPT, DSKLEN] = [0xdff01e, 0xdff020, 0xdff024];
const [DMACON, INTREQ, ADKCON] = [0xdff096, 0xdff09c, 0xdff09e];
const [AUD0LC, AUD0LEN, AUD0PER, AUD0VOL] = [0xdff0a0, 0xdff0a4, 0xdff0a6, 0xdff0a8];
const [SET, DMAEN, DSKEN, AUD0EN, FAST, DSKBLK] = [0x8000, 0x200, 0x10, 0x1, 0x100, 0x2];
const [DSKLEN_DMAEN, DSKLEN_WRITE, MTR, SEL0, OVL, LED] = [0x8000, 0x4000, 0x80, 0x8, 0x1, 0x2];
const [HUNK_CODE, HUNK_SYMBOL, HUNK_END, HUNK_HEADER] = [0x3e9, 0x3f0, 0x3f2, 0x3f3];

const long = (value) => [value >>> 16, value & 0xffff];

export const m68k = {
  byte: (value, address) => [0x13fc, value, ...long(address)],
  word: (value, address) => [0x33fc, value, ...long(address)],
  long: (value, address) => [0x23fc, ...long(value), ...long(address)],
  awaitBits: (mask, address) => [0x3039, ...long(address), 0x0240, mask, 0x67f4],
  repeat: (count, body) => [0x3e3c, count - 1, ...body, 0x51cf, 0xfffe - 2 * body.length],
  returnWith: (code) => [0x7000 | code, 0x4e75],
  rest: [0x60fe],
  // With an odd stack, the exception for the illegal instruction is a double fault.
  crash: [0x2e7c, ...long(1), 0x4afc],
};

const showChipRam = [...m68k.byte(OVL | LED, CIAA_DDRA), ...m68k.byte(LED, CIAA_PRA)];

const [WAVE, WAVE_SAMPLES, PERIOD] = [0x1000, 8, 447];

export const tonePitch = (ticksPerSecond) => ticksPerSecond / PERIOD / WAVE_SAMPLES;

// Starts a square wave on the left.
export const playTone = [
  ...showChipRam,
  ...m68k.long(0x40404040, WAVE),
  ...m68k.long(0xc0c0c0c0, WAVE + 4),
  ...m68k.long(WAVE, AUD0LC),
  ...m68k.word(WAVE_SAMPLES / 2, AUD0LEN),
  ...m68k.word(PERIOD, AUD0PER),
  ...m68k.word(64, AUD0VOL),
  ...m68k.word(SET | DMAEN | AUD0EN, DMACON),
];

const [TRACK, TRACK_WORDS] = [0x2000, 6400];

const setMotor = (bit) => [...m68k.byte(0x7f | bit, CIAB_PRB), ...m68k.byte((0x7f | bit) & ~SEL0, CIAB_PRB)];

const transfer = (direction) => [
  ...m68k.long(TRACK, DSKPT),
  ...m68k.word(DSKBLK, INTREQ),
  ...m68k.word(DSKLEN_DMAEN | direction | TRACK_WORDS, DSKLEN),
  ...m68k.word(DSKLEN_DMAEN | direction | TRACK_WORDS, DSKLEN),
  ...m68k.awaitBits(DSKBLK, INTREQR),
];

const withDrive = (code) => [
  ...showChipRam,
  ...m68k.byte(0xff, CIAB_PRB),
  ...m68k.byte(0xff, CIAB_DDRB),
  ...setMotor(0),
  ...m68k.word(SET | FAST, ADKCON),
  ...m68k.word(SET | DMAEN | DSKEN, DMACON),
  ...code,
  ...setMotor(MTR),
];

// Each transfer takes a turn of the disk, which is ten frames.
export const readTracks = (count) => withDrive(m68k.repeat(count, transfer(0)));
export const rewriteTrack = withDrive([...m68k.repeat(4, transfer(0)), ...transfer(DSKLEN_WRITE)]);
export const spoilTrack = withDrive(transfer(DSKLEN_WRITE));

// One hunk of code, with symbols at these offsets.
export function executable(code, symbols = {}) {
  const longs = (...values) => words(...values.flatMap(long));
  const sized = (bytes) => [
    longs(Math.ceil(bytes.length / 4)),
    bytes,
    Buffer.alloc(-bytes.length & 3),
  ];
  const body = sized(words(...code));
  const table = Object.entries(symbols).flatMap(([name, offset]) => [
    ...sized(Buffer.from(name)),
    longs(offset),
  ]);
  return Buffer.concat([
    longs(HUNK_HEADER, 0, 1, 0, 0),
    body[0],
    longs(HUNK_CODE),
    ...body,
    longs(HUNK_SYMBOL),
    ...table,
    longs(0, HUNK_END),
  ]);
}

// What `ld65 -Ln` writes.
export const labels = (symbols) =>
  Object.entries(symbols)
    .map(([name, address]) => `al ${address.toString(16).padStart(6, "0")} .${name}\n`)
    .join("");
