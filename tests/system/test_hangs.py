"""Requests and programs that never answer. These wait out real time-outs, so they run together."""
import concurrent.futures
import json
import os
import unittest

from harness import ACCOUNT, PATIENCE, Case, wait_until

NO_SECRET = {"AZURE_CLIENT_SECRET": None}
REPORT_DEADLINE = 55


class Hangs(Case):
    def hanging_az(self):
        self.write("bin/az", f"#!/bin/sh\necho $$ >>{self.home}/pids\nexec /bin/sleep 600\n", 0o755)

    def test_reports_end_whatever_hangs(self):
        def run(service, count):
            azure = self.new_azure()
            azure.fail(service, "hang", count)
            return self.run_top429(ACCOUNT, "--json", azure=azure, status=None, patience=REPORT_DEADLINE + PATIENCE,
                                   **(NO_SECRET if service == "az" else {}))

        self.hanging_az()
        cases = [(service, count) for service in ("auth", "arm", "inventory", "metrics", "logs") for count in (1, 999)] + [("az", 999)]
        with concurrent.futures.ThreadPoolExecutor(len(cases)) as pool:
            results = dict(zip(cases, pool.map(lambda case: run(*case), cases)))
        for (service, count), result in results.items():
            with self.subTest((service, count)):
                if count > 1 and service in ("auth", "metrics", "az"):
                    self.assertEqual(result.returncode, 1)
                    self.assertRegex(result.stderr, "did not answer")
                    continue
                account = json.loads(result.stdout)["accounts"][0]
                self.assert_true_story(account)
                if service == "logs":
                    self.assertEqual("cut short" in result.stderr, count > 1)
                self.assertEqual(account["logs"], "error" if (service, count) == ("logs", 999) else "on")

    def test_keys_work_and_q_quits_while_requests_hang(self):
        self.azure.fail("logs", "hang")
        terminal = self.dashboard(ACCOUNT)
        terminal.expect("HOT PARTITION", "range 11 full", "Loading")
        self.azure.fail("metrics", "hang")
        terminal.press("r?", "Moving")
        self.quit(terminal)

    def test_the_first_frame_needs_no_reply_and_a_hanging_az_is_not_left_behind(self):
        self.hanging_az()
        terminal = self.dashboard(ACCOUNT, **NO_SECRET)
        terminal.expect("LOADING", "q quit")
        wait_until(lambda: os.path.exists(f"{self.home}/pids") and os.path.getsize(f"{self.home}/pids"), "az to start")
        self.quit(terminal)
        with open(f"{self.home}/pids", encoding="utf-8") as pids:
            self.assertEqual([pid for pid in pids.read().split() if os.path.exists(f"/proc/{pid}")], [])


if __name__ == "__main__":
    unittest.main()
