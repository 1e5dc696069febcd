#include "debug/profile/callers.h"

#include "debug/profile/calls.h"
#include "debug/profile/replay.h"
#include "debug/source/map.h"
#include "runtime/machine.h"

static bool has_sure_caller(const stack_frame *frames, size_t count) {
    for (size_t i = 0; i + 1 < count; i++)
        if (!frames[i].place.is_inlined)
            return !frames[i + 1].is_guessed;
    return false;
}

static void look_up(source_map *map, pf_machine *machine, uint32_t stack_pointer) {
    call_tree tree;
    task_stack found;
    debug_failure failure;
    if (!tree_init(&tree, machine, map, &failure))
        return;
    if (replay_open_calls(&tree, &found, &failure)) {
        calls_drop_abandoned(&found, stack_pointer);
        map->seen.time = machine_time(machine);
        map->seen.pc = machine_pc(machine);
        while (found.depth && map->seen.count < MAP_SEEN_CALLS) {
            open_call call = found.calls[--found.depth];
            map->seen.calls[map->seen.count++] =
                (seen_call){call.returns_to, call.base, call.is_interrupt};
        }
    }
    tree_free(&tree);
}

size_t callers_read(const source_map *map, pf_machine *machine,
                    stack_frame frames[STACK_MAX_FRAMES]) {
    source_map *own = machine->source.map;
    if (own == map)
        own->seen.count = 0;
    size_t count = stack_read(map, machine, frames, STACK_MAX_FRAMES);
    if (own != map || has_sure_caller(frames, count))
        return count;
    look_up(own, machine, frames->registers[MAP_STACK_POINTER]);
    return stack_read(map, machine, frames, STACK_MAX_FRAMES);
}
