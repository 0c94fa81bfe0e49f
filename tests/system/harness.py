"""Runs the real binary: as a command, or on a pty whose screen can be read."""
import fcntl
import json
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import tempfile
import termios
import time
import unittest

import pyte

from fake_azure import NOW, SECRET, TOKEN_PREFIX, Azure, account_id, iso

BINARY = os.path.abspath(os.environ.get("TOP429", "top429"))
HERE = os.path.dirname(os.path.abspath(__file__))
ACCOUNT = account_id()
PATIENCE = 90


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)


class Screen(pyte.Screen):
    """Adds the three sequences that ncurses uses on xterm and pyte lacks."""
    last = " "

    def draw(self, data):
        self.last = data[-1]
        super().draw(data)

    def repeat(self, count=1, **_):
        self.draw(self.last * max(count, 1))

    def colour_gap(self, first, count):
        """A terminal gives the cells that it frees the current background, which pyte does not."""
        for x in range(max(first, self.cursor.x), min(first + count, self.columns)):
            self.buffer[self.cursor.y][x] = self.default_char._replace(bg=self.cursor.attrs.bg)

    def delete_characters(self, count=None):
        super().delete_characters(count)
        self.colour_gap(self.columns - (count or 1), count or 1)

    def insert_characters(self, count=None):
        super().insert_characters(count)
        self.colour_gap(self.cursor.x, count or 1)

    def restore_cursor(self):
        """A terminal does not keep it within the scrolling region, as pyte does."""
        margins, self.margins = self.margins, None
        super().restore_cursor()
        self.margins = margins

    def scroll(self, count, edge, step):
        saved = self.cursor.y
        self.cursor.y = (self.margins or (0, self.lines - 1))[edge]
        for _ in range(max(count, 1)):
            step()
        self.cursor.y = saved

    def scroll_up(self, count=1, **_):
        self.scroll(count, 1, self.index)

    def scroll_down(self, count=1, **_):
        self.scroll(count, 0, self.reverse_index)


class Stream(pyte.ByteStream):
    csi = {**pyte.ByteStream.csi, "b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"repeat", "scroll_up", "scroll_down"}


class Terminal:
    def __init__(self, command, environment, size=(80, 24), cwd=None):
        self.master, self.slave = pty.openpty()
        self.screen = Screen(*size)
        self.stream = Stream(self.screen)
        self.output = b""
        self.shown = None
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(command, env=environment, cwd=cwd, start_new_session=True,
                                        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
                                        stdin=self.slave, stdout=self.slave, stderr=self.slave)

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))

    def read(self, timeout):
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        data = os.read(self.master, 1 << 16)
        self.output += data
        self.shown = None
        self.stream.feed(re.sub(rb"\x1b\]52;[^\a]*\a", b"", data))
        return True

    def text(self):
        if self.shown is None or self.screen.dirty:
            self.screen.dirty.clear()
            rows = (self.screen.buffer[y] for y in range(self.screen.lines))
            self.shown = "\n".join("".join(row[x].data for x in range(self.screen.columns)).rstrip() for row in rows)
        return self.shown

    def wait(self, condition, what="the screen"):
        deadline = time.monotonic() + PATIENCE
        while self.read(0) or not condition():
            assert time.monotonic() < deadline, f"gave up waiting for {what}:\n{self.text()}"
            self.read(0.02)

    def expect(self, *parts, without=()):
        def shown():
            text = self.text()
            return all(part in text for part in parts) and not any(part in text for part in without)
        self.wait(shown, f"{parts} without {without}")

    def press(self, keys, *parts, without=()):
        os.write(self.master, keys.encode())
        self.expect(*parts, without=without)

    def picture(self):
        """The text, then a letter for the style of each cell, then what the letters mean."""
        styles, rows = {}, []
        for y in range(self.screen.lines):
            cells = (self.screen.buffer[y][x] for x in range(self.screen.columns))
            looks = ((cell.fg, cell.bg, cell.bold, cell.reverse) if cell.data != " "
                     else ("-", cell.bg, False, cell.reverse) for cell in cells)
            rows.append("".join(" " if look == ("-", "default", False, False)
                                else styles.setdefault(look, chr(65 + len(styles))) for look in looks).rstrip())
        legend = [f"{letter}: {fg} on {bg}{' bold' * bold}{' reverse' * reverse}"
                  for (fg, bg, bold, reverse), letter in styles.items()]
        return "\n".join([self.text(), "", *rows, "", *legend, ""])

    def finish(self):
        self.wait(lambda: self.process.poll() is not None, "the exit")
        self.read(0)
        return self.process.returncode

    def close(self):
        if self.process.poll() is None:
            self.process.kill()
            self.process.wait()
        os.close(self.slave)
        if self.master is not None:
            os.close(self.master)


