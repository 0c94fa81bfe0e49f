"""A command is safe to paste now, and green means known to be well."""
import base64
import json
import re
import subprocess
import unittest

from fake_azure import account_id
from harness import ACCOUNT, HERE, Case


class Commands(Case):
    def copy_summary(self, terminal):
        start = len(terminal.output)
        terminal.press("Y")
        pattern = rb"\x1b\]52;c;([^\a]*)\a"
        terminal.wait(lambda: re.search(pattern, terminal.output[start:]), "the clipboard")
        return base64.b64decode(re.search(pattern, terminal.output[start:])[1]).decode()

    def test_a_copy_reads_the_setting_again(self):
        terminal = self.watch(speed=1)
        self.assertIn("--throughput 12000", self.copy_summary(terminal))  # the undo
        answer = self.azure.resource

        def raised(*request):
            status, body, headers = answer(*request)
            if "throughput" in body.get("properties", {}).get("resource", {}):
                body["properties"]["resource"]["throughput"] = 100000
            return status, body, headers

        self.azure.resource = raised
        settings = re.findall(r"--throughput (\d+)", self.copy_summary(terminal))
        self.assertEqual([ru for ru in settings if int(ru) < 100000], [])
        self.quit(terminal)

    def test_an_unread_setting_gives_only_a_line_that_reads_it_first(self):
        self.assertIn("throughput update", self.run_top429(ACCOUNT, "--json").stdout)
        self.azure.fail("inventory", "403")
        remedies = self.report()["containers"][0]["advice"]
        self.assertEqual([advice for advice in remedies if "throughput update" in (advice["command"] or "")], [])
        [line] = [advice["snippet"] for advice in remedies if advice["throughput"]]
        for present, changes in ((12000, True), (40000, False), ("", False)):
            az = f'az() {{ case "$*" in *show*) echo {present};; *) echo "$@";; esac; }}; '
            ran = subprocess.run(["/bin/sh", "-c", az + line], capture_output=True, text=True, check=False).stdout
            self.assertEqual("throughput update" in ran, changes)

    def test_the_past_gives_no_command(self):
        for view in ([ACCOUNT, "--at", "5m ago"], ["replay", f"{HERE}/../data/version-1.jsonl.gz"]):
            report = self.report(*view)["containers"][0]
            self.assertEqual(report["verdict"], "hot-partition")
            self.assertEqual({advice["command"] for advice in report["advice"]}, {None})


class Green(Case):
    def setUp(self):
        super().setUp()
        self.azure.onset = float("inf")
        self.azure.accounts.append("billing-prod")

    def test_a_misspelt_account_is_in_every_report(self):
        accounts = json.loads(self.run_top429("shop-prod", "biling-prod", "--json", status=1).stdout)["accounts"]
        self.assertEqual([(account["name"], account["containers"] is None) for account in accounts],
                         [("shop-prod", False), ("biling-prod", True)])
        self.assertEqual(accounts[1]["errors"][0]["kind"], "not-found")
        for form in ("--json", "--markdown", "--once"):
            self.assertIn("did you mean", self.run_top429("shop-prod", "biling-prod", form, status=1).stdout)
        self.run_top429("shop-prod", "biling-prod", "--check", status=3)

    def test_a_fleet_is_not_green_while_one_account_fails(self):
        for options in ([], ["--wall"]):
            self.azure.faults.clear()
            terminal = self.dashboard(*options, speed=20)
            terminal.expect("no trouble in 2 accounts")
            self.azure.fail("metrics", "500", match=account_id("shop-prod"))
            terminal.expect("INCOMPLETE", without=["HEALTHY"])
            self.quit(terminal)

    def test_a_fleet_is_not_green_before_metadata_is_read(self):
        self.azure.fail("metrics", "hang", match="MetadataRequests")
        terminal = self.dashboard()
        terminal.wait(lambda: re.search(r"billing-prod.* 0%", terminal.text()), "its request counts")
        self.assertNotIn("HEALTHY", terminal.text())
        self.quit(terminal)


if __name__ == "__main__":
    unittest.main()
