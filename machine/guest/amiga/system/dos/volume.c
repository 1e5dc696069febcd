/* Names, directories and locks on the OFS or FFS disk in the drive. */
#include "guest/amiga/system/system.h"

enum { T_HEADER = 2, T_LIST = 16, OFS_HEADER_BYTES = 24, FFS_FLAG = 1, INTERNATIONAL_FLAGS = 6 };
enum { MAX_NAME = 30, MAX_COMMENT = 79, HASH_MASK = 0x7FF, SHARED_LOCK = -2 };

typedef struct {
    bptr link;
    uint32_t key;
    int32_t access;
    const void *task;
    bptr volume;
} file_lock;

static const uint32_t *read_block(uint32_t key) {
    const uint32_t *block;
    int8_t error = trackdisk_sector(key, &block);
    if (!error)
        return block;
    process_fail(error == TDERR_DISK_CHANGED ? ERROR_NO_DISK : ERROR_NOT_A_DOS_DISK);
    return NULL;
}

const header_block *volume_header(uint32_t key) {
    const uint32_t *block = read_block(key);
    if (!block)
        return NULL;
    uint32_t sum = 0;
    for (uint16_t i = 0; i < SECTOR_BYTES / sizeof(*block); i++)
        sum += block[i];
    if (!sum && (*block == T_HEADER || *block == T_LIST))
        return (const header_block *)block;
    process_fail(ERROR_NOT_A_DOS_DISK);
    return NULL;
}

/* The boot block's last letter tells the file system. It is read once for each disk. */
static bool mount(void) {
    volume_state *volume = &sys->volume;
    sys->disk.motor_frames = 0;
    if (!drive_has_disk(&sys->disk.drive))
        return process_fail(ERROR_NO_DISK);
    if (volume->mounted && volume->changes == sys->disk.drive.changes)
        return true;
    const uint32_t *block = read_block(0);
    if (block)
        *volume = (volume_state){true, (uint8_t)*block, sys->disk.drive.changes};
    return block;
}

uint16_t volume_data_bytes(void) {
    return sys->volume.flags & FFS_FLAG ? SECTOR_BYTES : SECTOR_BYTES - OFS_HEADER_BYTES;
}

const uint8_t *volume_data(uint32_t key) {
    const uint8_t *block = (const uint8_t *)read_block(key);
    return block ? block + SECTOR_BYTES - volume_data_bytes() : NULL;
}

static uint8_t to_upper(uint8_t letter) {
    enum { A_GRAVE = 0xE0, DIVISION_SIGN = 0xF7, THORN = 0xFE };
    bool accented = letter >= A_GRAVE && letter <= THORN && letter != DIVISION_SIGN;
    if ((letter >= 'a' && letter <= 'z') || (accented && sys->volume.flags & INTERNATIONAL_FLAGS))
        return letter - ('a' - 'A');
    return letter;
}

static bool same_letters(const char *first, const char *second, uint32_t length) {
    while (length--)
        if (to_upper(*first++) != to_upper(*second++))
            return false;
    return true;
}

bool volume_is_named(const char *path, const char *device) {
    return same_letters(path, device, text_length(device));
}

static bool has_name(const header_block *header, const char *name, uint32_t length) {
    return header->name[0] == length && same_letters((const char *)header->name + 1, name, length);
}

static uint16_t hash_of(const char *name, uint32_t length) {
    uint16_t hash = length;
    while (length--)
        hash = (hash * 13 + to_upper(*name++)) & HASH_MASK;
    return hash % BLOCK_TABLE_SIZE;
}

/* An empty name is the parent. */
static uint32_t find_in(uint32_t directory, const char *name, uint32_t length) {
    const header_block *header = volume_header(directory);
    if (!header)
        return 0;
    if (!length)
        return header->parent ? header->parent : (uint32_t)process_fail(ERROR_OBJECT_NOT_FOUND);
    if (header->subtype < 0)
        return process_fail(ERROR_OBJECT_WRONG_TYPE);
    uint32_t key = header->table[hash_of(name, length)];
    for (uint16_t seen = 0; key && seen < DISK_SECTORS; seen++, key = header->hash_chain) {
        if (!(header = volume_header(key)))
            return 0;
        if (has_name(header, name, length))
            return key;
    }
    return process_fail(ERROR_OBJECT_NOT_FOUND);
}

