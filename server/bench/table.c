#include "bench/table.h"

#include <string.h>

typedef struct {
    const char *title, *key;
    int decimals;
} column;

static const column workload_columns[] = {
    {"Undrawn", "undrawn", 0},
    {"  Drawn", "drawn", 0},
    {" Hashed", "hashed", 0},
    {"Encode us", "encode_us", 0},
    {"Encoded bytes", "encode_bytes", 0},
    {"  MiB", "mib", 1},
    {0},
};

static const column scaling_columns[] = {
    {"Machines", "machines", 0},
    {"Slowest, % of real rate", "slowest_percent", 1},
    {"Cores busy", "cores", 2},
    {"MiB each", "mib_each", 1},
    {"stats.get p99 ms", "stats_p99_ms", 1},
    {0},
};

/* The titles, if `row` is NULL. */
static void print_cells(FILE *out, const column *columns, const json_t *row) {
    for (const column *each = columns; each->title; each++) {
        if (row) {
            fprintf(out, "%*.*f", (int)strlen(each->title), each->decimals,
                    json_number_value(json_object_get(row, each->key)));
        } else {
            fputs(each->title, out);
        }
        fputs(each[1].title ? "  " : "\n", out);
    }
}

static const char *text_of(const json_t *row, const char *key) {
    return json_string_value(json_object_get(row, key));
}

void table_print(FILE *out, const json_t *results) {
    const json_t *workloads = json_object_get(results, "workloads");
    fputs("Frames per CPU-second, the stream's cost for each frame, and memory:\n\n", out);
    fprintf(out, "%-20s  %-5s  ", "Workload", "Model");
    print_cells(out, workload_columns, NULL);
    for (size_t i = 0; i < json_array_size(workloads); i++) {
        const json_t *row = json_array_get(workloads, i);
        fprintf(out, "%-20s  %-5s  ", text_of(row, "name"), text_of(row, "model"));
        print_cells(out, workload_columns, row);
    }

    const json_t *scaling = json_object_get(results, "scaling");
    if (json_array_size(scaling) == 0)
        return;
    fprintf(out, "\nUnwatched machines, of each workload in turn, with --workers %d:\n\n",
            (int)json_integer_value(json_object_get(results, "workers")));
    print_cells(out, scaling_columns, NULL);
    for (size_t i = 0; i < json_array_size(scaling); i++)
        print_cells(out, scaling_columns, json_array_get(scaling, i));
}
