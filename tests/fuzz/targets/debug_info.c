/* DWARF, line hunks, ld65's debug files and Merlin 32's listings; and the input as an expression.
 */
#include "dwarf/debug_info.h"
#include "debug/source/map.h"
#include "debug/source/stack.h"
#include "debug/source/variables.h"
#include "fuzz/target.h"

static const char ld65_file[] =
    "version\tmajor=2,minor=0\ninfo\tfile=1,sym=3\nfile\tid=0,name=\"a.s\",size=9,mod=0\n"
    "line\tid=0,file=0,line=3,span=0+1\nline\tid=1,file=0,line=4,type=1,span=1\n"
    "seg\tid=0,name=\"CODE\",start=0x002000,size=0x9,oname=\"a\"\n"
    "span\tid=0,seg=0,start=0,size=3\nspan\tid=1,seg=0,start=3,size=6,type=0\n"
    "scope\tid=0,name=\"\",span=0\nscope\tid=1,name=\"draw\",parent=0,sym=0,span=0\n"
    "sym\tid=0,name=\"draw\",size=3,scope=0,val=0x2000,seg=0,type=lab\n"
    "sym\tid=1,name=\"@next\",parent=0,val=0x2001,seg=0,type=lab\n"
    "sym\tid=2,name=\"table\",size=6,scope=0,val=0x2003,seg=0,type=lab\n";

static void check_value(void *context, const char *name, const char *expression,
                        const value_description *value) {
    (void)context;
    fuzz_require(*name && *expression && *value->text && *value->type, "a variable can be shown");
}

static void look_around(const source_map *map, pf_machine *machine) {
    stack_frame frames[STACK_MAX_FRAMES];
    debug_failure failure;
    size_t total, count = stack_read(map, machine, frames, STACK_MAX_FRAMES);
    for (size_t i = 0; i <= count && i < 4; i++) {
        variables_query query = {
            .wants_globals = i == 0, .frame = i ? i - 1 : 0, .count = 50, .visit = check_value};
        fuzz_require(variables_list(map, machine, &query, &total, &failure), "a frame has a list");
    }
    for (size_t i = 0; i < map->rows.count && i < 100; i++) {
        source_row row = map->rows.items[i];
        source_place places[SOURCE_MAX_PLACES];
        source_starts starts;
        source_places_at(map, machine, row.start, places);
        fuzz_require(places->at.line == row.at.line, "each row is found by its address");
        source_find_line(map, places->at.file, row.at.line, &starts, &failure);
    }
}

static void evaluate(pf_bytes input) {
    pf_machine *machine =
        pf_machine_create(&(pf_config){.model = "iigs", .symbols = fuzz_text(ld65_file)}, NULL);
    char *text = strndup(input.size ? (const char *)input.data : "", input.size);
    value_description value;
    debug_failure failure = {0};
    fuzz_require(machine && text, "there is memory");
    bool has_value =
        expression_describe(debug_info_of(machine), machine, text, 0, &value, &failure);
    fuzz_require(has_value ? *value.text : *failure.error.message, "it has a value or a reason");
    free(text);
    pf_machine_destroy(machine);
}

void fuzz_one(pf_bytes input) {
    pf_file_type type = {0};
    pf_file_identify(input, &type, NULL);
    pf_config config = {.model = "a500"};
    *(type.kind == PF_FILE_PROGRAM ? &config.program.bytes : &config.symbols) = input;
    if (type.kind == PF_FILE_UNKNOWN) {
        evaluate(input);
        return;
    }
    pf_machine *machine = pf_machine_create(&config, NULL);
    if (!machine)
        return;
    for (int i = 0; i < 3 && type.kind == PF_FILE_PROGRAM; i++)
        pf_machine_run_frame(machine, 0);
    look_around(debug_info_of(machine), machine);
    pf_machine_destroy(machine);
}

void fuzz_seeds(void (*add)(pf_bytes seed)) {
    static const char line_hunks[] = "\0\0\3\xF3\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0\1"
                                     "\0\0\3\xE9\0\0\0\1\x4E\x71\x60\xFC"
                                     "\0\0\3\xF1\0\0\0\6\0\0\0\0LINE\0\0\0\1a.s\0\0\0\0\3\0\0\0\0"
                                     "\0\0\3\xF1\0\0\0\6\0\0\0\0HCLN\0\0\0\1b.c\0\0\0\0\1\0\1\0\2"
                                     "\0\0\3\xF2";
    add((pf_bytes){(const uint8_t *)line_hunks, sizeof line_hunks - 1});
    extern const uint8_t dwarf_seed[], dwarf_seed_end[];
    add((pf_bytes){dwarf_seed, (size_t)(dwarf_seed_end - dwarf_seed)});
    add(fuzz_text(ld65_file));
    add(fuzz_text("------+\n Line |\n 1 | 1 a.s 1 | Code | 00 | | 1 | 00/2000 : 60 | done rts\n"
                  " 2 | 1 a.s 2 | Dum | 00 | | 2 | 00/0010 | vx ds 2\n"
                  " 3 | 1 a.s 3 | Equivalence | 00 | | 0 | 00/2001 | K = {done+%1_0}*$A/vx.'a'\n"));
    add(fuzz_text("table[1] * -2 << 3 >= 'a' ? *(unsigned short *)(draw + $10) : %x.b / 1.5"));
    add(fuzz_text("!(&table[2] - table) || sizeof(long) % ~draw::@next.w && (float)0b11"));
}
