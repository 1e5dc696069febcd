/* The devices and resources. device_calls.s says which of their functions each of these is. */
#ifndef SYSTEM_DEVICES_DEVICES_H
#define SYSTEM_DEVICES_DEVICES_H

#include "guest/amiga/system/exec/types.h"

/* ---- cia.c ---- */

typedef struct {
    library library;
    volatile cia_register *chip;
    uint8_t enabled, pending;
    interrupt server;
    interrupt *handlers[CIAICR_SOURCES];
} cia_resource;

/* Needs no system. */
void cia_reset(void);
void cia_init(void);
interrupt *cia_add_vector(cia_resource *cia, uint8_t bit, interrupt *handler);
void cia_remove_vector(cia_resource *cia, uint8_t bit);
uint32_t cia_able(cia_resource *cia, uint8_t mask);
uint32_t cia_set(cia_resource *cia, uint8_t mask);

/* ---- input.c ---- */

enum { KEY_MATRIX_BYTES = 16 };

typedef struct {
    interrupt key_handler;
    list handlers, key_readers;
    uint8_t matrix[KEY_MATRIX_BYTES];
    uint16_t buttons; /* as qualifiers */
    uint16_t mouse;   /* JOY0DAT */
    uint8_t frames_since_tick;
} input_state;

void input_init(void);
void input_frame(void);
void input_begin(io_std_request *request);
void keyboard_begin(io_std_request *request);
void keyboard_abort(io_request *request);
uint32_t potgo_allocate(uint16_t bits);
void potgo_write(uint16_t bits, uint16_t mask);

/* ---- timer.c ---- */

typedef struct {
    io_request io;
    time_value time;
} time_request;

typedef struct {
    time_value frame_start; /* since power-on */
    time_value latest;      /* what was last read */
    list requests;          /* each holds the time at which it is due */
    interrupt alarm;
} timer_state;

void timer_frame(void);
void timer_now(time_value *now);
void timer_begin(time_request *request);
void timer_abort(io_request *request);
void timer_add(time_value *sum, const time_value *other);
void timer_subtract(time_value *difference, const time_value *other);
int32_t timer_compare(const time_value *first, const time_value *second);

/* ---- audio.c ---- */

typedef struct audio_request audio_request;
void audio_open(audio_request *request);
void audio_close(audio_request *request);
void audio_begin(audio_request *request);

/* ---- mfm.c ---- */

enum { SECTOR_BYTES = 512, TRACK_SECTORS = 11, TRACK_BYTES = TRACK_SECTORS * SECTOR_BYTES };
enum { DISK_TRACKS = 160, DISK_SECTORS = DISK_TRACKS * TRACK_SECTORS };

enum {
    MFM_SYNC = 0x4489,
    MFM_SECTOR_WORDS = 544,
    MFM_READ_WORDS = MFM_SECTOR_WORDS - 3, /* what follows a sector's first sync word */
    MFM_GAP_WORDS = 400,                   /* more than fits, so that no old sector survives */
    MFM_TRACK_WORDS = MFM_GAP_WORDS + TRACK_SECTORS * MFM_SECTOR_WORDS + 2,
};

enum {
    TDERR_NO_SEC_HDR = 21,
    TDERR_BAD_SEC_ID = 23,
    TDERR_BAD_HDR_SUM,
    TDERR_BAD_SEC_SUM,
    TDERR_TOO_FEW_SECS,
    TDERR_WRITE_PROT = 28,
    TDERR_DISK_CHANGED,
    TDERR_SEEK_ERROR,
    TDERR_NO_MEM,
    TDERR_BAD_UNIT_NUM,
};

/* Decodes a sector to its place in `data`, and adds it to `found`; or returns what is wrong. */
int8_t mfm_decode_sector(const uint16_t *words, uint8_t track, uint32_t *data, uint16_t *found);
void mfm_encode_track(uint16_t *words, uint8_t track, const uint32_t *data);

/* ---- drive.c ---- */

typedef struct {
    bool motor, calibrated, empty;
    uint8_t track;
    uint32_t changes;
} drive_state;

/* CIA-A's port A, with the drive's lines on it. */
uint8_t drive_status(const drive_state *drive);
void drive_set_motor(drive_state *drive, bool on);
bool drive_has_disk(drive_state *drive);
int8_t drive_seek(drive_state *drive, uint8_t track);
/* Reads the sectors that `found` lacks. `buffers` is chip RAM for two of MFM_READ_WORDS. */
int8_t drive_read(drive_state *drive, uint8_t track, uint16_t *buffers, uint32_t *data,
                  uint16_t *found);
int8_t drive_write(drive_state *drive, uint8_t track, uint16_t *words);

/* ---- trackdisk.c ---- */

typedef struct {
    drive_state drive;
    uint16_t *buffers;
    uint32_t *cache;
    uint32_t cached_changes;
    uint16_t cached_sectors;
    uint8_t cached_track;
    volatile uint8_t motor_frames; /* until the motor stops after AmigaDOS has used it */
} trackdisk_state;

void trackdisk_need_buffers(void);
void trackdisk_open(io_request *request, uint32_t unit);
void trackdisk_begin(io_std_request *request);
/* For AmigaDOS. The sector lasts until the disk is next used. */
int8_t trackdisk_sector(uint32_t number, const uint32_t **sector);
void trackdisk_frame(void);

#endif
