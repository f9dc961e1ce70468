"""What the server has acknowledged is never lost."""

import http.client
import itertools
import random
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from served_class import RUBRIC, SIEVE, SMALL_GAME, ServerTest, wait_for

CONFIG = SMALL_GAME + "assignment.submissions_a_day = 10000\n" + RUBRIC
OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]


class Durability(ServerTest):
    def test_no_acknowledged_submission_is_lost_when_the_server_is_killed(self):
        tokens = self.start(CONFIG)
        chance = random.Random(1)
        numbers = itertools.count()
        acknowledged = []

        def submit_until_it_dies(token):
            while True:
                # The server plays equal files once, so a few variants keep this test quick.
                code = f"{SIEVE}# {token} {next(numbers) % 7}\n"
                try:
                    acknowledged.append((token, self.server.submit(token, code), code))
                except (OSError, http.client.HTTPException):
                    return

        for _ in range(12):
            before = len(acknowledged)
            with ThreadPoolExecutor() as pool:
                senders = [pool.submit(submit_until_it_dies, token) for token in tokens]
                try:
                    wait_for(lambda: len(acknowledged) > before)
                    time.sleep(chance.uniform(0, 0.04))
                finally:
                    self.server.stop(kill=True)
            for sender in senders:
                sender.result()
            self.server.start()

        wait_for(lambda: not self.server.get("class", self.server.teacher)["queue"])
        self.assertEqual(len({each[1] for each in acknowledged}), len(acknowledged))
        scores = {each["id"]: each.get("score") for token in tokens
                  for each in self.server.get("submissions", token)["submissions"]}
        for token, submission, code in acknowledged:
            self.assertEqual(scores[submission], 30)
            files = self.server.get(f"submissions/{submission}/files", token)["files"]
            self.assertEqual([file["text"] for file in files], [code])

    def test_no_acknowledged_decision_player_or_roster_is_lost_when_the_server_is_killed(self):
        flags = ["--join", "9999"]
        self.start(CONFIG, flags=flags)
        chance = random.Random(2)
        numbers = itertools.count(1)
        scores, players, students = [], [], []

        def adjust(number):
            self.server.call("PUT", "students/1/adjustment", self.server.teacher, {"score": number})
            scores.append(number)

        def join(number):
            body = {"name": f"Player {number}"}
            players.append(self.server.call("POST", "join", self.server.join_token(), body))

        def enrol(number):
            rows = "".join(f"{name},{name}\n" for name in [*students, f"s{number}"])
            self.server.change_roster("student,id\nAda Quill,\n" + rows)
            students.append(f"s{number}")

        def repeat_until_it_dies(change):
            while True:
                try:
                    change(next(numbers))
                except (OSError, http.client.HTTPException):
                    return

        for _ in range(5):
            before = len(students)
            with ThreadPoolExecutor() as pool:
                senders = [pool.submit(repeat_until_it_dies, each) for each in (adjust, enrol)]
                try:
                    wait_for(lambda: len(students) > before, 60)
                    join(next(numbers))
                    time.sleep(chance.uniform(0, 0.02))
                finally:
                    self.server.stop(kill=True)
            for sender in senders:
                sender.result()
            self.server.start(flags=flags)
            ada = self.server.get("students/1", self.server.teacher)
            recorded = [each["text"] for each in ada["history"]]
            self.assertLessEqual({f"Set the score to {each}" for each in scores}, set(recorded))
            self.assertEqual(recorded[-1], f"Set the score to {ada['adjustment']['score']:g}")
            self.assertLessEqual(set(students), set(self.server.links()))
            self.assertLessEqual({each["token"] for each in players}, set(self.server.tokens()))

    def test_a_full_disk_refuses_a_submission_and_harms_none(self):
        if subprocess.run([*OWN_MOUNTS, "true"], capture_output=True).returncode != 0:
            self.skipTest("this user can't mount a small disk")
        self.server.out.mkdir()
        mount = [*OWN_MOUNTS, "sh", "-c", 'mount -t tmpfs -o size=4m none out && exec "$@"', "sh"]
        self.server.start(CONFIG, "student\nAda\n", wrapper=mount)
        self.server.out = Path(f"/proc/{self.server.process.pid}/cwd/out")
        ada = self.server.tokens()[0]
        first = self.server.play(ada, SIEVE)["id"]
        wait_for(lambda: not self.server.get("class", self.server.teacher)["queue"])

        with self.assertRaises(OSError):
            (self.server.out / "filler").write_bytes(bytes(5 << 20))
        reply = self.server.post_files(ada, {"mine.py": SIEVE + "# second\n"})
        self.assert_refused(reply, 507, "not saved, because the server's disk is full")
        self.assertEqual(self.server.get("submissions", ada)["counted"], first)
        self.assertEqual(self.server.result(ada, first)["score"], 30)
        self.assertIn("free space", self.server.errors())

        (self.server.out / "filler").unlink()
        self.assertEqual(self.server.play(ada, SIEVE + "# second\n")["score"], 30)

    def test_the_machines_fault_delays_a_submission_and_is_not_its_result(self):
        ada = self.start()[0]
        wait_for(lambda: not self.server.get("class", self.server.teacher)["queue"])
        scratch = self.server.out / "server-scratch"
        scratch.rename(scratch.with_name("away"))
        submission = self.server.submit(ada, SIEVE)
        wait_for(lambda: self.server.get(f"submissions/{submission}", ada)["is_delayed"])
        job = self.server.get("class", self.server.teacher)["queue"][0]
        self.assertIn("cannot make a folder", job["failure"])
        scratch.with_name("away").rename(scratch)
        self.assertEqual(self.server.result(ada, submission)["score"], 30)


if __name__ == "__main__":
    unittest.main()
