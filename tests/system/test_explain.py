"""`top429 explain`, on each SDK's errors as logs really hold them."""
import json
import os
import random
import re
import subprocess
import unittest
from pathlib import Path

from harness import BINARY, HERE, PATIENCE, Case

FOLDER = Path(HERE, "..", "data", "client-errors")
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
NOISE = "2027-01-02T02:00:00.429Z INFO GET /orders/84291 status=200 took 12 ms\n"
COUNTS = ("records", "failed", "recovered")


def sample(name):
    data = (FOLDER / name).read_bytes()
    return data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8")


def refusal(number, container="orders"):
    return (f"CosmosException : Response status code does not indicate success: TooManyRequests (429); Substatus: 3200; "
            f"ActivityId: 00000000-0000-4000-8000-{number:012d}; Request URI: /dbs/shop/colls/{container}/docs\n")


def with_own_ids(names):
    """The samples share some activity ids."""
    return [sample(name).rstrip().replace("-4000-8000-", f"-4000-{number:04d}-") + "\n" for number, name in enumerate(names)]


def shuffled(logs, chance):
    """Mixes lists of lines, keeping the order of each."""
    turns = [iter(log) for log in logs]
    order = [turn for turn, log in zip(turns, logs) for _ in log]
    chance.shuffle(order)
    return "".join(next(turn) + "\n" for turn in order)


def prefixed(prefix):
    return lambda text: "".join(f"{prefix}{line}\n" for line in text.splitlines()).encode()


def docker(text):
    return "".join(json.dumps({"log": line + "\n", "stream": "stderr", "time": "2027-01-02T03:00:00Z"}, separators=(",", ":")) + "\n"
                   for line in text.splitlines()).encode()


FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\r\n", "\n").replace("\n", "\r").encode(),
    "crlf twice over": lambda text: text.replace("\n", "\r\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "no-break spaces": lambda text: text.replace("  ", "\xa0 ").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "kubectl": prefixed("[pod/shop-7d9f/app] 2027-01-02T03:00:00.123456789Z "),
    "containerd": prefixed("2027-01-02T03:00:00.123456789+00:00 stderr F "),
    "stern": prefixed("shop-7d9f8b6c5-x2k4j app "),
    "compose": prefixed("shop-1  | "),
    "journal": prefixed("Jan 02 03:00:00 web1 shop[81]: "),
    "functions": prefixed("[2027-01-02T03:00:00.123Z] "),
    "docker": docker,
    "colours": lambda text: re.sub(r"(?<=: )429\b", "\x1b[33m429\x1b[39m", text).encode(),
    "amid a log": lambda text: (NOISE * 3740 + text.rstrip() + "\n" + NOISE * 10).encode(),
}

LABELS = {
    "kubectl": "[pod/shop-{}/app] 2027-01-02T03:00:00.123456789Z ",
    "compose": "shop-{:<3} | ",
    "compose in colour": "\x1b[36mshop-{:<3} |\x1b[0m ",
    "swarm": "shop.{}.x2k4j@node1    | ",
    "stern": "\x1b[32mshop-{}\x1b[0m \x1b[33mapp\x1b[0m ",
    "stern, by container": "shop-7d9f8b6c5-x2k4j app{} ",
    "stern, with namespaces": "prod shop{}-7d9f8b6c5-x2k4j app ",
    "journal": "Jan 02 03:00:00 web1 shop[{}]: ",
}


