"""Starts programs with default settings, and measures what they cost."""
import fcntl
import functools
import os
import pty
import select
import statistics
import struct
import subprocess
import tempfile
import termios
import time
from pathlib import Path
from typing import NamedTuple

from fake_azure import CERTIFICATE, NOW, iso

SCRATCH = tempfile.TemporaryDirectory(prefix="top429-bench-")
PATIENCE = 60
# Longer than the dashboard waits for the cursor to rest before it draws the panes that follow it.
FRAME_SILENCE = 0.06
now = time.perf_counter


@functools.cache
def authorities():
    """TLS must cost what it does for users, who have a whole bundle of authorities to load."""
    bundle = Path(SCRATCH.name, "authorities.pem")
    bundle.write_bytes(Path("/etc/ssl/certs/ca-certificates.crt").read_bytes() + Path(CERTIFICATE).read_bytes())
    return str(bundle)


def environment(cloud=None, speed=0):
    """Nothing of the user's is passed on, so no real login can be found."""
    return {"HOME": SCRATCH.name, "PATH": os.environ["PATH"], "TERM": "xterm-256color", "LANG": "C.UTF-8",
            "TOP429_CLOCK": f"{iso(NOW)}*{speed}", **(cloud.environment() if cloud else {}),
            "CURL_CA_BUNDLE": authorities()}


class Cost(NamedTuple):
    ms: float
    cpu_ms: float
    mib: float


def output_of(command, variables):
    result = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    assert result.returncode == 0, f"{command} failed: {result.stderr}"
    return result.stdout


def cost_once(commands, variables):
    start, cpu, peak = now(), 0, 0
    for command in commands:
        # A child's peak starts at its parent's size, and Python's is more than top429's.
        with subprocess.Popen(["/usr/bin/time", "-f", "%M", *command], env=variables,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            errors = process.stderr.read()
            _, process.returncode, usage = os.wait4(process.pid, 0)
        assert process.returncode == 0, f"{command} failed: {errors.decode()}"
        cpu, peak = cpu + usage.ru_utime + usage.ru_stime, max(peak, int(errors.split()[-1]))
    return Cost(1000 * (now() - start), 1000 * cpu, peak / 1024)


def cost(*commands, variables, runs=3):
    """The median cost of the commands in turn, after a rehearsal that prepares the server's replies."""
    cost_once(commands, variables)
    return Cost(*map(statistics.median, zip(*(cost_once(commands, variables) for _ in range(runs)))))


class Repaint(NamedTuple):
    """Milliseconds from a key to the first write, to the end of the first burst of them, and to the last byte."""
    write: float
    burst: float
    last: float


class Program:
    """On a 160x48 pty. Its output is timed but not emulated."""

    def __init__(self, command, variables):
        self.master, slave = pty.openpty()
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", 48, 160, 0, 0))
        self.started = now()
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=variables,
                                        start_new_session=True)
        self.seen = b""
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def read(self, timeout):
        return os.read(self.master, 1 << 16) if select.select([self.master], [], [], timeout)[0] else b""

    def until(self, *markers):
        """Milliseconds from the start until all have been written."""
        while not all(marker in self.seen for marker in markers):
            assert now() - self.started < PATIENCE, f"{self.process.args} never showed {markers}"
            self.seen += self.read(1)
        return 1000 * (now() - self.started)

    def settle(self, silence=0.5):
        """Reads until the output stops. Returns when its last byte came, or None if none did."""
        last = None
        while self.read(silence):
            last = now()
        return last

    def send(self, keys):
        os.write(self.master, keys)

    def key(self, keys, silence=FRAME_SILENCE):
        start = now()
        self.send(keys)
        assert self.read(5), f"{self.process.args} did not repaint for {keys}"
        write = now()
        burst = self.settle(0.001) or write
        last = self.settle(silence) or burst
        return Repaint(*(1000 * (moment - start) for moment in (write, burst, last)))

    def cpu_ms(self):
        tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e6

    def peak_mib(self):
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def time_to_settle(command, variables, marker):
    """Milliseconds until the screen has shown the marker and stopped changing, after a rehearsal."""
    def once():
        with Program(command, variables) as program:
            shown = program.until(marker)
            last = program.settle(0.4)
            return 1000 * (last - program.started) if last else shown
    once()
    return once()
