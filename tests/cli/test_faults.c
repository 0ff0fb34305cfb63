/* What the program does when the machine or the user gets in its way. */
#include "support/scratch.h"

static const char *const PRINTERS[] = {"sim --time 0",       "sim --time 1e9", "mesh -o -",
                                       "eval x --point 0,0", "scenes",         "--help"};

START_TEST(a_full_disk_is_reported)
{
    const shell_result result = shell("roller %s >/dev/full", PRINTERS[_i]);
    ck_assert_int_eq(result.status, 1);
    ck_assert_str_eq(result.err, "roller: cannot write standard output: No space left on device\n");
}
END_TEST

START_TEST(a_file_that_does_not_fit_leaves_the_old_one)
{
    scratch_write("a", "old");
    const shell_result result = shell("ulimit -f 8; roller %s -o a", _i == 0 ? "sim" : "mesh");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "cannot write a: File too large");
    ck_assert_str_eq(shell_output("ls -A; cat a"), "a\nold");
}
END_TEST

START_TEST(a_closed_pipe_ends_the_run_quietly)
{
    const shell_result result = shell("{ roller sim --time 1e9; echo $? >status; } | head -c 6");
    ck_assert_str_eq(result.out, "t,ball");
    ck_assert_str_eq(result.err, "");
    ck_assert_str_eq(scratch_read("status"), "1\n");
}
END_TEST

START_TEST(pipes_and_standard_output_are_written_directly)
{
    ck_assert_str_eq(shell_output("mkfifo p; roller sim --time 0 -o p & wc -l <p; test -p p"),
                     "2\n");
    ck_assert_str_eq(
        shell_output("echo first >a; roller sim --time 0 -o /dev/stdout >>a; wc -l <a"), "3\n");
}
END_TEST

START_TEST(an_interrupt_keeps_whole_rows)
{
    const shell_result result =
        shell("roller sim --time 1e9 -o a & "
              "until [ -s .roller-*.part ] || ! kill -0 $!; do sleep 0.01; done; "
              "kill -%s $!; wait $!",
              _i == 0 ? "INT" : "TERM");
    ck_assert_int_eq(result.status, _i == 0 ? 130 : 143);
    assert_contains(result.err, "the rows so far are kept");
    ck_assert_str_eq(shell_output("ls -A; awk -F, 'NF != 17; END { print (NR > 2) }' a"), "a\n1\n");
}
END_TEST

START_TEST(a_file_cannot_drive_the_terminal)
{
    static const char *const files[] = {"[\033c%n%s\a]", "[ball]\n%n\033[2J = 1",
                                        "[surface]\nequation = %n\033[2J",
                                        "[ball \033c%n]\non=99,0"};
    scratch_write("my.ini", files[_i]);
    const shell_result result = shell("roller sim my.ini");
    ck_assert_int_eq(result.status, 2);
    assert_contains(result.err, "%n");
    ck_assert_ptr_null(strpbrk(result.err, "\033\a"));
}
END_TEST

START_TEST(files_past_a_limit_are_refused)
{
    static const char *const cases[][2] = {
        {"truncate -s 67108865 my.ini", "the limit is 64 MiB"},
        {"seq -f '[ball %.0f]' 0 1000000 >my.ini", "my.ini:1000001: too many balls"},
        {"{ echo '[surface]'; seq -f 'set = a%.0f=1' 1001; } >my.ini", "too many parameters"},
        {"{ printf '[surface]\\nequation = '; seq -s + 20000; } >my.ini", "64 KiB"}};
    const shell_result result = shell("%s; roller sim my.ini", cases[_i][0]);
    assert_contains(result.err, cases[_i][1]);
    ck_assert_int_eq(result.status, 2);
}
END_TEST

const char *add_tests(TCase *tests)
{
    scratch_use(tests);
    tcase_add_loop_test(tests, a_full_disk_is_reported, 0, COUNT_OF(PRINTERS));
    tcase_add_loop_test(tests, a_file_that_does_not_fit_leaves_the_old_one, 0, 2);
    tcase_add_test(tests, a_closed_pipe_ends_the_run_quietly);
    tcase_add_test(tests, pipes_and_standard_output_are_written_directly);
    tcase_add_loop_test(tests, an_interrupt_keeps_whole_rows, 0, 2);
    tcase_add_loop_test(tests, a_file_cannot_drive_the_terminal, 0, 4);
    tcase_add_loop_test(tests, files_past_a_limit_are_refused, 0, 4);
    return "faults";
}
