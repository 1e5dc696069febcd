#include "cli/arguments.h"

#include "base64.h"
#include "cli/commands.h"
#include "protocol/rpc.h"
#include "protocol/schema.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Base64 makes three bytes four. */
enum { MAX_FILE_MIB = RPC_MAX_MIB / 4 * 3 };

/* This parameter of sweep.run holds those of machine.create. */
static const char nested_prefix[] = "create.", nested_method[] = "machine.create";

static const json_t *find_schema(const api *reference, const char *method, const char *key) {
    size_t length = strlen(nested_prefix);
    return strncmp(key, nested_prefix, length) == 0
               ? api_param_schema(reference, nested_method, key + length)
               : api_param_schema(reference, method, key);
}

static bool is_file(const json_t *schema) {
    return json_object_get(json_object_get(schema, "properties"), "data") != NULL;
}

/* JSON where the text is that, unless the parameter has to be a string. NULL if not UTF-8. */
static json_t *read_value(const json_t *schema, const char *text) {
    json_t *value = json_loads(text, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL);
    bool only_string =
        schema_allows_type(schema, "string") && !schema_allows_type(schema, "integer");
    if (is_file(schema) && !json_is_object(value)) {
        json_decref(value);
        return json_pack("{ss}", "path", text);
    }
    if (value && (!only_string || json_is_string(value)))
        return value;
    json_decref(value);
    return json_string(text);
}

/* Sets a key such as "params.count", making objects on the way. */
static bool set_key(json_t *object, const char *key, size_t length, json_t *value) {
    const char *dot = memchr(key, '.', length);
    if (!dot)
        return json_object_setn_new(object, key, length, value) == 0;
    size_t first = (size_t)(dot - key);
    if (!json_is_object(json_object_getn(object, key, first)))
        json_object_setn_new(object, key, first, json_object());
    return set_key(json_object_getn(object, key, first), dot + 1, length - first - 1, value);
}

static bool read_object(json_t *params, const char *word) {
    rpc_error error;
    json_t *object = rpc_parse((const uint8_t *)word, strlen(word), &error);
    if (!object)
        return complain("%s", error.message);
    json_object_update(params, object);
    json_decref(object);
    return true;
}

static bool read_word(const api *reference, const char *method, json_t *params, const char *word) {
    if (word[strspn(word, " \t\r\n\xEF\xBB\xBF")] == '{')
        return read_object(params, word);
    size_t length = strcspn(word, "=");
    if (length == 0 || !word[length])
        return complain("a parameter is key=value or a JSON object, not %s", rpc_quote(word).text);

    char *key = must_have(strndup(word, length));
    json_t *value = read_value(find_schema(reference, method, key), word + length + 1);
    free(key);
    return set_key(params, word, length, value) ||
           complain("%s is not UTF-8", rpc_quote(word).text);
}

static message *read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    message *bytes = message_new(0);
    char piece[BUFSIZ];
    for (size_t size = 1; file && size > 0 && bytes->size <= MAX_FILE_MIB << 20;) {
        size = fread(piece, 1, sizeof(piece), file);
        bytes = message_append(bytes, piece, size);
    }
    bool read = file && !ferror(file);
    if (!read)
        complain("cannot read %s: %s", path, strerror(errno));
    else if (bytes->size > MAX_FILE_MIB << 20)
        read = complain("%s is over the limit of %d MiB", path, MAX_FILE_MIB);
    if (file)
        fclose(file);
    if (read)
        return bytes;
    message_release(bytes);
    return NULL;
}

/* Turns {"path": ...} into {"name": ..., "data": ...}. */
static bool attach_file(json_t *file) {
    const char *path = json_string_value(json_object_get(file, "path"));
    if (!path)
        return true;
    message *bytes = read_file(path);
    if (!bytes)
        return false;
    if (!json_object_get(file, "name"))
        json_object_set_new(file, "name", json_string(basename(path)));
    json_object_set_new(file, "data", base64_encode(bytes->bytes, bytes->size));
    json_object_del(file, "path");
    message_release(bytes);
    return true;
}

static bool attach_files(const api *reference, const char *method, json_t *params) {
    for (void *at = json_object_iter(params); at; at = json_object_iter_next(params, at))
        if (is_file(api_param_schema(reference, method, json_object_iter_key(at))) &&
            !attach_file(json_object_iter_value(at)))
            return false;
    return true;
}

json_t *arguments_read(const api *reference, const char *method, int count, char **words) {
    json_t *params = json_object();
    bool good = true;
    for (int i = 0; good && i < count; i++)
        good = read_word(reference, method, params, words[i]);
    if (good && attach_files(reference, method, params) &&
        attach_files(reference, nested_method, json_object_get(params, "create")))
        return params;
    json_decref(params);
    return NULL;
}