class Explain(Case):
    def summary(self, given, *arguments):
        result = subprocess.run([BINARY, "explain", "--json", *arguments], env=self.environment(), capture_output=True, timeout=PATIENCE,
                                input=given if isinstance(given, bytes) else given.encode(), check=False)
        self.assertEqual(result.stderr, b"")
        report = json.loads(result.stdout)
        self.assertEqual(result.returncode, 0 if report["records"] else 1)
        return report

    def counts(self, given, *arguments):
        report = self.summary(given, *arguments)
        return [[kind["kind"], kind["attempts"]] for kind in report["kinds"]], [report[name] for name in COUNTS]

    def text(self, given, *arguments, **changes):
        return self.run_top429("explain", *arguments, given=given, **changes).stdout

    def test_each_sample_has_its_answer(self):
        self.assertEqual(set(EXPECTED), {path.name for path in FOLDER.glob("*.txt")})
        for name, expected in EXPECTED.items():
            with self.subTest(name):
                report = self.summary("", str(FOLDER / name))
                unchecked = {kind for kind, attempts in expected["kinds"] if attempts is None}
                report["kinds"] = [[kind["kind"], None if kind["kind"] in unchecked else kind["attempts"]] for kind in report["kinds"]]
                self.assertEqual({key: report[key] for key in expected}, expected)

    def test_how_a_log_was_collected_or_saved_changes_no_count(self):
        for name in EXPECTED:
            plain = self.counts(sample(name))
            for form, change in FORMS.items():
                with self.subTest(name=name, form=form):
                    self.assertEqual(self.counts(change(sample(name))), plain)

    def test_an_error_inside_a_json_log_line_is_read_through_any_escaping(self):
        for name in ("java-cut-short.txt", "dotnet-recovered.txt", "dotnet-v2.txt", "js-console.txt", "mongo-node.txt", "gremlin.txt"):
            line = sample(name)
            for depth in range(3):
                line = json.dumps({"level": "error", "message": line})
                for text in (line, line.replace('\\"', "\\u0022")):
                    with self.subTest(name=name, depth=depth):
                        self.assertEqual(self.counts(text), self.counts(sample(name)))

    def test_samples_add_up_in_one_stream_and_as_files(self):
        names = [name for name in EXPECTED if "utf16" not in name]
        alone = [self.counts(sample(name))[1] for name in names]
        total = [sum(column) for column in zip(*alone)]
        texts = with_own_ids(names)
        self.assertEqual(self.counts(NOISE.join(texts))[1], total)
        self.assertEqual(self.counts(texts[0], "-", *(self.write(name, text) for name, text in zip(names[1:], texts[1:])))[1], total)

    def test_the_mixed_lines_of_many_pods_count_as_each_pods_would(self):
        texts = with_own_ids(EXPECTED)
        apart = self.counts("", *(self.write(name, text) for name, text in zip(EXPECTED, texts)))
        for seed, (form, label) in enumerate(LABELS.items()):
            logs = [[label.format(pod) + line for line in text.splitlines()] for pod, text in enumerate([*texts, NOISE * 1500])]
            with self.subTest(form):
                self.assertEqual(self.counts(shuffled(logs, random.Random(seed))), apart)

    def test_an_error_is_whole_however_many_pods_speak_or_for_how_long(self):
        first, rest = "Response status: 429", " 'x-ms-substatus': '3201'"
        self.assertEqual(self.counts(f"shop-1 | {first}\n" + f"web-1 | {NOISE}" * 9000 + f"shop-1 | {rest}\n")[0], [["metadata", 1]])
        self.assertEqual(self.counts("".join(f"shop-{pod % 700} | {refusal(pod + 1)}" for pod in range(2100)))[1], [2100, 2100, 0])

    def test_a_container_s_two_streams_are_kept_apart(self):
        lines = (("stderr", "Response status: 429"), ("stdout", NOISE.strip()), ("stderr", " 'x-ms-substatus': '3201'"))
        for form in ("2027-01-02T03:00:00Z {} F {}\n", '{{"log":"{1}\\n","stream":"{0}","time":"2027-01-02T03:00:00Z"}}\n'):
            self.assertEqual(self.counts("".join(form.format(*line) for line in lines))[0], [["metadata", 1]])

    def test_an_error_with_no_id_is_known_again_only_by_its_exact_times(self):
        def records(*reports):
            error = '{}: CosmosException {{"statusCode":429,"subStatusCode":3200,"requestStartTimeUTC":"2027-01-02T03:00:{}Z"}}\n'
            return self.summary((refusal(1) + NOISE).join(error.format(*report) for report in reports))["records"] - 1
        self.assertEqual(records(("Could not save", "07.123456"), ("Request failed", "07.123456")), 1)
        self.assertEqual(records(("Could not save", "07.123456"), ("Request failed", "07.123457")), 2)
        self.assertEqual(records(("Could not save", "07.123456"), ("Could not save", "07.123456")), 2)
        for coarse in ("07", "07.123", "07.123000000"):
            self.assertEqual(records(("Could not save", coarse), ("Request failed", coarse)), 2)

    def test_a_long_log_or_a_long_line_loses_nothing(self):
        errors = [refusal(number + 1, f"c{number}") for number in range(6000)]
        for text in (NOISE.join(errors), json.dumps([{"message": error} for error in errors], separators=(",", ":")), "x" * 900000 + " " + "".join(errors)):
            self.assertEqual(self.counts(text), ([["request-rate", 6000]], [6000, 6000, 0]))
        self.assertIn("and over 496 more", " ".join(self.text("".join(errors)).split()))

    def test_operations_of_a_batch_share_an_id_and_count_apart(self):
        self.assertEqual(self.counts(refusal(1) * 600), ([["request-rate", 600]], [600, 600, 0]))

    def test_the_summary_is_ready_to_paste(self):
        names = ("dotnet-console.txt", "java-handler.txt", "metadata-hides-rate.txt", "dotnet-503.txt")
        text = self.text("", *(str(FOLDER / name) for name in names))
        self.assertIn("Throttled (mostly request rate): 15 attempts refused; 8 operations failed and 2 recovered. Another 1", " ".join(text.split()))
        for part in ("When:       2027-01-02 02:58Z to 03:01Z\n", "Waited:     at least 3.5 s", "top429 shop-prod --at 2027-01-02T03:02:00Z\n",
                     "request rate (substatus 3200)", "shop/orders (5), shop/carts (4)", "range 2 (5), range 5 (4)",
                     "westeurope (5), northeurope (4)", "503, service unavailable (substatus 20003)"):
            self.assertIn(part, text)
        self.assertLessEqual(max(map(len, text.splitlines())), 80)
        self.assertNotIn("%", text)

    def test_the_command_works(self):
        error = "2027-01-02T{} status=429 substatus=3200 https://shop-prod-westeurope.documents.azure.com/\n"
        for times, command in ((["03:14:00Z"], "--at 2027-01-02T03:14:00Z"), (["01:30:00Z", "04:00:10+01:00"], "--at 2027-01-02T03:01:00Z --window 2h")):
            self.assertEqual(self.summary("".join(map(error.format, times)))["commands"], [f"top429 shop-prod-westeurope.documents.azure.com {command}"])
            self.assertIn("shop-prod", self.run_top429("shop-prod", *command.split()).stdout)
        self.assertIn("taken as UTC", self.text(error.format("03:00:00")))
        self.assertIn("--at 2027-01-02T02:01:00Z", self.text(error.format("03:00:00"), "--local"))

    def test_other_statuses_have_their_own_guidance(self):
        for status, words in ((408, "do not retry writes blindly"), (410, "replica moved"), (413, "2 MB"), (449, "jitter"), (503, "before repeating a create")):
            text = " ".join(self.text(f"CosmosException;StatusCode={status};SubStatusCode=0").split())
            self.assertRegex(text, f"^Not Cosmos DB throttling.*{status}.*{words}")
        self.assertRegex(" ".join(self.text("HTTP 429").split()), "a 429 of unknown kind.*x-ms-substatus")

    def test_mongo_errors_say_what_is_particular_to_them(self):
        for name, words in (("mongo-bulk.txt", "partly applied"), ("mongo-server-retry.txt", "error 50 is throttling")):
            self.assertIn(words, " ".join(self.text(sample(name)).split()))
            self.assertIn(words, self.summary(sample(name))["kinds"][0]["notes"][0])
        self.assertNotIn("Note:", self.text(refusal(1)))

    def test_a_log_cannot_reach_the_terminal_or_leak_a_key(self):
        given = "MongoError: Error=16500 mongodb://shop-prod:c2VjcmV0@shop-prod.mongo.cosmos.azure.com:10255/ dbs/a\x07/colls/b\u202e\n"
        self.assertIn("a\\x07/b\\u202e", self.text(given))
        self.assertNotIn("c2VjcmV0", self.text(given) + self.text(given, "--json"))
        self.assertEqual(self.summary(b"429/3200 dbs/a/colls/\xff\0")["containers"][0]["name"], "a/\\xff")

    def test_what_cannot_be_read_is_named(self):
        packed = self.write("log.gz", "")
        Path(packed).write_bytes(b"\x1f\x8b\x08\x08")
        for path, cause in ((os.path.join(self.home, "missing"), "No such file"), (self.home, "directory"), (packed, "not text")):
            result = self.run_top429("explain", str(FOLDER / "go.txt"), path, status=2)
            self.assertRegex(result.stderr, f"{re.escape(path)}: .*{cause}")
            self.assertEqual(result.stdout, "")
        self.assertIn("does not go with", self.run_top429("explain", "--markdown", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
