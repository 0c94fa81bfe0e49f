"""`record` and `replay`, and a week's soak."""
import gzip
import os
import random
import resource
import subprocess
import time
import unittest

from fake_azure import FAULTS, NOW, account_id
from harness import ACCOUNT, BINARY, Case, wait_until

WEEK = 7 * 86400


class Recording(Case):
    def record_until_the_key(self, *arguments):
        path = f"{self.home}/incident"
        process = subprocess.Popen([BINARY, "record", ACCOUNT, path, *arguments], env=self.environment())
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)

        def complete():
            text = self.run_top429("replay", path, status=None).stdout
            return "importer" in text and "SELECT" in text and "/tenantId" in text and 'key "' in text
        wait_until(complete, "the logs to be recorded")
        return process, path

    def test_a_replay_agrees_with_the_live_run_even_after_kill_9(self):
        process, path = self.record_until_the_key()
        process.kill()
        self.assertEqual(self.report("replay", path), self.report())
        self.assertIn("cut off", self.run_top429("replay", path).stderr)
        self.assertIn("never overwritten", self.run_top429("record", ACCOUNT, path, status=1).stderr)
        self.assertIn("outside the recording", self.run_top429("replay", path, "--at", "01:00", status=2).stderr)

    def test_hidden_keys_leave_no_trace(self):
        process, path = self.record_until_the_key("--hide-keys")
        process.terminate()
        self.assertEqual(process.wait(), 0)
        with gzip.open(path, "rt") as file:
            text = file.read()
        self.assertNotRegex(text, "contoso|fabrikam")
        self.assert_no_secret(text)
        self.assert_true_story(self.report("replay", path))

    def test_a_full_disk_leaves_a_readable_file(self):
        path = f"{self.home}/incident"
        with subprocess.Popen([BINARY, "record", "--demo", path], env=self.environment(speed=600), stderr=subprocess.PIPE, text=True) as process:
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (40000, 40000))
            self.assertIn("cannot write", process.stderr.read())
        self.assertEqual(process.returncode, 1)
        self.assertEqual(self.report("replay", path)["containers"][0]["verdict"], "hot-partition")

    def test_a_recording_of_nothing_is_not_left_behind(self):
        self.run_top429("record", account_id("nope"), f"{self.home}/incident", status=1)
        self.assertFalse(os.path.exists(f"{self.home}/incident"))

    def test_duration(self):
        self.run_top429("record", "--demo", f"{self.home}/incident", "--duration", "2m", speed=100)
        self.assertEqual(self.run_top429("replay", f"{self.home}/incident").stderr, "")


class Soak(Case):
    """Seven days on a fast clock. At speed, polls that fall behind are skipped; `make soak` runs
    slowly enough to make most of them."""

    @staticmethod
    def usage(pid):
        with open(f"/proc/{pid}/status", encoding="utf-8") as file:
            status = dict(line.split(":", 1) for line in file)
        # Only root may list the descriptors of a process that forbids core dumps.
        descriptors = len(os.listdir(f"/proc/{pid}/fd")) if os.getuid() == 0 else int(status["FDSize"])
        return int(status["RssAnon"].split()[0]), descriptors, int(status["Threads"])

    def test_a_week_of_random_faults(self):
        length = float(os.environ.get("SOAK_SECONDS", 14))
        chance, started, samples = random.Random(7), time.monotonic(), []
        self.azure.now = lambda: NOW + (time.monotonic() - started) * WEEK / length
        terminal = self.dashboard(ACCOUNT, "--wall", speed=WEEK / length)
        terminal.expect("top429")
        for day in range(1, 8):
            while self.azure.now() < NOW + day * 86400:
                if not any(fault["count"] for fault in self.azure.faults) or chance.random() < 0.1:
                    self.azure.faults.clear()
                    self.azure.fail(chance.choice(["arm", "inventory", "metrics", "metrics", "logs"]),
                                    chance.choice([kind for kind in FAULTS if kind != "huge"]), chance.randint(1, 12))
                del self.azure.requests[:]
                terminal.read(0.05)
                terminal.output = b""
            samples.append(self.usage(terminal.process.pid))
        self.azure.faults.clear()
        terminal.wait(lambda: len(self.azure.asked("metrics")) > 20, "more polls")
        self.quit(terminal)
        print("kB, descriptors and threads after each day:", samples)
        memory, descriptors, threads = zip(*samples)
        self.assertEqual(len(set(threads)), 1)
        self.assertLessEqual(max(descriptors), min(descriptors) + 24)  # connections come and go
        if "ASAN_OPTIONS" not in os.environ and "TSAN_OPTIONS" not in os.environ:  # they hoard freed memory
            self.assertLess(memory[-1], memory[2] + 2048)


if __name__ == "__main__":
    unittest.main()
