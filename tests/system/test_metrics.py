"""Metrics at real size: replies that are too large, codes that hide refusals, and fleets."""
import json
import re
import unittest

from fake_azure import API_METRICS, Azure, error, seconds
from harness import ACCOUNT, Case


class Capped(Azure):
    """Forty more containers, and Resource Manager's answer to a reply over its limit."""
    cap = float("inf")

    def __init__(self, **settings):
        self.dropped = []
        super().__init__(**settings)

    def series(self, metric):
        yield from super().series(metric)
        for index in range(40 * (metric == "TotalRequests")):
            yield {"DatabaseName": f"db{index % 4}", "CollectionName": f"c{index}", "StatusCode": "200"}, 6, 6

    def metrics(self, query):
        status, document, headers = super().metrics(query)
        if len(json.dumps(document)) <= self.cap:
            return status, document, headers
        self.dropped.append(query)
        return error(500, "InternalServerError", "Encountered an internal server error.")


class TwoCounts(Azure):
    """TotalRequests is right. `own` says what the API's metric makes of a refusal."""
    own = "refused"  # served, nothing

    def series(self, metric):
        counts, _, served, refused = API_METRICS[self.api]
        for dims, calm, hot in super().series(counts if metric == "TotalRequests" else metric):
            refusal = dims.get("ErrorCode") == refused
            if metric == "TotalRequests":
                yield {**dims, "StatusCode": "429" if refusal else "200"}, calm, hot
            elif metric != counts or not refusal or self.own == "refused":
                yield dims, calm, hot
            elif self.own == "served":
                yield {**dims, "ErrorCode": served}, calm, hot


class Fleet(Azure):
    """`refusal` is the batch API's answer to everything, and `left_out` an account that it omits."""
    refusal = left_out = None

    def __init__(self, **settings):
        super().__init__(accounts=[f"shop-{index:02}" for index in range(60)], logs="off", **settings)

    def environment(self):
        return {**super().environment(), "TOP429_METRICS_ENDPOINT": self.url + "/{region}"}

    def details(self, name):
        return {**super().details(name), "location": "North Europe"}

    def resource(self, path, query, body):
        if not path.endswith("metrics:getBatch"):
            return super().resource(path, query, body)
        ids = json.loads(body)["resourceids"]
        assert path.startswith("/northeurope/") and len(ids) <= 50
        span = {name: query[name] for name in ("starttime", "endtime")}
        _, single, _ = self.metrics({**query, "timespan": "/".join(span.values()), "$filter": query["filter"]})
        values = [{**span, "value": single["value"], "resourceid": account.lower()}
                  for account in reversed(ids) if account.split("/")[-1] != self.left_out]
        return self.refusal or (200, {"values": values}, {})

    def batches(self, part=""):
        return [text for text in self.asked("arm", "getBatch") if part in text]

    def asked_alone(self):
        counts = (text for text in self.asked("metrics", "metricnames=TotalRequests&") if "CollectionName eq '*'" in text)
        return {re.search("databaseAccounts/([^/]+)", text)[1] for text in counts}


