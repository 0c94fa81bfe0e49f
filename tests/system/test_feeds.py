"""--prometheus and --follow, and the commands that docs/feeds.md shows. PROMTOOL names a judge of scrapes."""
import http.server
import json
import os
import re
import shutil
import signal
import subprocess
import threading
import time
import unittest

from fake_azure import NOW, ONSET, account_id, iso
from harness import ACCOUNT, BINARY, HERE, PATIENCE, Case, wait_until

AWKWARD = 'a "b" \\n {c},d=\n\x1b[31m caf\u00e9 <!channel>'
ORDERS = 'account="shop-prod",database="shop",container="orders"'

with open(os.path.join(HERE, "../../docs/feeds.md"), encoding="utf-8") as file:
    MANUAL = file.read()


def from_manual(language, part):
    return next(block for block in re.findall(rf"```{language}\n(.*?)```", MANUAL, re.S) if part in block)


class FeedCase(Case):
    def start(self, command, **changes):
        """In a group of its own, with the programs that the manual's commands use."""
        for name in ("top429", "mv", "jq", "curl"):
            if not os.path.exists(f"{self.home}/bin/{name}"):
                os.symlink(BINARY if name == "top429" else shutil.which(name), f"{self.home}/bin/{name}")
        process = subprocess.Popen(command, env=self.environment(**changes), cwd=self.home, start_new_session=True,
                                   stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, stderr=subprocess.PIPE)

        def stop():
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)

        watchdog = threading.Timer(PATIENCE, stop)
        watchdog.start()
        for step in (process.stdout.close, process.stderr.close, process.wait, stop, watchdog.cancel):
            self.addCleanup(step)
        return process


class Scrapes(FeedCase):
    def promtool(self, *arguments, given=None):
        if "PROMTOOL" in os.environ:
            result = subprocess.run([os.environ["PROMTOOL"], *arguments], input=given, capture_output=True, text=True, check=False)
            self.assertEqual(result.returncode, 0, result.stderr + result.stdout)

    def samples(self, text):
        self.promtool("check", "metrics", given=text)
        pairs = [line.removeprefix("top429_").rsplit(" ", 1) for line in text.split("\n")[:-1] if line[0] != "#"]
        self.assertEqual(len(pairs), len(dict(pairs)), "a series is repeated")
        return {series: float(value) for series, value in pairs}

    def scrape(self, *arguments, **changes):
        return self.samples(self.run_top429(*arguments, "--prometheus", **changes).stdout)

    def test_the_figures_are_true_and_come_from_metrics_alone(self):
        samples = self.scrape(ACCOUNT)
        for series, value in {"status": 2, "refused_ratio": 1 / 3, "requests_per_second": 25, "used_ru_per_second": 3008.33,
                              "limit_ru_per_second": 12000, "peak_ratio": 1, "data_age_seconds": 120}.items():
            self.assertAlmostEqual(samples[f"{series}{{{ORDERS}}}"], value, 2, series)
        self.assertEqual(samples[f'verdict{{{ORDERS},verdict="hot-partition"}}'], 1)
        self.assertLess(samples[f"failed_low_ratio{{{ORDERS}}}"], samples[f"failed_high_ratio{{{ORDERS}}}"])
        self.assertEqual((samples["complete"], samples[f"status{{{ORDERS.replace('orders', 'carts')}}}"]), (1, 0))
        self.assertEqual(self.azure.asked("logs"), [])
        self.assertEqual({name for series in samples for name in re.findall(r'(\w+)="', series)},
                         {"account", "database", "container", "verdict", "pool", "mode"})
        for series in samples:
            self.assertIn(f"`{series.split('{')[0]}`", MANUAL)

    def test_an_awkward_name_stays_one_label(self):
        self.azure.container = AWKWARD
        label = r'container="a \"b\" \\n {c},d=\\x0a\\x1b[31m café <!channel>"'
        for language in ("C.UTF-8", "C"):
            self.assertEqual(self.scrape(ACCOUNT, LANG=language)[f'status{{account="shop-prod",database="shop",{label}}}'], 2)

    def test_an_account_that_is_unread_or_missing_is_down(self):
        self.azure.accounts, self.azure.forbidden = ["shop-prod", "locked"], ["locked"]
        twin = account_id().replace("/rg/", "/mistyped/").replace("shop-prod", "locked")
        samples = self.scrape("shop-prod", "locked", "absent", twin, status=1)
        self.assertEqual([samples[f'up{{account="{name}"}}'] for name in ("shop-prod", "locked", "absent")], [1, 0, 0])
        self.assertEqual((samples["complete"], samples['account_status{account="locked"}']), (0, 3))

    def test_late_calm_is_not_ok(self):
        self.azure.onset, self.azure.now = float("inf"), lambda: NOW - 15 * 60
        samples = self.scrape(ACCOUNT)
        self.assertEqual((samples[f"status{{{ORDERS}}}"], samples[f'verdict{{{ORDERS},verdict="unknown"}}']), (3, 1))
        self.assertGreater(samples[f"data_age_seconds{{{ORDERS}}}"], 15 * 60)

    def test_the_manuals_command_replaces_calm_with_a_failure(self):
        self.azure.onset = float("inf")
        for forbidden, status in (([], 0), (["shop-prod"], 3)):
            self.azure.forbidden = forbidden
            self.start(["/bin/sh", "-c", from_manual("sh", "--prometheus")]).wait()
            with open(f"{self.home}/top429.prom", encoding="utf-8") as scrape:
                self.assertEqual(self.samples(scrape.read())['account_status{account="shop-prod"}'], status)
        self.assertEqual(self.scrape(status=1, AZURE_CLIENT_SECRET="wrong"), {"complete": 0})
        self.promtool("check", "rules", self.write("rules.yml", from_manual("yaml", "alert")))


