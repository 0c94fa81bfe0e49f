"""The real binary on a pty. UPDATE_SCREENS=1 rewrites the pictures in screens/."""
import base64
import glob
import os
import random
import re
import signal
import termios
import time
import unittest

from fake_azure import NOW, QUERY, account_id
from harness import ACCOUNT, BINARY, HERE, Case, Terminal

ESCAPE, DOWN = "\x1b", "\x1bOB"


class Screens(Case):
    def assert_picture(self, terminal, name):
        path = f"{HERE}/screens/{name}.txt"
        if os.environ.get("UPDATE_SCREENS"):
            while terminal.read(1):
                pass
            with open(path, "w", encoding="utf-8") as file:
                file.write(terminal.picture())
        with open(path, encoding="utf-8") as file:
            expected = file.read()
        terminal.wait(lambda: terminal.picture() == expected, f"screens/{name}.txt")

    def copied(self, terminal, key):
        start = len(terminal.output)
        terminal.press(key, "clipboard")
        terminal.wait(lambda: b"\a" in terminal.output[start:])
        return base64.b64decode(re.search(rb"\x1b\]52;c;([^\a]*)", terminal.output[start:])[1]).decode()

    def test_every_screen(self):
        self.azure.accounts.append("search")
        terminal = self.dashboard()
        for keys, name in (("", "fleet"), (DOWN + "\r", "overview"), ("\r", "container"), ("\r", "partition"),
                           (ESCAPE + "\t\t\t\t\r", "query"), ("w", "why"), ("?", "help")):
            terminal.press(keys)
            self.assert_picture(terminal, name)
            self.assertEqual(bool(self.azure.asked("logs")), name != "fleet")
        self.quit(terminal)

    def test_other_sizes_themes_and_terminals(self):
        for name, arguments, changes in (
                ("wall", ["--wall"], {}), ("large", [], {"size": (160, 48)}), ("small", [], {"size": (40, 12)}),
                ("light", ["--theme", "light"], {}), ("ascii", [], {"LANG": "C", "TERM": "xterm"})):
            terminal = self.dashboard(ACCOUNT, *arguments, **changes)
            self.assert_picture(terminal, name)
            self.quit(terminal)

    def test_any_terminal(self):
        for name in ("screen", "tmux-256color", "linux", "vt100", "no-such-terminal"):
            terminal = self.watch(TERM=name)
            self.quit(terminal)
            self.assertEqual(terminal.output.isascii(), name == "vt100")
        terminal = self.watch(LANG="xx_XX.UTF-8", NO_COLOR="1")
        terminal.expect("▇")
        self.assertNotRegex(terminal.output, rb"\x1b\[[0-9;]*[34][0-8][;m]|\x1b\[\?100[06]")
        self.quit(terminal)

    def test_the_small_overview_says_what_is_wrong_who_is_hurt_and_what_to_do(self):
        for scenario, *words in (
                ("hot-partition", "HOT PARTITION", "Hurt   storefront:", 'catalog-import on key "contoso"', "or raise to"),
                ("noisy-neighbour", "NOISY NEIGHBOUR", "Hurt   storefront:", "exports spends", "slow nightly-export"),
                ("bursty", "BURSTY", "Hurt   storefront:", "3 s in every 60", "Seconds", "or raise to"),
                ("outage", "FAILING", "Hurt   storefront: 17% of operations fail; for Read, 25%", "more RU/s cannot help",
                 "Errors by status", "Service Health"),
                ("server-side-retry", "SATURATED", "22% of operations fail", "Errors by status", "429 ratio"),
                ("metadata", "THROTTLED  (metadata)", "from health-probe", "Metadata clients", "long-lived client")):
            terminal = self.dashboard(f"--demo={scenario}")
            terminal.expect(*words)
        terminal.press("4\r", "What to do")

    def test_columns_give_way_before_a_name_is_cut(self):
        self.azure.accounts = ["billing-production-europe", "search"]
        self.dashboard().expect("▶ billing-production-europe ")

    def test_the_seconds_of_a_hot_partition_are_its_own(self):
        self.dashboard("--demo=hot-partition").press("8", "range 2: RU asked", "1.5k┤")

    def test_hostile_text_never_reaches_the_terminal(self):
        self.azure.key = "東京\x1b]0;title\a\u202ee\u0301"
        terminal = self.watch()
        terminal.press("\r", "東京", "Hot keys", "Partitions", without=["oading"])
        terminal.press("3z", "東京\\x1b]0;title", "SHARE")
        terminal.press("z", "Partitions", "Operations", "▶ 東", "q quit", "throttled queries", without=["SHARE"])
        self.assertEqual(terminal.screen.title, "")
        row = next(y for y, line in enumerate(terminal.text().splitlines()) if "▶ 東" in line)
        self.assertEqual([terminal.screen.buffer[row][x].data for x in (39, 40, 79)], ["│"] * 3)
        self.assertNotIn("\x1b", self.copied(terminal, "y"))
        self.quit(terminal)

    def test_filter_sort_zoom_and_region(self):
        self.azure.regions = ["West Europe", "East US"]
        terminal = self.watch()
        terminal.press("/CAR", "▶ shop/carts", "shared", without=["▶ shop/orders"])
        terminal.press("x", "No row matches /CARx")
        terminal.press("\x7f\r" + ESCAPE, "  shop/orders  ", "▶ shop/carts")
        terminal.press("s", "CONTAINER▲", "▶ shop/carts")
        terminal.press("G\rz", "Partitions", "West Europe", without=["RU/s BUDGET"])
        terminal.press("e", "East US", without=["100%"])
        self.quit(terminal)

    def test_copying(self):
        terminal = self.watch()
        self.assertIn("HOT PARTITION", self.copied(terminal, "Y"))
        terminal.press("\t\t\t", without=["clipboard"])
        self.assertEqual(self.copied(terminal, "y"), QUERY)
        self.assertIn("let Calls = Requests", self.copied(terminal, "K"))
        terminal.press("w", "What to do")
        terminal.press("/raise\r", "--throughput")
        advised = re.fullmatch(r"az cosmosdb sql container throughput update .* --throughput (\d+)", self.copied(terminal, "y"))
        terminal.expect("clipboard: the command to")
        terminal.press("+", "refused", "month", without=["clipboard"])
        asked = len(self.azure.asked("inventory", "throughputSettings"))
        tried = int(self.copied(terminal, "y").split()[-1])
        terminal.expect(f"the command for {tried:,} RU/s")
        self.assertGreater(tried, int(advised[1]))
        self.assertGreater(len(self.azure.asked("inventory", "throughputSettings")), asked)
        self.quit(terminal)

    def test_time_moves_on_pauses_and_goes_back(self):
        terminal = self.watch()
        terminal.press("{", "AT 2027-01-02 02:57Z", "HEALTHY")
        terminal.press("]]]", "AT 2027-01-02 03:00Z", "HOT PARTITION")
        terminal.press("n", "metrics 03:12Z", "since 02:58Z", without=["AT 2027"])
        terminal.press("u", "since 03:58 CET")
        terminal.press("uo", "AT 2027-01-02 03:03Z")
        self.quit(terminal)

        started = time.monotonic()
        self.azure.now = lambda: NOW + 120 * (time.monotonic() - started)
        terminal = self.watch(speed=120)
        terminal.press(" ", "PAUSED")
        held, asked = re.search(r"metrics [\d:]+Z", terminal.text())[0], len(self.azure.asked("metrics"))
        terminal.wait(lambda: len(self.azure.asked("metrics")) > asked + 30)
        self.assertIn(held, terminal.text())
        terminal.press(" ", "metrics", without=["PAUSED", held])
        self.quit(terminal)

    def test_a_billed_query_waits_for_its_key(self):
        self.azure.logs = "basic"
        terminal = self.dashboard(ACCOUNT)
        terminal.expect("Basic plan", "B billed query")
        self.assertFalse(self.azure.asked("logs", "/search"))
        terminal.press("B", 'key "contoso"', "no logged text")
        terminal.wait(lambda: len(self.azure.asked("logs", "/search")) >= 3)
        self.quit(terminal)
        searches = self.azure.asked("logs", "/search?timespan=")
        self.assertEqual((len(searches), any("join" in search for search in searches)), (3, False))

    def test_user_themes(self):
        self.write(".config/top429/themes/mine.ini", "\ufeff[roles]\r\nBanner-Critical = 201 on 17\r\n")
        terminal = self.watch("--theme", "mine")
        self.assertEqual(terminal.screen.buffer[1][1].fg, "ff00ff")
        terminal.press("t", "Theme: monochrome")
        self.quit(terminal)
        terminal = self.dashboard(ACCOUNT, "--theme", self.write("bad.ini", "\ngood = mauve"))
        self.assertEqual(terminal.finish(), 2)
        self.assertIn(b"bad.ini:2: 'mauve'", terminal.output)

    def test_a_theme_without_the_newer_roles_lends_its_own_colours(self):
        terminal = self.watch("--theme", self.write("old.ini", "[roles]\nchart = 201\n"))
        terminal.press("7", "~refused")
        legend = next(y for y, line in enumerate(terminal.text().splitlines()) if "~refused" in line)
        self.assertEqual(terminal.screen.buffer[legend][2].fg, "ff00ff")
        self.quit(terminal)

    def test_the_legend_follows_the_thresholds(self):
        terminal = self.watch("--config", self.write("config", "[thresholds]\nfull = 88\n"), size=(160, 48))
        terminal.press("?", "minutes at 88% or more", without=["95%"])
        self.quit(terminal)

    def test_the_mouse_and_the_bell_when_asked_for(self):
        terminal = self.watch("--mouse", "--bell")
        self.assertEqual(terminal.output.count(b"\a"), 1)
        row = next(y for y, line in enumerate(terminal.text().splitlines()) if "shop/carts" in line)
        terminal.press(f"\x1b[<0;5;{row + 1}M\x1b[<0;5;{row + 1}m", "▶ shop/carts")
        terminal.press("\x1b[<0;5;23M", "USER AGENT")
        self.quit(terminal)


