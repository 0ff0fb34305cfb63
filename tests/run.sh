#!/bin/sh
# Runs each test program that is named, and fails if any of them does.
[ $# -gt 0 ] || { echo "no test programs" >&2; exit 1; }
failed=
for program in "$@"; do
    "$program" || failed="$failed $program"
done
[ -z "$failed" ] || { echo "Failed:$failed" >&2; exit 1; }
echo "All $# suites passed."