class Following(FeedCase):
    def test_an_incident_an_outage_and_a_recovery_are_a_line_each(self):
        speed, started = 120, time.monotonic()
        self.azure.now = lambda: NOW + int(speed * (time.monotonic() - started))
        process = self.start([BINARY, ACCOUNT, "--follow"], speed=speed)

        def next_line():
            return json.loads(process.stdout.readline())

        began = next_line()
        self.assertEqual([began[name] for name in ("event", "severity", "container", "start", "end")],
                         ["began", "critical", "orders", iso(ONSET), None])
        self.assertEqual(began["refused"], 0.3333)
        for name in began:
            self.assertIn(f"`{name}`", MANUAL)
        self.azure.fail("metrics", "500")
        lines = [next_line()]
        self.azure.recovery = self.azure.now() // 60 * 60
        self.azure.faults.clear()
        while len({"fresh", "ended"} & {line["event"] for line in lines}) < 2:
            lines.append(next_line())
        # On a slow machine, the first line comes before the verdict does.
        self.assertEqual(sorted(line["event"] for line in lines if line["previous"] != "unknown" or line["event"] == "ended"),
                         ["ended", "fresh", "stale"])
        self.assertIn(iso(self.azure.recovery), [line["end"] for line in lines if line["event"] == "ended"])
        process.terminate()
        self.assertEqual((process.wait(), self.azure.asked("logs")), (0, []))

    def test_it_ends_when_its_reader_does(self):
        self.azure.onset = float("inf")
        process = self.start([BINARY, ACCOUNT, "--follow"])
        self.assertIn("following shop-prod", process.stderr.readline())
        process.stdout.close()
        self.assertEqual(process.wait(), 1)

    def test_bad_input_ends_it(self):
        self.assertIn("shop-prod", self.run_top429("shop-prd", "--follow", status=1, speed=50).stderr)
        for words in (["--json"], ["--once"], ["--wall"], ["--prometheus"], ["--at", "1h ago"], ["--container", "a/b"], ["replay", "x.gz"]):
            self.assertRegex(self.run_top429("--follow", *words, status=2).stderr, "not go")

    def test_the_manuals_command_posts_to_a_webhook(self):
        posts = []

        class Webhook(http.server.BaseHTTPRequestHandler):
            def do_POST(self):
                posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.send_response_only(204)
                self.end_headers()

        server = http.server.HTTPServer(("127.0.0.1", 0), Webhook)
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.write("webhook", f'url = "http://127.0.0.1:{server.server_port}/hook"\n')
        self.azure.container = AWKWARD
        self.start(["/bin/sh", "-c", from_manual("sh", "--follow")])
        wait_until(lambda: posts, "a post")
        text = posts[0]["blocks"][0]["text"]
        self.assertEqual(text["type"], "plain_text")
        self.assertIn(AWKWARD.replace("\n", "\\x0a").replace("\x1b", "\\x1b") + ": 33% refused", text["text"])


if __name__ == "__main__":
    unittest.main()
