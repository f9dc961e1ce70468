"""A class's folder has its own config, its own seeds and a database that can't vanish unseen."""

import sqlite3
import unittest
from contextlib import closing

from served_class import DEADLINE, NOON, RUBRIC, SIEVE, SMALL_GAME, ServerTest, wait_for

SERVE = ("--roster", "roster.csv", "--out", "out", "--port", "0")


class ClassFolder(ServerTest):
    def test_a_lost_database_is_damage_and_replaces_no_link(self):
        self.start()
        self.server.stop()
        links = (self.server.out / "links.csv").read_bytes()
        database = self.server.out / "class.sqlite"

        def make_without_tables():
            with closing(sqlite3.connect(database)) as made:
                made.execute("VACUUM")

        for lose, word in [(database.unlink, "missing"), (database.touch, "empty"),
                           (make_without_tables, "empty")]:
            lose()
            for command in ("serve", "a.toml", *SERVE), ("grade", "a.toml", "out"):
                refused = self.server.bullpen(*command)
                self.assertEqual(refused.returncode, 1)
                self.assertRegex(refused.stderr, f"class.sqlite is {word}.*restore it")
        self.assertEqual((self.server.out / "links.csv").read_bytes(), links)

    def test_another_assignment_is_refused_and_a_moved_one_is_not(self):
        self.server.submit(self.start()[0], SIEVE)
        self.server.stop()
        self.server.write("b.toml", SMALL_GAME + RUBRIC)
        for command in ("serve", "b.toml", *SERVE), ("grade", "b.toml", "out"):
            refused = self.server.bullpen(*command)
            self.assertEqual(refused.returncode, 2)
            self.assertRegex(refused.stderr, "holds the class of .*a.toml")
        (self.server.folder / "a.toml").unlink()
        self.assertIn("100.00  Ada Quill", self.server.bullpen("grade", "b.toml", "out").stdout)

    def test_the_button_and_the_command_share_a_random_seed(self):
        ada = self.start(SMALL_GAME + "secrets = 9\n" + RUBRIC)[0]
        self.assertNotIn("guessable", self.server.errors())
        self.server.submit(ada, SIEVE)
        self.server.bullpen("grade", "a.toml", "out", "--out", "by-command")
        self.server.start().grade()
        seed = self.server.graded_seed("out/grades")
        self.assertRegex(seed, "^[0-9a-f]{32}$")
        self.assertEqual(self.server.graded_seed("by-command"), seed)
        copy = self.server.get("assignment", ada)["files"][0]["text"]
        self.assertEqual(copy, self.server.bullpen("handout", "a.toml").stdout)
        self.assertIn('seed = "students"', copy)

    def test_knowing_the_students_sample_or_the_graded_one_gains_no_rank(self):
        # One guess is allowed, and there are 151,200 secrets, of which each sample has one.
        config = ('seed = "a-private-grading-seed"\nsecrets = 1\nrules.length = 6\n'
                  'limits.guesses = 1\nassignment.review = false\n')
        ada, bo, _ = self.start(config)
        knows = "def guess(position):\n    return '{}'\n"
        secret = self.server.play(ada, knows.format("012345"))["example_games"][0]["secret"]
        self.assertEqual(self.server.play(ada, knows.format(secret))["unsolved"], 0)
        self.server.write("one.py", knows.format("012345"))
        report = self.server.bullpen("check", "one.py", "--config", "a.toml").stdout
        graded = report.split("--secret ")[1].split()[0]
        self.assertNotEqual(graded, secret)
        self.server.play(bo, knows.format(graded))
        self.assertEqual([row["unsolved_share"]
                          for row in self.server.get("leaderboard", ada)["standings"]], [1, 1])


class Contest(ServerTest):
    def test_its_deadline_closes_it_and_a_late_entry_never_counts(self):
        ada, bo, _ = self.start(SMALL_GAME, "Student,ID,Section\nAda,1,A\nBo,2,A\nCy,3,A\n")
        for token, remark in (ada, ""), (ada, "# late\n"), (bo, ""):
            self.server.play(token, SIEVE + remark)
        self.server.call("PUT", "choice", ada, {"id": 2})
        self.server.write("a.toml", SMALL_GAME + DEADLINE)
        self.set_arrivals([NOON, NOON + 1, NOON + 1])

        def ranked():
            return len(self.server.get("leaderboard", ada)["standings"])

        self.assertEqual([self.server.get("submissions", each)["counted"] for each in (ada, bo)],
                         [1, None])
        self.assert_refused(self.server.post_files(ada, {"a.py": SIEVE}), 403, "contest is closed")
        self.assert_refused(self.server.request("PUT", "/api/choice", ada, {"id": 2}), 403)
        self.assertEqual(wait_for(ranked), 1)
        self.server.run_grading()
        self.assertIn(b"Ada", self.server.download("standings.csv"))
        self.assertNotIn(b"Bo", self.server.download("standings.csv"))
        self.assertFalse((self.server.out / "grades/gradebook.csv").exists())

        extension = ("PUT", "students/2/extension", self.server.teacher)
        self.server.call(*extension, {"deadline": "2099-01-01T00:00Z"})
        self.server.play(bo, SIEVE)
        self.assertEqual(ranked(), 2)
        self.server.call(*extension, {"deadline": None})
        self.assertEqual(ranked(), 1)


if __name__ == "__main__":
    unittest.main()