class Case(unittest.TestCase):
    """Each test has an Azure and a home folder of its own, and a PATH with no `az` on it."""

    def setUp(self):
        self.home = tempfile.mkdtemp(prefix="top429-test-")
        self.addCleanup(shutil.rmtree, self.home)
        os.makedirs(f"{self.home}/.config/top429/themes")
        os.mkdir(f"{self.home}/bin")
        self.azure = self.new_azure()

    def new_azure(self, **settings):
        azure = Azure(**settings)
        self.addCleanup(azure.close)
        self.addCleanup(lambda: self.assertEqual(azure.leaked, []))
        return azure

    def write(self, name, text, mode=0o644):
        path = f"{self.home}/{name}"
        with open(path, "w", encoding="utf-8") as file:
            file.write(text)
        os.chmod(path, mode)
        return path

    def environment(self, azure=None, speed=0, **changes):
        """A value of None removes the variable."""
        passed_on = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}
        variables = {"HOME": self.home, "PATH": f"{self.home}/bin", "LANG": "C.UTF-8", "TZ": "CET-1",
                     "TERM": "xterm-256color", "TOP429_CLOCK": f"{iso(NOW)}*{speed}",
                     **passed_on, **(azure or self.azure).environment(), **changes}
        return {name: value for name, value in variables.items() if value is not None}

    def assert_no_secret(self, text):
        self.assertNotIn(TOKEN_PREFIX, text)
        self.assertNotIn(SECRET, text)

    def run_top429(self, *arguments, status=0, given="", patience=PATIENCE, **changes):
        result = subprocess.run([BINARY, *arguments], env=self.environment(**changes), input=given,
                                capture_output=True, text=True, timeout=patience, check=False)
        self.assert_no_secret(result.stdout + result.stderr)
        self.assertNotRegex(result.stderr, "Sanitizer|runtime error")
        if status is not None:
            self.assertEqual(result.returncode, status, result.stderr + result.stdout)
        return result

    def report(self, *arguments, **changes):
        return json.loads(self.run_top429(*(arguments or [ACCOUNT]), "--json", **changes).stdout)["accounts"][0]

    def assert_true_story(self, account):
        orders = account["containers"][0]
        self.assertEqual((orders["requests"], orders["throttled"], orders["verdict"]),
                         (16 * 600 + 14 * 1500, 14 * 500, "hot-partition"))

    def dashboard(self, *arguments, size=(80, 24), **changes):
        terminal = Terminal([BINARY, *arguments], self.environment(**changes), size, self.home)
        self.addCleanup(terminal.close)
        return terminal

    def quit(self, terminal):
        terminal.press("q")
        self.assertEqual(terminal.finish(), 0, terminal.output[-3000:].decode(errors="replace"))
        self.assert_no_secret(terminal.output.decode(errors="replace"))

    def watch(self, *arguments, **changes):
        terminal = self.dashboard(ACCOUNT, *arguments, **changes)
        terminal.expect(" key ", "SELECT", without=["oading", "waiting for the logs"])
        return terminal
