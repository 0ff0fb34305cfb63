#include "base/array.h"

#include <string.h>

bool array_grow(void *items, int32_t *capacity, int64_t wanted, size_t item_size)
{
    /* A quarter as much again: appending costs a constant on average, and little is wasted. */
    int64_t room = (int64_t)*capacity + *capacity / 4 + 8;
    if (room < wanted || room > INT32_MAX) {
        room = wanted;
    }
    if (room > INT32_MAX || (uint64_t)room > SIZE_MAX / item_size) {
        return false;
    }
    void *block;
    memcpy(&block, items, sizeof block);
    block = realloc(block, (size_t)room * item_size);
    if (block == NULL) {
        return false;
    }
    memcpy(items, &block, sizeof block);
    *capacity = (int32_t)room;
    return true;
}
