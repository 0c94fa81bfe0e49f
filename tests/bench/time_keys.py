"""Each kind of key on large inputs, to the last byte of the whole frame, beside htop's sort."""
import contextlib
import statistics
import subprocess

from cloud import FLEET, serving
from harness import BINARY
from results import p95, row
from running import Program, environment
from time_terminal import DOWN, UP

PRESSES = 40
# What leads there, the keys that are timed in turn, and what leads back.
SORT = (b"", (b"s", b"S"), b"")
FILTER = (b"/", (b"1", b"\x7f"), b"\r")
WHY = (b"", (b"w", b"w"), b"")
WALL = (b"", (b"v", b"v"), b"")
HELP = (b"", (b"?", b"?"), b"")
WHAT_IF = (b"w", (b"+", b"+", b"-", b"-"), b"w")


def repaints(program, before, keys, after):
    if before:
        program.key(before, silence=0.3)
    for key in keys:  # the first visit to a screen may ask for data
        program.key(key, silence=0.15)
    times = [program.key(keys[index % len(keys)]) for index in range(PRESSES)]
    if after:
        program.key(after)
    return times


def htop_sort(rows):
    """With as many processes as we have rows, and its refresh slowed, so that none is taken for a key's frame.
    `I` sorts the other way at once; `M` and `P` change the heading, and leave the sort to a later refresh."""
    with contextlib.ExitStack() as stack:
        for index in range(rows):
            sleeper = stack.enter_context(subprocess.Popen(["sleep", str(600 + index)]))
            stack.callback(sleeper.kill)
        with Program(["htop", "--delay=600"], environment()) as htop:
            htop.until(b"Quit")
            htop.settle()
            htop.key(b"N")
            times = [each.last for each in repaints(htop, b"", (b"I",), b"")]
    row(f"htop: sort, with {rows:,} more processes, median", statistics.median(times), "ms")
    return p95(times)


def time_keys(name, program, htop, kinds):
    def show(kind, times):
        row(f"{name}: {kind}, p95", p95(times), "ms", htop / 2, htop=htop)
        row(f"{name}: {kind}, median", statistics.median(times), "ms")

    program.settle(1)
    moves = repaints(program, b"", (DOWN, UP), b"")
    show("move", [move.last for move in moves])
    for kind, keys in kinds.items():
        show(kind, [each.last for each in repaints(program, *keys)])


def keys():
    htop_sort(0)
    htop = htop_sort(600)
    with serving(FLEET) as cloud, Program([BINARY], environment(cloud)) as program:
        program.until(b"acct-599")
        time_keys("600 accounts", program, htop, {"help": HELP, "wall": WALL, "filter": FILTER, "sort": SORT})
    htop = htop_sort(5000)
    with Program([BINARY, "--demo=wide"], environment()) as program:
        program.until(b"range")
        program.settle(1)
        program.key(b"\r")
        time_keys("5,000 partitions", program, htop, {"why": WHY, "filter": FILTER, "sort": SORT, "+ on why": WHAT_IF})
