/* The linker's --wrap sends the project's allocations through here. */
#include "support/testing.h"

#include <stdatomic.h>

static atomic_int_fast64_t count;
static atomic_int_fast64_t doomed = -1;

int64_t allocation_count(void)
{
    return count;
}

void allocation_fail_after(int64_t successes)
{
    doomed = successes < 0 ? -1 : count + successes;
}

static bool allowed(void)
{
    return count++ != doomed;
}

/* NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's names */
#define WRAP(name, parameters, arguments)                                                          \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        return allowed() ? __real_##name arguments : NULL;                                         \
    }

WRAP(malloc, (size_t size), (size))
WRAP(calloc, (size_t items, size_t size), (items, size))
WRAP(realloc, (void *block, size_t size), (block, size))
WRAP(aligned_alloc, (size_t alignment, size_t size), (alignment, size))
/* NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses) */
