"""The wall and the fleet's list, on a pty."""
import re
import unittest

from fake_azure import NOW, account_id
from harness import ACCOUNT, Case

GREEN = "00af5f"


def greens(terminal):
    return [cell.data for row in terminal.screen.buffer.values() for cell in row.values()
            if cell.fg == GREEN and cell.data != " "]


class Wall(Case):
    def test_every_incident_has_a_tile_with_its_cause_and_next_step(self):
        self.azure.accounts += [f"shop-{number:02}" for number in range(11)]
        terminal = self.dashboard("--wall", speed=20)
        terminal.expect("12 incidents", *self.azure.accounts, without=["page "])
        terminal.wait(lambda: terminal.text().count("contoso") == terminal.text().count("▶") == 12, "every tile's key")

    def test_a_narrow_tile_cuts_neither_a_price_nor_a_verdict(self):
        terminal = self.dashboard("--demo=storm", "--wall")
        terminal.expect("13 incidents", "NOISY NEIGHBOUR", "q quit")
        terminal.wait(lambda: terminal.text().count("(+$") == terminal.text().count("/h)") >= 8, "whole prices")

    def test_pages_turn_only_when_the_tiles_cannot_fit(self):
        self.azure.accounts += [f"shop-{number:02}" for number in range(3)]
        terminal = self.dashboard("--wall", size=(40, 12), speed=20)
        terminal.expect("page 1 of 2", "shop-00", without=["shop-prod"])
        terminal.expect("page 2 of 2", "shop-prod", without=["shop-00"])
        terminal.resize(80, 24)
        terminal.expect(*self.azure.accounts, without=["page "])

    def test_containers_that_share_a_database_share_a_tile(self):
        self.dashboard("--demo=noisy-neighbour", "--wall").expect("ops/flags +2", "exports")

    def test_an_outage_is_measured_by_its_errors(self):
        terminal = self.dashboard("--demo=outage", "--wall", size=(120, 36))
        terminal.expect("fail with 503", "Errors by status", without=["oading"])
        terminal.resize(40, 8)
        terminal.wait(lambda: re.search(r"^ 1\d% fail with 503", terminal.text(), re.M), "the share that fails")

    def test_a_recovery_is_logged(self):
        self.azure.recovery = NOW
        terminal = self.dashboard(ACCOUNT, "--wall", size=(120, 36), speed=50)
        terminal.expect("02:58Z HOT PARTITION shop/orders")
        self.azure.now = lambda: NOW + 30 * 86400  # ahead of the fast clock, however slow the machine
        terminal.expect("No incidents", "RECOVERED", "after 16m", "02:58Z HOT PARTITION")

    def test_an_account_that_cannot_be_read_is_named_and_not_green(self):
        self.azure.onset = float("inf")
        self.azure.accounts.append("billing")
        terminal = self.dashboard("--wall", speed=20)
        terminal.expect("No incidents", "2 calm")
        terminal.wait(lambda: greens(terminal).count("■") == 2, "two green accounts")
        self.azure.fail("metrics", "500", match=account_id("billing"))
        terminal.expect("? billing", "1 unknown, 1 calm", without=["No incidents"])
        terminal.wait(lambda: greens(terminal) == ["■"], "one green account")

    def test_a_calm_container_is_late_with_its_account_and_does_not_share_its_trouble(self):
        terminal = self.dashboard("--demo=late-metrics", "--wall", size=(120, 36))
        terminal.expect("SATURATED", "? shop/products late")
        self.assertEqual(greens(terminal), [])

    def test_stale_figures_are_withdrawn(self):
        terminal = self.dashboard(ACCOUNT, "--wall", size=(40, 8), speed=60)
        terminal.expect("33% refused")
        self.azure.fail("metrics", "500")
        terminal.expect("STALE", without=["33%", "HOT PARTITION"])

    def test_nothing_is_green_while_it_loads(self):
        self.azure.onset = float("inf")
        self.azure.fail("metrics", "hang", match="MetadataRequests")
        terminal = self.dashboard(ACCOUNT, "--wall")
        terminal.expect("LOADING", "shop/orders")
        self.assertEqual(greens(terminal), [])


class Fleet(Case):
    def test_rows_say_since_when_and_why_and_the_filter_finds_both(self):
        terminal = self.dashboard("--demo=storm", size=(140, 36))
        terminal.expect("13 in trouble", "tickets-12 shop/orders: 84% of attempts")
        terminal.wait(lambda: re.search(r"booking-2 +saturated .* 02:57Z +shop/orders +East US +failover", terminal.text()))
        terminal.wait(lambda: re.search(r"inventory-3 +failing +0% .* 1\d% ", terminal.text()))
        terminal.press("/failing\r", "2 in trouble", "documents-8", "Errors by status", without=["calm", "booking-2"])
        terminal.press("\x1b", "booking-2")
        terminal.press("/bulk-writes\r", "1 in trouble", "catalog-4", without=["booking-2"])


if __name__ == "__main__":
    unittest.main()
