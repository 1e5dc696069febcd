/* Exec's doubly linked lists. */
#include "guest/amiga/system/system.h"

void list_init(list *items) {
    items->head = (node *)&items->tail;
    items->tail = NULL;
    items->tail_pred = (node *)items;
}

void list_insert(list *items, node *item, node *after) {
    if (!after)
        after = (node *)items;
    else if (!after->succ)
        after = after->pred;
    item->succ = after->succ;
    item->pred = after;
    after->succ->pred = item;
    after->succ = item;
}

void list_add_head(list *items, node *item) {
    list_insert(items, item, NULL);
}

void list_add_tail(list *items, node *item) {
    list_insert(items, item, items->tail_pred);
}

node *list_remove(node *item) {
    item->pred->succ = item->succ;
    item->succ->pred = item->pred;
    return item;
}

node *list_remove_head(list *items) {
    return list_is_empty(items) ? NULL : list_remove(items->head);
}

node *list_remove_tail(list *items) {
    return list_is_empty(items) ? NULL : list_remove(items->tail_pred);
}

void list_enqueue(list *items, node *item) {
    node *next = items->head;
    while (next->succ && next->pri >= item->pri)
        next = next->succ;
    list_insert(items, item, next->pred);
}

node *list_find(const list *items, const char *name) {
    LIST_FOREACH (item, items)
        if (item->name && text_equal(item->name, name))
            return item;
    return NULL;
}

bool list_has(const list *items, const node *item) {
    LIST_FOREACH (other, items)
        if (other == item)
            return true;
    return false;
}
