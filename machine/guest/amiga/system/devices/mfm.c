/* AmigaDOS's sectors in MFM. Each field holds its odd bits first, and then its even ones. */
#include "guest/amiga/system/system.h"

enum { DATA_BITS = 0x55555555, SECTOR_LONGS = SECTOR_BYTES / 4, LABEL_LONGS = 4, FORMAT = 0xFF };

typedef struct {
    uint32_t info[2], label[2 * LABEL_LONGS], header_sum[2], data_sum[2], data[2 * SECTOR_LONGS];
} mfm_sector;

static uint32_t join(uint32_t odd, uint32_t even) {
    return (odd & DATA_BITS) << 1 | (even & DATA_BITS);
}

static void split(uint32_t value, uint32_t *odd, uint32_t *even) {
    *odd = value >> 1 & DATA_BITS;
    *even = value & DATA_BITS;
}

static uint32_t sum_of(const uint32_t *longs, const uint32_t *end) {
    uint32_t sum = 0;
    while (longs < end)
        sum ^= *longs++;
    return sum & DATA_BITS;
}

int8_t mfm_decode_sector(const uint16_t *words, uint8_t track, uint32_t *data, uint16_t *found) {
    const mfm_sector *sector = (const mfm_sector *)(words + (*words == MFM_SYNC));
    if (sum_of(sector->info, sector->header_sum) !=
        join(sector->header_sum[0], sector->header_sum[1]))
        return TDERR_BAD_HDR_SUM;
    uint32_t info = join(sector->info[0], sector->info[1]);
    uint8_t number = info >> 8;
    if (info >> 24 != FORMAT || number >= TRACK_SECTORS)
        return TDERR_BAD_SEC_ID;
    if ((uint8_t)(info >> 16) != track)
        return TDERR_SEEK_ERROR;
    if (*found >> number & 1)
        return 0;

    uint32_t sum = 0;
    data += number * SECTOR_LONGS;
    for (const uint32_t *odd = sector->data; odd < sector->data + SECTOR_LONGS; odd++) {
        sum ^= odd[0] ^ odd[SECTOR_LONGS];
        *data++ = join(odd[0], odd[SECTOR_LONGS]);
    }
    if ((sum & DATA_BITS) != join(sector->data_sum[0], sector->data_sum[1]))
        return TDERR_BAD_SEC_SUM;
    *found |= 1 << number;
    return 0;
}

static void encode_sector(mfm_sector *sector, uint8_t track, uint8_t number, const uint32_t *data) {
    uint32_t info = (uint32_t)FORMAT << 24 | track << 16 | number << 8 | (TRACK_SECTORS - number);
    split(info, &sector->info[0], &sector->info[1]);
    for (uint16_t i = 0; i < SECTOR_LONGS; i++)
        split(data[i], &sector->data[i], &sector->data[SECTOR_LONGS + i]);
    split(sum_of(sector->info, sector->header_sum), &sector->header_sum[0], &sector->header_sum[1]);
    split(sum_of(sector->data, (const uint32_t *)(sector + 1)), &sector->data_sum[0],
          &sector->data_sum[1]);
}

/* A clock bit is set between two clear data bits. No word of data bits looks like a sync word. */
static void add_clock_bits(uint16_t *words) {
    uint16_t previous = 0;
    for (uint16_t *word = words; word < words + MFM_TRACK_WORDS; word++) {
        uint16_t bits = *word;
        if (bits != MFM_SYNC)
            *word |= ~(bits << 1 | bits >> 1 | (previous & 1 ? 1 << 15 : 0)) & ~DATA_BITS;
        previous = bits;
    }
}

void mfm_encode_track(uint16_t *words, uint8_t track, const uint32_t *data) {
    memset(words, 0, MFM_TRACK_WORDS * sizeof(*words));
    uint16_t *start = words + MFM_GAP_WORDS;
    for (uint8_t number = 0; number < TRACK_SECTORS; number++, start += MFM_SECTOR_WORDS) {
        start[2] = start[3] = MFM_SYNC;
        encode_sector((mfm_sector *)(start + 4), track, number, data + number * SECTOR_LONGS);
    }
    add_clock_bits(words);
}
