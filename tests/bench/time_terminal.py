"""The dashboard beside htop and btop: starting, moving the cursor and doing nothing."""
import select
import statistics

from cloud import CROWDED, SMALL, serving
from harness import ACCOUNT, BINARY
from results import p95, row
from running import Program, environment, now

DOWN, UP = b"\x1bOB", b"\x1bOA"
PRESSES = 60
IDLE_SECONDS, IDLE_SPEED = 300, 20


def first_frame(marker, command, variables):
    def once():
        with Program(command, variables) as program:
            return program.until(marker)
    return statistics.median(once() for _ in range(11))


def cursor_moves(program, keys=(DOWN, UP), refresh=False):
    for _ in range(3):  # away from the top, where Up does nothing
        program.key(keys[0])
    times = []
    for index in range(PRESSES):
        if refresh and index % 10 == 0:
            program.key(b"r", silence=0)
        times.append(program.key(keys[index % 2]))
    return times


def terminal():
    with serving(CROWDED) as cloud:
        variables = environment(cloud)
        starts = {"htop": first_frame(b"Quit", ["htop"], variables), "btop": first_frame(b"Total:", ["btop"], variables)}
        row("First frame", first_frame(b"quit", [BINARY, ACCOUNT], variables), "ms", starts["htop"] / 2, **starts)
        moves = {}
        for name, marker, keys in (("htop", b"Quit", (DOWN, UP)), ("btop", b"Total:", (b"\x1b[B", b"\x1b[A"))):
            with Program([name], variables) as peer:
                peer.until(marker)
                peer.settle()
                moves[name] = p95([move.burst for move in cursor_moves(peer, keys)])
        with Program(["sh", "-c", "stty raw -echo; echo ready; exec cat"], variables) as echo:
            echo.until(b"ready")
            row("A key's echo through cat, p95: the least possible", p95([move.write for move in cursor_moves(echo)]), "ms")
        with Program([BINARY, ACCOUNT], variables) as program:
            program.until(b"shop/orders")
            program.settle(1)
            target = min(moves.values()) / 2
            # The two rows that the cursor leaves and enters are one write, and the panes that follow are the next.
            ours, refreshing = cursor_moves(program), cursor_moves(program, refresh=True)
            row("Key to the cursor's move, p95, 490 containers", p95([move.write for move in ours]), "ms", target, **moves)
            row("The same, during refreshes", p95([move.write for move in refreshing]), "ms", target, **moves)
            row("The same, to the last byte of the panes that follow", p95([move.last for move in ours]), "ms")
            row("Peak memory of the dashboard", program.peak_mib(), "MiB")


def idle():
    """top429 wakes only by its own clock, so a fast one packs five minutes' work into less time."""
    watched = IDLE_SECONDS / IDLE_SPEED
    with serving(SMALL) as cloud, Program(["htop"], environment()) as htop, Program(["btop"], environment()) as btop:
        htop.until(b"Quit")
        btop.until(b"Total:")
        cloud.run_clock(IDLE_SPEED)
        with Program([BINARY, ACCOUNT], environment(cloud, IDLE_SPEED)) as ours:
            ours.until(b"SELECT")
            programs = {ours: IDLE_SECONDS, htop: watched, btop: watched}
            for program in programs:
                program.settle(0.1)
            cloud.take_calls()
            before, sent = {program: program.cpu_ms() for program in programs}, dict.fromkeys(programs, 0)
            end = now() + watched
            while now() < end:
                select.select([program.master for program in programs], [], [], 0.1)
                for program in programs:
                    sent[program] += len(program.read(0))
            cpu = [(program.cpu_ms() - before[program]) / length for program, length in programs.items()]
            rates = [sent[program] / length for program, length in programs.items()]
            calls = cloud.take_calls()
    row("Idle CPU over five minutes, refreshes included", cpu[0], "ms/s", min(cpu[1:]) / 2, htop=cpu[1], btop=cpu[2])
    row("Bytes to an idle terminal", rates[0], "B/s", rates[1] / 10, htop=rates[1], btop=rates[2])
    row("Calls to Azure while watching", calls * 3600 // IDLE_SECONDS, "/h", 1200)
