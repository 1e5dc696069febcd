/* Open files: the disk's for reading, NIL:, and a console that writes to the serial port. */
#include "guest/amiga/system/system.h"

enum { NIL, CONSOLE, DISK_FILE };
enum { END_OF_FILE = -1, NO_TABLE = UINT16_MAX };

typedef struct {
    uint32_t link, interactive, unused[9]; /* a FileHandle */
    uint8_t kind;
    uint32_t key, size, position;

    /* A disk file's only: the last that it has used of the tables that list its blocks. */
    uint16_t table_number;
    uint32_t extension;
    uint32_t table[];
} open_file;

static uint32_t size_of(uint8_t kind) {
    return sizeof(open_file) + (kind == DISK_FILE ? BLOCK_TABLE_SIZE * sizeof(uint32_t) : 0);
}

static bptr create(uint8_t kind, uint32_t key, uint32_t size) {
    open_file *file = memory_alloc(size_of(kind), 0);
    if (!file)
        return process_fail(ERROR_NO_FREE_STORE);
    *file = (open_file){.interactive = kind == CONSOLE ? DOS_TRUE : DOS_FALSE,
                        .kind = kind,
                        .key = key,
                        .size = size,
                        .table_number = NO_TABLE};
    return to_bptr(file);
}

bptr file_open(const char *path, int32_t mode) {
    static const char *const consoles[] = {"CON:", "RAW:", "CONSOLE:", "NEWCON:", "AUX:", "SER:"};
    bool is_console = text_equal(path, "*");
    for (uint16_t i = 0; i < sizeof(consoles) / sizeof(consoles[0]); i++)
        is_console |= volume_is_named(path, consoles[i]);
    if (is_console || volume_is_named(path, "NIL:"))
        return create(is_console ? CONSOLE : NIL, 0, 0);
    if (mode == MODE_NEWFILE) {
        report_refusal(TRY_AROS, "dos.library's Open to write \"%.40s\"", path);
        return process_fail(ERROR_DISK_WRITE_PROTECTED);
    }
    uint32_t key = volume_find(path);
    const header_block *header = key ? volume_header(key) : NULL;
    if (!header)
        return 0;
    if (header->subtype != ST_FILE)
        return process_fail(ERROR_OBJECT_WRONG_TYPE);
    return create(DISK_FILE, key, header->size);
}

/* The process's own two stay open, as some programs close them. */
int32_t file_close(bptr handle) {
    open_file *file = from_bptr(handle);
    if (file && handle != process_input() && handle != process_output())
        memory_free(file, size_of(file->kind));
    return DOS_TRUE;
}

static const uint8_t *find_data(open_file *file, uint16_t block) {
    uint16_t wanted = block / BLOCK_TABLE_SIZE;
    if (file->table_number > wanted) {
        file->table_number = NO_TABLE;
        file->extension = file->key;
    }
    for (; file->table_number != wanted; file->table_number++) {
        const header_block *header = volume_header(file->extension);
        if (!header)
            return NULL;
        memcpy(file->table, header->table, sizeof(header->table));
        file->extension = header->extension;
    }
    return volume_data(file->table[BLOCK_TABLE_SIZE - 1 - block % BLOCK_TABLE_SIZE]);
}

/* The console has no input, so it is always at its end. */
int32_t file_read(bptr handle, void *buffer, int32_t length) {
    open_file *file = from_bptr(handle);
    if (!file || file->kind != DISK_FILE || length <= 0)
        return 0;
    uint32_t left = file->size - file->position;
    uint32_t total = left = (uint32_t)length < left ? (uint32_t)length : left;
    uint16_t block_bytes = volume_data_bytes();
    uint16_t block = file->position / block_bytes, start = file->position % block_bytes;
    for (uint8_t *to = buffer; left; block++, start = 0) {
        const uint8_t *data = find_data(file, block);
        if (!data)
            return DOS_FAILED;
        uint16_t room = block_bytes - start, size = left < room ? left : room;
        memcpy(to, data + start, size);
        to += size;
        left -= size;
        file->position += size;
    }
    return (int32_t)total;
}

int32_t file_write(bptr handle, const char *buffer, int32_t length) {
    const open_file *file = from_bptr(handle);
    if (file && file->kind == DISK_FILE) {
        report_refusal(TRY_AROS, "dos.library's Write to a file");
        process_fail(ERROR_DISK_WRITE_PROTECTED);
        return DOS_FAILED;
    }
    for (int32_t i = 0; file && file->kind == CONSOLE && i < length; i++)
        report_output(buffer[i]);
    return length;
}

int32_t file_seek(bptr handle, int32_t offset, int32_t mode) {
    open_file *file = from_bptr(handle);
    if (file) {
        uint32_t old = file->position;
        uint32_t target = offset + (mode < OFFSET_CURRENT    ? 0
                                    : mode == OFFSET_CURRENT ? old
                                                             : file->size);
        if (target <= file->size) {
            file->position = target;
            return (int32_t)old;
        }
    }
    process_fail(ERROR_SEEK_ERROR);
    return DOS_FAILED;
}

int32_t file_is_interactive(bptr handle) {
    return handle ? (int32_t)((const open_file *)from_bptr(handle))->interactive : DOS_FALSE;
}

int32_t file_examine(bptr handle, file_info *info) {
    const open_file *file = from_bptr(handle);
    if (!file || file->kind != DISK_FILE)
        return process_fail(ERROR_OBJECT_WRONG_TYPE);
    return volume_describe(file->key, info);
}

int32_t file_get_char(bptr handle) {
    uint8_t letter = 0;
    return file_read(handle, &letter, 1) == 1 ? letter : END_OF_FILE;
}

int32_t file_put_char(bptr handle, uint8_t letter) {
    return file_write(handle, (const char *)&letter, 1) == 1 ? letter : END_OF_FILE;
}

int32_t file_put_text(bptr handle, const char *text) {
    return file_write(handle, text, (int32_t)text_length(text)) < 0 ? DOS_FAILED : 0;
}

typedef struct {
    bptr handle;
    int32_t count;
} printer;

static void put_counted(void *context, char letter) {
    printer *output = context;
    if (output->count != DOS_FAILED)
        output->count =
            file_write(output->handle, &letter, 1) == 1 ? output->count + 1 : DOS_FAILED;
}

int32_t file_print(bptr handle, const char *format, const void *values) {
    printer output = {handle, 0};
    format_values(format, values, put_counted, &output);
    return output.count;
}

int32_t file_write_output(const char *buffer, int32_t length) {
    return file_write(process_output(), buffer, length);
}

int32_t file_put_output(const char *text) {
    return file_put_text(process_output(), text);
}

int32_t file_print_output(const char *format, const void *values) {
    return file_print(process_output(), format, values);
}
