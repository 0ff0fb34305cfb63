#include "support/testing.h"

START_TEST(a_failed_push_loses_nothing)
{
    ARRAY_OF(int32_t) numbers = {0};
    while (numbers.count < 100 || numbers.count < numbers.capacity) {
        ck_assert(array_push(&numbers, numbers.count * 3));
    }
    const int32_t full = numbers.count;
    allocation_fail_after(0);
    ck_assert(!array_push(&numbers, -1));
    ck_assert_int_eq(numbers.count, full);
    for (int32_t i = 0; i < full; i++) {
        ck_assert_int_eq(numbers.items[i], (intmax_t)i * 3);
    }
    array_free(&numbers);
}
END_TEST

START_TEST(a_count_past_32_bits_is_refused)
{
    ARRAY_OF(char) bytes = {0};
    int64_t wanted = INT32_MAX;
    wanted++;
    ck_assert(!array_reserve(&bytes, wanted));
    ck_assert_int_eq(bytes.capacity, 0);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_test(tests, a_failed_push_loses_nothing);
    tcase_add_test(tests, a_count_past_32_bits_is_refused);
    return "array";
}
