/* dos.library. dos_calls.s says which of its functions each of these is. */
#ifndef SYSTEM_DOS_DOS_H
#define SYSTEM_DOS_DOS_H

#include "guest/amiga/system/devices/devices.h"

enum { DOS_FALSE = 0, DOS_TRUE = -1, DOS_FAILED = -1 };
enum { MODE_READWRITE = 1004, MODE_OLDFILE, MODE_NEWFILE };
enum { OFFSET_BEGINNING = -1, OFFSET_CURRENT, OFFSET_END };

enum {
    ERROR_NO_FREE_STORE = 103,
    ERROR_FILE_NOT_OBJECT = 121,
    ERROR_OBJECT_NOT_FOUND = 205,
    ERROR_OBJECT_WRONG_TYPE = 212,
    ERROR_DISK_WRITE_PROTECTED = 214,
    ERROR_DEVICE_NOT_MOUNTED = 218,
    ERROR_SEEK_ERROR,
    ERROR_NOT_A_DOS_DISK = 225,
    ERROR_NO_DISK,
    ERROR_NO_MORE_ENTRIES = 232,
};

typedef struct {
    task task;
    msg_port port;
    uint16_t pad;
    bptr seg_list;
    uint32_t stack_size;
    const void *glob_vec;
    int32_t task_number;
    bptr stack_base;
    int32_t result2;
    bptr current_dir, cis, cos;
    const void *console_task, *file_system_task;
    bptr cli;
    const void *return_address, *packet_wait, *window;
    bptr home_dir;
    uint32_t unused_192[3];
    const char *arguments;
    uint32_t unused_208[5];
} process;
LIES_AT(process, cli, 172);

typedef struct {
    uint32_t days, minutes, ticks;
} date_stamp;

/* ---- process.c ---- */

/* Where the standard boot block leads. */
_Noreturn void process_boot(void);
_Noreturn void process_start_placed(void);
/* Sets IoErr, and returns DOS_FALSE. */
int32_t process_fail(int32_t error);
int32_t process_error(void);
int32_t process_set_error(int32_t error);
bptr process_input(void);
bptr process_output(void);
bptr process_change_dir(bptr lock);
bptr process_home_dir(void);
void *process_cli(void);
const char *process_arguments(void);
uint32_t process_check_signal(uint32_t mask);
void process_delay(int32_t ticks);
date_stamp *process_date(date_stamp *date);

/* ---- volume.c ---- */

enum { ROOT_BLOCK = DISK_SECTORS / 2, BLOCK_TABLE_SIZE = 72, ST_ROOT = 1, ST_FILE = -3 };

/* A file's or directory's header, or the block that continues a file's table. */
typedef struct {
    uint32_t type, key, high_seq, table_size, first_data, check_sum;
    uint32_t table[BLOCK_TABLE_SIZE];
    uint32_t unused_312[2], protection, size;
    uint8_t comment[92];
    date_stamp date;
    uint8_t name[64];
    uint32_t hash_chain, parent, extension;
    int32_t subtype;
} header_block;

typedef struct {
    uint32_t key;
    int32_t entry_type;
    char name[108];
    uint32_t protection;
    int32_t entry_type_again;
    uint32_t size, blocks;
    date_stamp date;
    char comment[80];
} file_info;

typedef struct {
    bool mounted;
    uint8_t flags;    /* the byte after "DOS" */
    uint32_t changes; /* the drive's count when that was read */
} volume_state;

/* A header lasts until the disk is next used. These set IoErr when they return 0. */
const header_block *volume_header(uint32_t key);
uint32_t volume_find(const char *path);
/* How many of a file's bytes a block holds, and the bytes of one. */
uint16_t volume_data_bytes(void);
const uint8_t *volume_data(uint32_t key);
bool volume_is_named(const char *path, const char *device);

bptr volume_lock(const char *path);
bptr volume_copy_lock(bptr lock);
bptr volume_parent(bptr lock);
void volume_unlock(bptr lock);
int32_t volume_describe(uint32_t key, file_info *info);
int32_t volume_examine(bptr lock, file_info *info);
int32_t volume_examine_next(bptr lock, file_info *info);

/* ---- files.c ---- */

bptr file_open(const char *path, int32_t mode);
int32_t file_close(bptr handle);
int32_t file_read(bptr handle, void *buffer, int32_t length);
int32_t file_write(bptr handle, const char *buffer, int32_t length);
int32_t file_seek(bptr handle, int32_t offset, int32_t mode);
int32_t file_is_interactive(bptr handle);
int32_t file_examine(bptr handle, file_info *info);
int32_t file_get_char(bptr handle);
int32_t file_put_char(bptr handle, uint8_t letter);
int32_t file_put_text(bptr handle, const char *text);
int32_t file_print(bptr handle, const char *format, const void *values);
int32_t file_write_output(const char *buffer, int32_t length);
int32_t file_put_output(const char *text);
int32_t file_print_output(const char *format, const void *values);

/* ---- segments.c ---- */

bptr segments_load(const char *path);
int32_t segments_unload(bptr first);

#endif
