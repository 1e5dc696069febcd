/* The disk drive. A disk that the guest has written to is handed back when it comes out. */
#include "methods/methods.h"

#include "host/describe.h"
#include "host/name.h"
#include "host/upload.h"

#include <stdlib.h>
#include <string.h>

/* The length of a disk's name without the extensions of an ADF, packed or not. */
static size_t stem_length(const char *name) {
    static const char *const extensions[] = {".gz", ".adz", ".adf"};
    size_t length = strlen(name);
    for (size_t i = 0; i < sizeof(extensions) / sizeof(*extensions); i++) {
        size_t size = strlen(extensions[i]);
        if (length > size && strncasecmp(name + length - size, extensions[i], size) == 0)
            length -= size;
    }
    return length;
}

bool disks_save(call *request) {
    size_t size;
    pf_error cause;
    uint8_t *image = pf_machine_save_disk(request->machine, &size, &cause);
    if (!image)
        return call_refuse(request, &cause);
    name_stem disk = name_from_path(pf_machine_status(request->machine).drive.name);
    json_t *name = json_sprintf("%.*s.adf", (int)stem_length(disk.text), disk.text);
    json_t *file = describe_file(name, (pf_bytes){image, size});
    free(image);
    return call_return(request, file);
}

bool disks_rescue(call *request) {
    pf_drive drive = pf_machine_status(request->machine).drive;
    if (!drive.name || !drive.changed || disks_save(request))
        return true;
    if (!call_flag(request, "force"))
        return rpc_append(&request->error, "; with force, the disk comes out unsaved");
    request->error = (rpc_error){0};
    return true;
}

/* Without the parameter `disk`, it ejects. */
bool disks_change(call *request) {
    upload disk;
    if (!upload_read(&disk, request->params, "", "disk", &request->error)) {
        message_release(disk.bytes);
        return false;
    }
    pf_event event = {.kind = PF_EVENT_DISK,
                      .disk = {upload_file(&disk), call_flag(request, "write_protected")}};
    pf_error cause;
    bool changed =
        disks_rescue(request) && (pf_machine_apply(request->machine, &event, &cause) ||
                                  (disk.bytes ? upload_refuse(&disk, cause.message, &request->error)
                                              : call_refuse(request, &cause)));
    message_release(disk.bytes);
    return changed;
}

bool disks_changed(call *request) {
    json_t *ejected = request->result;
    return control_changed(request) &&
           (!ejected || json_object_set_new(request->result, "ejected", ejected) == 0);
}