class Metrics(Case):
    def use(self, kind, **settings):
        self.azure = kind(**settings)
        self.addCleanup(self.azure.close)

    def figures(self):
        account = self.report()
        self.assert_true_story(account)
        self.assertEqual(account["errors"], [])
        return [(each["database"], each["container"], each["requests"]) for each in account["containers"]]

    def test_a_reply_that_is_too_large_is_asked_for_in_parts(self):
        self.use(Capped, partitions=4)
        whole = self.figures()
        self.assertEqual(len(whole), 42)
        for self.azure.cap in (60000, 20000):  # by time alone; then by container as well
            self.assertEqual(self.figures(), whole)
        self.assertTrue(self.azure.asked("metrics", "DatabaseName ne"))

    def test_the_size_that_works_is_remembered(self):
        self.use(Capped, cap=60000)
        terminal = self.watch()

        # History is read by the hour in the background, and learns a size of its own.
        def dropped():
            return [query for query in self.azure.dropped if query["interval"] == "PT1M"]

        def asked():
            return sum("PT1M" in text for text in self.azure.asked("metrics", "TotalRequests&"))

        dropped_before, asked_before = dropped(), asked()
        self.assertTrue(dropped_before)
        terminal.press("[", "HOT PARTITION")
        terminal.wait(lambda: asked() >= asked_before + 2, "the window, in its slices")
        terminal.expect(" on range", without=["oading"])
        self.assertEqual(dropped(), dropped_before)
        self.quit(terminal)

    def test_an_outage_is_not_taken_for_size(self):
        self.use(Capped, cap=0)
        self.assertIn("HTTP 500", self.run_top429(ACCOUNT, "--json", speed=30, status=1).stderr)
        spans = [re.search("timespan=([^/]+)/([^&]+)", text).groups() for text in self.azure.asked("metrics", "MetadataRequests")]
        minutes = [(seconds(end) - seconds(start)) // 60 for start, end in spans]
        self.assertEqual(minutes, [minutes[0], 1] * 4)

    def test_refusals_are_counted_once_wherever_they_show(self):
        for api in API_METRICS:
            for own in ("refused", "served", "nothing"):
                with self.subTest(api=api, own=own):
                    self.use(TwoCounts, api=api, own=own, logs="off")
                    self.assert_true_story(self.report())

    def test_half_of_the_counts_is_no_answer(self):
        self.use(TwoCounts, api="Cassandra", own="served")
        self.azure.fail("metrics", "metric-error", match="TotalRequests&")
        self.run_top429(ACCOUNT, "--check", speed=30, status=3)

    def check_fleet(self, **changes):
        accounts = json.loads(self.run_top429("--json", speed=30, **changes).stdout)["accounts"]
        self.assertEqual(len(accounts), 60)
        for account in accounts:
            self.assertEqual(account["errors"], [])
            self.assertEqual([each["throttled"] for each in account["containers"]], [0, 0])
            self.assertEqual(sorted(each["requests"] for each in account["containers"]), [30 * 120, 30 * 600])

    def test_a_fleet_shares_its_calls(self):
        self.use(Fleet, onset=float("inf"))
        self.check_fleet()
        self.assertEqual(self.azure.asked_alone(), set())
        self.assertEqual(len(self.azure.batches("MetadataRequests")), 2)
        self.assertTrue(self.azure.asked("auth", "metrics.monitor.azure.com"))

    def test_doctor_looks_for_the_logs_of_a_whole_large_fleet(self):
        self.use(Fleet, onset=float("inf"))
        self.assertIn("off in 60 accounts", self.run_top429("doctor", speed=30).stdout)

    def test_an_account_that_a_batch_leaves_out_is_asked_alone(self):
        self.use(Fleet, onset=float("inf"), left_out="shop-07")
        self.check_fleet()
        self.assertEqual(self.azure.asked_alone(), {"shop-07"})

    def test_a_dropped_connection_does_not_end_the_sharing(self):
        self.use(Fleet, onset=float("inf"))
        self.azure.fail("arm", "truncate", 1, match="metricnames=TotalRequests&")
        self.check_fleet()
        self.assertEqual(self.azure.asked_alone(), set())

    def test_single_calls_take_over_when_batches_fail(self):
        for refusal, tries in ((error(401, "AuthorizationFailed", "No role."), 1), (error(502, "BadGateway", "No."), 2), ((200, {"values": []}, {}), 1)):
            with self.subTest(refusal):
                self.use(Fleet, onset=float("inf"), refusal=refusal)
                self.check_fleet()
                self.assertEqual(sum(text.count("shop-07") for text in self.azure.batches("MetadataRequests")), tries)
                self.assertEqual(len(self.azure.asked("auth", "metrics.monitor")), 1)

    def test_no_batch_goes_to_a_public_host_when_resource_manager_is_elsewhere(self):
        self.use(Fleet, onset=float("inf"))
        self.check_fleet(TOP429_METRICS_ENDPOINT=None, HTTPS_PROXY=self.azure.plain_url, NO_PROXY="127.0.0.1")
        self.assertEqual(self.azure.asked("proxy") + self.azure.asked("auth", "metrics.monitor"), [])


if __name__ == "__main__":
    unittest.main()