class Endings(Case):
    def assert_restored(self, terminal):
        self.assertEqual(termios.tcgetattr(terminal.slave), terminal.modes_before)
        self.assertGreater(terminal.output.rfind(b"\x1b[?1049l"), terminal.output.rfind(b"\x1b[?1049h"))

    def test_the_terminal_is_restored_on_every_signal(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGABRT):
            terminal = self.watch()
            terminal.process.send_signal(number)
            self.assertEqual(terminal.finish(), -number if number == signal.SIGABRT else 0)
            self.assert_restored(terminal)

    def test_bad_input_ends_it_with_one_line(self):
        terminal = self.dashboard(account_id("nope"))
        self.assertEqual(terminal.finish(), 1)
        self.assert_restored(terminal)
        self.assertIn(b"top429: nope: not found", terminal.output.split(b"\x1b[?1049l")[-1])

    def test_a_hang_up_ends_it(self):
        terminal = self.watch()
        os.close(terminal.master)
        terminal.master = None
        self.assertEqual(terminal.process.wait(30), 0)

    def test_suspend_and_resume(self):
        terminal = Terminal(["/bin/bash", "--norc", "-i"], self.environment(PS1="ready> "))
        self.addCleanup(terminal.close)
        terminal.expect("ready>")
        terminal.press(f"{BINARY} {ACCOUNT}\n", "HOT PARTITION")
        terminal.press("\x1a", "Stopped")
        terminal.screen.reset()
        terminal.press("fg\n", "HOT PARTITION", "q quit")
        terminal.press("?", "Moving")
        terminal.screen.reset()
        terminal.press("q", "ready>")

    def test_random_keys_and_sizes(self):
        chance = random.Random(429)
        terminal = self.dashboard("--demo=one-region", speed=60)
        terminal.expect("SATURATED")
        keys = list("jkgG\r\r\t\tzwv/sSeWut []{}onyYKBr?\x0c\x7fé") + [ESCAPE, ESCAPE, DOWN, "\x1b[A", "\x1b[99~"]
        for step in range(400):
            terminal.press(chance.choice(keys))
            if step % 8 == 0:
                terminal.resize(chance.choice([1, 2, 40, 80, 200]), chance.choice([1, 3, 12, 24, 60]))
                terminal.read(0.02)
        terminal.resize(80, 24)
        terminal.press("\r\x0c", "? help")
        self.quit(terminal)


class Recordings(Case):
    def test_saving_from_the_dashboard_and_replaying(self):
        terminal = self.watch("--hide-keys")
        terminal.press("R", "Saved")
        self.quit(terminal)
        self.assertNotIn(b"contoso", terminal.output)
        [path] = glob.glob(f"{self.home}/top429-*.jsonl.gz")
        self.assertEqual(self.report("replay", path)["containers"][0]["keys"][0]["key"], "key 1")

    def test_replay_steps_plays_and_finds_the_onset(self):
        terminal = self.dashboard("replay", f"{HERE}/../data/version-1.jsonl.gz", "--at", "03:20", size=(100, 30))
        terminal.expect("REPLAY 2027-01-02 03:20Z paused", 'key "contoso"')
        terminal.press("]", "03:21Z paused")
        terminal.press("o", "03:14Z paused", "before the recording began")
        terminal.press("++ ", "03:44Z paused")
        terminal.press("G", "metadata")
        self.quit(terminal)
        self.assertEqual(self.azure.requests, [])


if __name__ == "__main__":
    unittest.main()
