# For test_window.c: starts an X server of its own, and gives the words to play the window with.
set -eu
export ASAN_OPTIONS=detect_leaks=0 # Mesa never frees some of what it allocates

# Waits up to a minute for a command to succeed.
await() {
    tries=0
    until "$@"; do
        tries=$((tries + 1))
        [ $tries -lt 1200 ] || { echo "never happened: $*" >&2; exit 1; }
        sleep 0.05
    done
}

Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp -noreset 3>display 2>/dev/null &
server=$!
program=
trap 'kill $program $server 2>/dev/null || true' EXIT
await test -s display
export DISPLAY=":$(cat display)"

# Presses F12 and waits for the picture, so all that was sent before has been dealt with.
shots=0
settle() {
    shots=$((shots + 1))
    xdotool key F12
    await test -s roller-$shots.png
}

start() {
    roller "$@" --size 400x300 --output rows.csv &
    program=$!
    window=$(timeout 60 xdotool search --sync --onlyvisible --name '^roller')
    xdotool windowfocus --sync "$window"
    settle
}

finish() {
    xdotool key Escape
    wait $program
}

# Prints an awk expression of the last row.
last() {
    tail -n 1 rows.csv | awk -F, "{ z = \$5; speed = sqrt(\$6^2 + \$7^2 + \$8^2); print ($1) }"
}
