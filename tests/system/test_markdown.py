"""The briefing for an incident channel."""
import re
import unittest

from fake_azure import account_id
from harness import ACCOUNT, Case


def table_of(briefing):
    """The rows under the heading, each by its columns' titles."""
    lines = briefing.split("\n\n")[1].splitlines()
    titles, _, *rows = ([cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines)
    assert all(len(row) == len(titles) for row in rows), lines
    return [dict(zip(titles, row)) for row in rows]


class Markdown(Case):
    def briefing(self, *arguments, **changes):
        briefing = self.run_top429(*arguments, "--markdown", **changes).stdout.split("\n---\n")[0]
        self.assertLessEqual(len(briefing.splitlines()), 25)
        return briefing

    def test_an_incident_is_a_row_and_then_its_answers(self):
        briefing = self.briefing(ACCOUNT)
        row, = table_of(briefing)
        self.assertEqual([row[title] for title in ("Container", "Verdict", "Attempts", "Since")],
                         ["shop/orders", "hot-partition", "33% refused", "02:58Z"])
        for part in ("- Hurt: ", "- Cause: ", "contoso", "- Fix: "):
            self.assertIn(part, briefing)
        commands = [advice["command"] for advice in self.report()["containers"][0]["advice"] if advice.get("throughput")]
        self.assertIn(f"`{commands[0]}`", briefing)

    def test_every_incident_of_a_storm_is_named(self):
        whole = self.run_top429("--demo=storm", "--markdown", speed=20).stdout
        self.assertLessEqual(len(whole.splitlines()), 25)
        rows = {row["Account"]: row for row in table_of(whole)}
        self.assertRegex(whole.splitlines()[0], rf"{len(rows)} in trouble, \d+ calm")
        self.assertTrue(all(row["Cause"] and row["Next step"] for row in rows.values()))
        self.assertEqual(rows["booking-2"]["Container"], "shop/orders in East US")
        self.assertEqual(rows["backoffice-6"]["Container"], "ops/flags +2")
        self.assertRegex(rows["inventory-3"]["Attempts"], r"^\d+% fail with 503$")
        self.assertNotEqual(rows["inventory-3"]["Failed operations"], "0%")

    def test_what_has_no_row_is_still_named(self):
        self.azure.accounts += [f"shop-{number:02}" for number in range(16)]
        names = [*self.azure.accounts, "shop-prd"]
        self.azure.fail("metrics", "403", match=account_id("shop-15"))
        briefing = self.briefing(*names, status=1)
        self.assertEqual([(row["Account"], row["Verdict"]) for row in table_of(briefing)[:2]],
                         [("shop-prd", "not found"), ("shop-15", "forbidden")])
        for name in names:
            self.assertIn(name, briefing)

    def test_a_calm_container_does_not_take_its_neighbour_s_verdict(self):
        row, = table_of(self.briefing("--demo=late-metrics", "--container", "shop/products"))
        self.assertEqual(row["Verdict"], "late")

    def test_a_hidden_key_is_called_key_once(self):
        for scenario in ("hot-partition", "moving-key"):
            for form in ("--markdown", "--once"):
                report = self.run_top429(f"--demo={scenario}", form, "--hide-keys").stdout
                self.assertRegex(report, r"[Kk]eys? \d")
                self.assertNotRegex(report, r'(?i)"key \d|key key')

    def test_an_account_that_cannot_be_judged_is_not_called_healthy(self):
        for scenario in ("late-metrics", "unknown"):
            self.assertNotIn("healthy", [row["Verdict"] for row in table_of(self.briefing(f"--demo={scenario}"))])


if __name__ == "__main__":
    unittest.main()
