#!/bin/sh
# Runs the test programs that are named, one to a core, and fails if any of them does.
[ $# -gt 0 ] || { echo "no test programs" >&2; exit 1; }

# Each report is printed whole. The window's suites are the slowest, so they start first.
# shellcheck disable=SC2016 # the inner shell expands these
printf '%s\n' "$@" | sort -r | xargs -n 1 -P "${TEST_JOBS:-$(nproc)}" sh -c '
    report=$("$0" 2>&1) && { printf "%s\n" "$report"; exit 0; }
    printf "%s\nFailed: %s\n" "$report" "$0" >&2
    exit 1' || { echo "Some suites failed." >&2; exit 1; }
echo "All $# suites passed."
