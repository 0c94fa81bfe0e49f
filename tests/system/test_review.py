"""The review of a month, as reports and as a screen, and the timeline of a long window."""
import base64
import json
import re
import unittest

from fake_azure import account_id
from harness import ACCOUNT, Case

DEMO = ("review", "--demo")
DOWN, ENTER, ESCAPE = "j", "\r", "\x1b"


class Reports(Case):
    def review(self, *options):
        return json.loads(self.run_top429(*DEMO, "--json", *options).stdout)

    def pools(self, *options):
        return {pool["container"]: pool for pool in self.review(*options)["accounts"][0]["pools"]}

    def test_the_demo_has_incidents_risks_and_waste(self):
        account = self.review()["accounts"][0]
        orders = [episode for episode in account["episodes"] if episode["container"] == "orders"]
        self.assertEqual([episode["verdict"] for episode in orders], ["hot-partition"] * 3)
        self.assertEqual({pattern["container"]: (pattern["rhythm"], pattern["worsening"]) for pattern in account["patterns"]},
                         {"orders": (None, True), "invoices": ("daily", False)})
        pools = {pool["container"]: pool for pool in account["pools"]}
        self.assertEqual([name for name, pool in pools.items() if pool["days_to_limit"]], ["events"])
        self.assertIsNone(pools["events"]["recommendation"])
        self.assertEqual(pools["sessions"]["risk"], "skewed")
        self.assertEqual((pools["products"]["risk"], pools["products"]["storage"]["days_to_split"]), ("nearing-split", 24))
        self.assertEqual(pools["loadtest"]["monthly_cost"], 5840)
        self.assertLess(pools["loadtest"]["recommendation"]["monthly_cost"], 100)

    def test_a_short_window_does_not_cut_for_its_quiet_days(self):
        self.assertGreaterEqual(self.pools("--window", "2d")["payroll"]["recommendation"]["throughput"], 8000)
        self.assertEqual(len(self.review("--window", "1d")["accounts"][0]["episodes"]), 1)

    def test_the_window_has_limits_of_its_own(self):
        self.assertGreater(len(self.review("--window", "93d")["accounts"][0]["episodes"]), 90)
        self.assertIn("from 1h to 93d", self.run_top429(*DEMO, "--window", "94d", status=2).stderr)
        self.assertIn("from 5m to 7d", self.run_top429("--demo", "--window", "30d", status=2).stderr)
        self.assertIn("does not go with review", self.run_top429(*DEMO, "--check", status=3).stdout)
        self.write(".config/top429/config", "window = 1h\n")
        self.assertGreater(len(self.review()["accounts"][0]["episodes"]), 30)

    def test_prices_can_be_replaced(self):
        self.write(".config/top429/config", "[prices]\nManual = $0.004\n")
        self.assertEqual(self.pools()["loadtest"]["monthly_cost"], 2920)
        self.assertIn("at your prices", self.run_top429(*DEMO).stdout)
        self.write(".config/top429/config", "[prices]\nmanual = 0,004\n")
        self.assertIn("manual must be a price", self.run_top429(*DEMO, status=2).stderr)

    def test_the_saving_is_at_the_top_and_no_container_is_crowded_out(self):
        for option in ("--once", "--markdown"):
            text = self.run_top429(*DEMO, option).stdout
            self.assertRegex("\n".join(text.splitlines()[:5]), r"save about \\?\$7,\d{3}")
            self.assertEqual(text.count("hot-partition"), 3)
            self.assertIn("-n loadtest --throughput 100000", text)

    def test_repeats_are_folded_and_the_rest_are_listed(self):
        episodes = self.review()["accounts"][0]["episodes"]
        for option in ("--once", "--markdown"):
            text = self.run_top429(*DEMO, option).stdout
            rows = re.findall(r"(?m)^[| ] [A-Z][a-z]{2} \d\d \d\d:\d\dZ[| ]+(\S+)", text)
            self.assertEqual(rows, ["billing/invoices"] + ["shop/orders"] * 3)
            self.assertRegex(text, rf"\b{len(episodes) - len(rows)} earlier")

    def test_a_misspelt_account_fails_the_command_but_not_the_report(self):
        for command in ((), ("review", "--window", "1h")):
            for wrong in ("shop-prdo", account_id("shop-prdo")):
                with self.subTest(command=command, wrong=wrong):
                    result = self.run_top429(*command, "shop-prod", wrong, "--once", status=1)
                    self.assertIn("shop/orders", result.stdout)
                    self.assertIn("shop-prdo", result.stderr)

    def test_an_account_that_cannot_be_read_is_an_error(self):
        self.azure.fail("metrics", "403")
        self.assertEqual(self.run_top429("review", ACCOUNT, status=1).stdout, "")

    def test_a_window_with_incidents_is_not_merely_healthy(self):
        text = self.run_top429("--demo=month", "--markdown", "--window", "7d").stdout
        self.assertLess(text.index("8 EPISODES in the last 7d"), text.lower().index("healthy"))
        self.assertRegex(text, r"19:33Z \| shop/orders \| hot-partition \| \d+% at \S+ \| 20:48Z, after 75m \|.* range 2")


class Screen(Case):
    def open(self, size=(80, 24)):
        terminal = self.dashboard(*DEMO, size=size)
        terminal.expect("save about", "every night at 02:00Z for 30 minutes", "Days by hours")
        return terminal

    def test_an_episode_opens_the_dashboard_and_o_steps_back(self):
        terminal = self.open()
        terminal.press("/", "Enter keeps the filter")
        terminal.press("orders", "getting worse, from", without=["invoices"])
        terminal.press(ENTER, "Enter open")
        terminal.press(ENTER, "AT 2026-12-30", "HOT PARTITION", "contoso")
        terminal.press("o", "AT 2026-12-30 19:38Z", "HOT PARTITION")
        terminal.press("o", "AT 2026-12-22 19:27Z", "HOT PARTITION")
        terminal.press(ESCAPE, "review of shop-prod", "/orders")
        self.quit(terminal)

    def test_a_command_is_copied_once_its_setting_has_been_read(self):
        terminal = self.open()
        terminal.press("3", "cut to 1,200")
        terminal.press(ENTER, "Run", "Undo")
        terminal.press("y", "clipboard")
        copied = base64.b64decode(re.findall(rb"\x1b\]52;c;([\w+/=]+)", terminal.output)[-1])
        self.assertTrue(copied.endswith(b"-n loadtest --throughput 1200"), copied)
        self.quit(terminal)

    def test_a_large_screen_shows_it_all_and_any_size_will_do(self):
        terminal = self.open(size=(200, 50))
        terminal.expect("HEADROOM", "SAVING", "23h", "each day's peak")
        for size in ((120, 36), (40, 12), (9, 3)):
            terminal.resize(*size)
            terminal.press("\t" + DOWN, "top429")
        terminal.resize(160, 40)
        terminal.press("W", "93d", "Oct ", "save about")
        self.quit(terminal)


if __name__ == "__main__":
    unittest.main()
