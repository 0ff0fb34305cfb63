/* Sorting triangle indices. qsort may allocate, which a query must not. */
#include "octree/tree.h"

static void insertion_sort(int32_t *indices, int32_t count)
{
    for (int32_t i = 1; i < count; i++) {
        const int32_t moved = indices[i];
        int32_t place = i;
        for (; place > 0 && indices[place - 1] > moved; place--) {
            indices[place] = indices[place - 1];
        }
        indices[place] = moved;
    }
}

void tree_sort_indices(int32_t *indices, int32_t count)
{
    if (count <= 64) {
        insertion_sort(indices, count);
        return;
    }
    int32_t low = indices[0], high = indices[0];
    for (int32_t i = 1; i < count; i++) {
        low = indices[i] < low ? indices[i] : low;
        high = indices[i] > high ? indices[i] : high;
    }
    /* Halving the range of values bounds the depth at 31, whatever the order. */
    const int32_t middle = low + (high - low) / 2;
    int32_t below = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t index = indices[i];
        indices[i] = indices[below];
        indices[below] = index;
        below += index <= middle;
    }
    tree_sort_indices(indices, below);
    tree_sort_indices(indices + below, count - below);
}