static uint32_t key_of(bptr lock) {
    return lock ? ((const file_lock *)from_bptr(lock))->key : ROOT_BLOCK;
}

static uint32_t length_before(const char *text, char end) {
    uint32_t length = 0;
    while (text[length] && text[length] != end)
        length++;
    return length;
}

/* The directory that the name before a colon stands for. S:, C: and the like are in the root. */
static uint32_t find_device(const char *path, uint32_t length) {
    if (!length || volume_is_named(path, "DF0:") || volume_is_named(path, "SYS:"))
        return ROOT_BLOCK;
    if (volume_is_named(path, "PROGDIR:"))
        return key_of(sys->process.home_dir);
    const header_block *root = volume_header(ROOT_BLOCK);
    if (!root)
        return 0;
    uint32_t key = has_name(root, path, length) ? ROOT_BLOCK : find_in(ROOT_BLOCK, path, length);
    return key ? key : (uint32_t)process_fail(ERROR_DEVICE_NOT_MOUNTED);
}

static uint32_t follow(const char *path) {
    uint32_t key = key_of(sys->process.current_dir), length = length_before(path, ':');
    if (path[length]) {
        key = find_device(path, length);
        path += length + 1;
    }
    while (key && *path) {
        length = length_before(path, '/');
        key = find_in(key, path, length);
        path += length + (path[length] == '/');
    }
    return key;
}

uint32_t volume_find(const char *path) {
    uint32_t key = mount() ? follow(path) : 0;
    if (!key)
        report_missing_file(path, process_error() != ERROR_NO_DISK);
    return key;
}

static bptr lock_on(uint32_t key) {
    if (!key)
        return 0;
    file_lock *lock = memory_alloc(sizeof(*lock), 0);
    if (!lock)
        return process_fail(ERROR_NO_FREE_STORE);
    *lock = (file_lock){.key = key, .access = SHARED_LOCK};
    return to_bptr(lock);
}

bptr volume_lock(const char *path) {
    return lock_on(volume_find(path));
}

bptr volume_copy_lock(bptr lock) {
    return lock ? lock_on(key_of(lock)) : 0;
}

bptr volume_parent(bptr lock) {
    const header_block *header = volume_header(key_of(lock));
    return header ? lock_on(header->parent) : 0;
}

void volume_unlock(bptr lock) {
    if (lock)
        memory_free(from_bptr(lock), sizeof(file_lock));
}

static void copy_name(char *to, const uint8_t *counted, uint8_t limit) {
    uint8_t length = *counted < limit ? *counted : limit;
    memcpy(to, counted + 1, length);
    to[length] = '\0';
}

int32_t volume_describe(uint32_t key, file_info *info) {
    const header_block *header = mount() ? volume_header(key) : NULL;
    if (!header)
        return DOS_FALSE;
    *info = (file_info){.key = key, .date = header->date};
    info->entry_type = info->entry_type_again = header->subtype;
    copy_name(info->name, header->name, MAX_NAME);
    if (header->subtype != ST_ROOT) {
        info->protection = header->protection;
        copy_name(info->comment, header->comment, MAX_COMMENT);
    }
    if (header->subtype == ST_FILE) {
        info->size = header->size;
        info->blocks = (header->size + volume_data_bytes() - 1) / volume_data_bytes();
    }
    return DOS_TRUE;
}

int32_t volume_examine(bptr lock, file_info *info) {
    return volume_describe(key_of(lock), info);
}

/* `info` is still that of the last entry, or of the directory itself. */
int32_t volume_examine_next(bptr lock, file_info *info) {
    uint16_t slot = 0;
    const header_block *header;
    if (info->key != key_of(lock)) {
        if (!(header = volume_header(info->key)))
            return DOS_FALSE;
        if (header->hash_chain)
            return volume_describe(header->hash_chain, info);
        slot = hash_of((const char *)header->name + 1, header->name[0]) + 1;
    }
    if (!(header = volume_header(key_of(lock))))
        return DOS_FALSE;
    if (header->subtype < 0)
        return process_fail(ERROR_OBJECT_WRONG_TYPE);
    for (; slot < BLOCK_TABLE_SIZE; slot++)
        if (header->table[slot])
            return volume_describe(header->table[slot], info);
    return process_fail(ERROR_NO_MORE_ENTRIES);
}
