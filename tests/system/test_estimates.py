"""Who is hurt and what a setting would do, from Log Analytics to the reports."""
import json
import re
import unittest

from harness import ACCOUNT, Case


class Estimates(Case):
    def test_each_client_gets_its_own_harm(self):
        orders = self.report()["containers"][0]
        importer = next(client for client in orders["clients"] if client["name"] == "importer/1.0")
        self.assertEqual(importer["failed"], {"low": 0.5, "high": 0.5})
        self.assertEqual(importer["delayed"], {"low": 0.25, "high": 0.25})
        self.assertAlmostEqual(orders["impact"]["failed"]["low"], 23 / 44, places=3)
        self.assertAlmostEqual(orders["partitions"][0]["ratio"], 83 / 104, places=3)
        self.assertEqual(orders["keys"][0]["operation"], "Upsert")
        self.assertIn("checkout: 75% of operations fail", self.run_top429(ACCOUNT, "--once").stdout)

    def test_twice_the_budget_needs_twice_the_setting(self):
        orders = self.report()["containers"][0]
        self.assertLess(orders["needed"]["low"], 24000)
        self.assertGreater(orders["needed"]["high"], 24000)
        raised = next(advice for advice in orders["advice"] if advice["throughput"])
        self.assertIn(raised["throughput"], range(25000, 30000))
        self.assertEqual(raised["predicted"]["refused"], {"low": 0, "high": 0})

    def test_what_if_is_in_every_report(self):
        tried = json.loads(self.run_top429(ACCOUNT, "--json", "--what-if", "18k").stdout)
        what_if = tried["accounts"][0]["containers"][0]["what_if"]
        self.assertGreater(what_if["failed"]["low"], 0.1)
        self.assertTrue(what_if["command"].endswith("--throughput 18000"))
        for mode in ("--once", "--markdown"):
            self.assertIn("At 18,000 RU/s", self.run_top429(ACCOUNT, mode, "--what-if", "18,000").stdout)

    def test_what_if_is_in_a_fleets_markdown(self):
        text = self.run_top429("--demo=storm", "--markdown", "--what-if", "9k", speed=10).stdout
        self.assertGreater(text.count("At 9,000 RU/s"), 5)

    def test_a_fix_for_one_region_does_not_lead_while_another_is_short(self):
        text = self.run_top429("--demo=hot-here-saturated-there", "--once").stdout
        self.assertRegex(text, r"Hurt +storefront: \d+% of operations fail")
        self.assertRegex(text, r"Fix +raise the throughput")
        self.assertIn("helps West Europe only", text)

    def test_a_key_that_moves_is_capped_for_one_partition_and_listed_as_it_is_now(self):
        orders = json.loads(self.run_top429("--demo=moving-key", "--json").stdout)["accounts"][0]["containers"][0]
        cap = int(re.search(r"to ([\d,]+) RU/s", orders["advice"][0]["text"])[1].replace(",", ""))
        self.assertIn(cap, range(500, round(orders["partitions"][0]["budget"])))
        self.assertGreater(orders["keys"][0]["ru_per_second"], 0)

    def test_the_briefing_owns_up_to_a_guess_and_to_stopped_logs(self):
        briefing = self.run_top429("--demo=logs-stopped", "--markdown").stdout.split("\n---\n")[0]
        self.assertRegex(briefing, r"- Logs: stopped at.*\n- Fix: raise .*less may do")
        self.assertNotIn("less may do", self.run_top429("--demo=failover", "--markdown").stdout)

    def test_neighbours_are_not_given_the_same_advice_twice(self):
        text = self.run_top429("--demo=noisy-neighbour", "--once").stdout
        self.assertEqual(" ".join(text.split()).count("no guaranteed share"), 1)
        self.assertIn("The same as for the container above.", text)

    def test_autoscale_says_how_far_it_went(self):
        orders = self.report("--demo=autoscale-max")["containers"][0]
        self.assertEqual(orders["scaled_to"], 10000)
        self.assertIn("Autoscale went up to 10,000 RU/s, of a maximum of 10,000.", orders["evidence"])

    def test_what_if_takes_a_number_and_a_report(self):
        for value in ("0", "-4000", "lots", "1e9", "8,00"):
            self.assertIn("RU/s", self.run_top429(ACCOUNT, "--json", f"--what-if={value}", status=2).stderr)
        self.assertIn("Why screen", self.run_top429(ACCOUNT, "--what-if", "8000", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
