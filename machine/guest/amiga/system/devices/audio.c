/* audio.device, as far as owning channels; the program plays them through Paula itself. */
#include "guest/amiga/system/system.h"

enum { ADCMD_FREE = CMD_NONSTD, ADCMD_SETPREC, ADCMD_FINISH, ADCMD_PERVOL, ADCMD_LOCK };
enum { ADCMD_ALLOCATE = 32, ADIOERR_ALLOCFAILED = -11, ALL_CHANNELS = 0xF, ALLOCATION_KEY = 1 };

struct audio_request {
    io_request io;
    int16_t alloc_key;
    const uint8_t *data; /* the sets of channels that would do, best first */
    uint32_t length;
};

static int8_t allocate(audio_request *request) {
    request->io.unit = 0;
    request->alloc_key = ALLOCATION_KEY;
    for (uint32_t i = 0; i < request->length; i++) {
        uint8_t channels = request->data[i] & ALL_CHANNELS;
        if (channels & sys->audio_channels)
            continue;
        sys->audio_channels |= channels;
        request->io.unit = channels;
        return 0;
    }
    return request->length ? ADIOERR_ALLOCFAILED : 0;
}

void audio_open(audio_request *request) {
    request->io.error = allocate(request);
}

void audio_close(audio_request *request) {
    sys->audio_channels &= ~request->io.unit;
    request->io.unit = 0;
}

void audio_begin(audio_request *request) {
    int8_t error = 0;
    switch (request->io.command) {
    case ADCMD_ALLOCATE: error = allocate(request); break;
    case ADCMD_FREE: audio_close(request); break;
    case ADCMD_LOCK: /* is answered when another task wants the channels, so never */
        request->io.flags &= ~IOF_QUICK;
        request->io.error = 0;
        return;
    case ADCMD_SETPREC: /* no sound of the device's own is ever playing */
    case ADCMD_FINISH:
    case CMD_RESET:
    case CMD_FLUSH:
    case CMD_STOP:
    case CMD_START: break;
    case CMD_WRITE: io_lacks_command(&request->io, "CMD_WRITE");
    default: io_lacks_command(&request->io, NULL);
    }
    io_finish(&request->io, error);
}
