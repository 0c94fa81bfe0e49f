"""Every fault on every service: in reports, in the dashboard and in a recording."""
import concurrent.futures
import contextlib
import json
import os
import subprocess
import time
import unittest

from fake_azure import FAULTS, NOW
from harness import ACCOUNT, BINARY, Case, wait_until

SERVICES = ["auth", "arm", "inventory", "metrics", "logs"]
# These change only replies of one shape, and pass others by.
HARMS = {"metric-error": ["metrics"], "partial": ["logs"], "foreign-link": ["arm"], "expired": SERVICES[1:]}


class Matrix(Case):
    def each(self, check, services=SERVICES):
        cases = [(service, kind) for service in services for kind in FAULTS if service in HARMS.get(kind, SERVICES)]

        # A hundred idle servers would cost more than the tests do.
        def run_alone(case):
            with contextlib.closing(self.new_azure()) as azure:
                check(azure, *case)

        with concurrent.futures.ThreadPoolExecutor(6) as pool:
            runs = [(case, pool.submit(run_alone, case)) for case in cases]
        for case, run in runs:
            with self.subTest(case):
                run.result()

    def assert_right_or_unknown(self, result):
        if result.returncode:
            self.assertEqual((result.returncode, result.stdout, result.stderr.count("\n")), (1, "", 1))
            return
        account = json.loads(result.stdout)["accounts"][0]
        orders = account["containers"][0]
        self.assertEqual((orders["requests"], orders["throttled"]), (30600, 7000))
        self.assertIn(orders["verdict"], ("hot-partition", "unknown"))
        self.assertIn(account["logs"], ("on", "error", "forbidden"))
        self.assertIn(account["metadata"]["requests"], (90, None))
        self.assertTrue(orders["keys"] is None or len(orders["keys"]) == 3)

    def await_in_replay(self, path, part):
        size = os.path.getsize(path)
        while part not in self.run_top429("replay", path, status=None).stdout:
            wait_until(lambda: os.path.getsize(path) > size, f"{part} to be recorded")
            size = os.path.getsize(path)

    def test_a_report_rides_out_one_fault(self):
        def check(azure, service, kind):
            azure.fail(service, kind, 1)
            result = self.run_top429(ACCOUNT, "--json", azure=azure, status=None)
            self.assert_right_or_unknown(result)
            if kind not in ("403", "huge") and (service, kind) != ("auth", "redirect"):
                self.assertEqual(json.loads(result.stdout)["accounts"][0]["containers"][0]["causes"], ["hot-key"])
        self.each(check)

    def test_a_report_under_a_lasting_fault_is_right_or_says_that_it_does_not_know(self):
        def check(azure, service, kind):
            azure.fail(service, kind)
            result = self.run_top429(ACCOUNT, "--json", azure=azure, speed=30, status=None)
            self.assert_right_or_unknown(result)
            self.assertTrue(result.returncode or json.loads(result.stdout)["accounts"][0]["errors"])
        self.each(check)

    def test_one_lost_metric_never_reads_as_healthy(self):
        for metric in ("NormalizedRU", "TotalRequestUnits", "Throughput", "Metadata", "Latency"):
            azure = self.new_azure()
            azure.fail("metrics", "metric-error", match=metric)
            self.assert_right_or_unknown(self.run_top429(ACCOUNT, "--json", azure=azure, speed=30))

    def test_the_dashboard_starts_through_a_fault(self):
        def check(azure, service, kind):
            azure.fail(service, kind, 1)
            self.quit(self.watch(azure=azure))
        self.each(check)

    def test_the_dashboard_keeps_its_data_through_a_fault_and_recovers(self):
        def check(azure, service, kind):
            terminal = self.watch(azure=azure)
            azure.fail(service, kind)
            if service == "auth":
                azure.tokens.clear()
            terminal.press("r", "Retrying ", "shop/orders", "SELECT")
            azure.faults.clear()
            terminal.expect("HOT PARTITION", without=["Retrying", "failing"])
            self.quit(terminal)
        self.each(check, [service for service in SERVICES if service != "inventory"])

    def test_a_recording_goes_on_through_a_fault(self):
        def check(azure, service, kind):
            path = f"{self.home}/{service}-{kind}"
            azure.fail(service, kind, 1)
            with subprocess.Popen([BINARY, "record", ACCOUNT, path], env=self.environment(azure)) as process:
                try:
                    wait_until(lambda: azure.asked("logs", "top429: keys"), "the keys to be asked for")
                    self.await_in_replay(path, "contoso")
                finally:
                    process.terminate()
            self.assertEqual(process.returncode, 0)
            self.assert_true_story(self.report("replay", path))
        self.each(check)


class Outage(Case):
    def test_stale_data_is_unmistakable_and_azures_throttling_is_not_cosmos_dbs(self):
        started = time.monotonic()
        self.azure.now = lambda: NOW + 30 * (time.monotonic() - started)
        self.azure.onset = float("inf")
        terminal = self.dashboard(ACCOUNT, speed=30, size=(120, 30))
        terminal.expect("HEALTHY")
        self.azure.fail("metrics", "429")
        terminal.expect("STALE", "rationing top429's own reads", " old", without=["healthy", "HEALTHY"])
        self.azure.faults.clear()
        terminal.expect("HEALTHY", without=["STALE"])
        self.quit(terminal)

    def test_containers_appear_and_vanish(self):
        terminal = self.watch()
        terminal.press("\r", "Hot keys")
        self.azure.container = "orders-v2"
        terminal.press("W", "1h")
        terminal.press("\x1b", "shop/orders-v2", "CONTAINER")
        self.quit(terminal)


if __name__ == "__main__":
    unittest.main()
