#include "scenario/report.h"

#include <string.h>

static const char *const verdicts[] = {"passed", "FAILED", "ERROR"};

/* The length of the character there, or 0 if it is not UTF-8, or is one that controls. */
static size_t printable_length(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    size_t length = bytes[0] < 0x80 ? 1 : bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    json_t *character = strnlen(text, length) == length ? json_stringn(text, length) : NULL;
    bool is_control = bytes[0] < ' ' || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0) ||
                      (bytes[0] == 0xEF && bytes[1] == 0xBF && bytes[2] >= 0xBE);
    json_decref(character);
    return character && !is_control ? length : 0;
}

static void put_text(FILE *out, const char *text, bool in_markup) {
    while (*text) {
        size_t length = printable_length(text);
        if (!length)
            fputs("\uFFFD", out);
        else if (in_markup && strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fwrite(text, 1, length, out);
        text += length ? length : 1;
    }
}

static void put_between(FILE *out, const char *before, const char *text, const char *after,
                        bool in_markup) {
    fputs(before, out);
    put_text(out, text, in_markup);
    fputs(after, out);
}

static void put_details(FILE *out, const outcome *run, bool in_markup) {
    const char *indent = in_markup ? "" : "    ";
    size_t i;
    const json_t *line;
    if (run->kind != OUTCOME_PASSED)
        put_between(out, indent, run->problem.message, "\n", in_markup);
    json_array_foreach (run->notes, i, line)
        put_between(out, indent, json_string_value(line), "\n", in_markup);
    json_array_foreach (run->files, i, line) {
        fputs(indent, out);
        put_between(out, "wrote ", json_string_value(line), "\n", in_markup);
    }
}

void report_outcome(FILE *out, const outcome *run) {
    fprintf(out, "%-7s", verdicts[run->kind]);
    put_text(out, run->name, false);
    fprintf(out, " (%.1f s)\n", run->seconds);
    put_details(out, run, false);
}

static size_t count_of(const outcome *runs, size_t count, outcome_kind kind) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += runs[i].kind == kind;
    return found;
}

void report_summary(FILE *out, const outcome *runs, size_t count) {
    size_t errors = count_of(runs, count, OUTCOME_ERROR);
    fprintf(out, "%zu passed, %zu failed", count_of(runs, count, OUTCOME_PASSED),
            count_of(runs, count, OUTCOME_FAILED));
    fprintf(out, errors ? ", %zu unusable\n" : "\n", errors);
}

void report_junit(FILE *out, const outcome *runs, size_t count) {
    double seconds = 0;
    for (size_t i = 0; i < count; i++)
        seconds += runs[i].seconds;
    fprintf(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"playfield\" "
        "tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"0\" time=\"%.3f\">\n",
        count, count_of(runs, count, OUTCOME_FAILED), count_of(runs, count, OUTCOME_ERROR),
        seconds);
    for (const outcome *run = runs; run < runs + count; run++) {
        put_between(out, "<testcase name=\"", run->name, "\"", true);
        put_between(out, " classname=\"", run->file->path, "\"", true);
        fprintf(out, " time=\"%.3f\">", run->seconds);
        if (run->kind != OUTCOME_PASSED) {
            const char *tag = run->kind == OUTCOME_FAILED ? "failure" : "error";
            fprintf(out, "<%s", tag);
            put_between(out, " message=\"", run->problem.message, "\">", true);
            put_details(out, run, true);
            fprintf(out, "</%s>", tag);
        }
        fputs("</testcase>\n", out);
    }
    fputs("</testsuite>\n</testsuites>\n", out);
}

static void put_section(FILE *out, const outcome *run) {
    fprintf(out, "<section class=\"%s\"><h2><b>%s</b> ", verdicts[run->kind], verdicts[run->kind]);
    put_text(out, run->name, true);
    put_between(out, " <small>", run->file->path, "", true);
    fprintf(out, ", %.1f s</small></h2><pre>", run->seconds);
    put_details(out, run, true);
    fputs("</pre>", out);
    const char *name;
    const json_t *png;
    json_object_foreach (run->pictures, name, png) {
        fprintf(out, "<figure><img alt=\"%s\" src=\"data:image/png;base64,", name);
        put_text(out, json_string_value(png), true);
        fprintf(out, "\"><figcaption>%s</figcaption></figure>", name);
    }
    fputs("</section>\n", out);
}

void report_html(FILE *out, const outcome *runs, size_t count) {
    fputs(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>Playfield "
        "scenarios</title>\n"
        "<meta name=\"viewport\" content=\"width=device-width\"><style>\n"
        "body { font: 14px/1.5 system-ui, sans-serif; margin: 24px; background: #0b0e14; color: "
        "#dfe4ee }\n"
        "h2 { font-size: 15px; margin: 12px 0 0 } b { color: #ff7682 } .passed b { color: #45c9a8 "
        "}\n"
        "small, figcaption { color: #8e99ad; font-weight: normal } pre { white-space: pre-wrap }\n"
        "pre:empty { display: none } figure { display: inline-block; margin: 0 16px 8px 0 }\n"
        "img { height: 313px; max-width: 90vw; image-rendering: pixelated }\n</style>\n<h1>",
        out);
    report_summary(out, runs, count);
    fputs("</h1>\n", out);
    for (int kind = OUTCOME_ERROR; kind >= OUTCOME_PASSED; kind--)
        for (const outcome *run = runs; run < runs + count; run++)
            if (run->kind == (outcome_kind)kind)
                put_section(out, run);
    fputs("</html>\n", out);
}
