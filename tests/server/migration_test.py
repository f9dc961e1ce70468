"""A class from an earlier release opens whole, and can grow into a course."""

import select
import shutil
import sqlite3
import subprocess
import unittest
from contextlib import closing, suppress

from served_class import BUILD, ENVIRONMENT, ROSTER, SIEVE, SOURCE, ServerTest, assignment_config


class EarlierClass(ServerTest):
    def copy_class(self, release):
        shutil.rmtree(self.server.out, ignore_errors=True)
        shutil.copytree(SOURCE / "tests/data" / release, self.server.folder, dirs_exist_ok=True)
        self.tokens = self.server.tokens()

    def assert_is_whole(self, query=""):
        """Both stored classes have these scores."""
        self.assertEqual(self.server.tokens()[:3], self.tokens)
        for token, score in zip(self.tokens, (100, 80, 95)):
            self.assertIn(f"Score: {score} of 100",
                          self.server.get("submissions" + query, token)["final_feedback"])

    def test_version_2_keeps_its_links_decisions_and_release(self):
        self.copy_class("fd4e889")
        teachers_link = (self.server.out / "teacher-link.txt").read_text()
        self.server.start()
        self.assertIn(self.server.teacher, teachers_link)
        self.assert_is_whole()
        ada, bo, cy = (self.server.get(f"students/{n}", self.server.teacher) for n in (1, 2, 3))
        self.assertEqual((ada["chosen"], len(ada["submissions"])), (1, 2))
        self.assertEqual(bo["correction"], {"files": ["fix.py"], "counts": True})
        self.assertEqual((cy["extension"], cy["adjustment"]["comment"]),
                         ("2020-03-05T12:00:00Z", "Untidy"))
        self.assertTrue(self.server.get("class", self.server.teacher)["released"]["names"])
        self.assertEqual([row["score"] for row in self.server.grade().values()],
                         ["100", "80", "95"])

    def test_each_version_grows_into_a_course_without_new_links(self):
        for release in "4cd8c4f", "fd4e889":
            with self.subTest(release):
                self.server.stop()
                self.copy_class(release)
                self.server.write_course(new=assignment_config("New"),
                                         lab=(self.server.folder / "a.toml").read_text())
                self.server.start(roster=ROSTER.replace("\n", ",\n").replace(",", ",role", 1)
                                  + "Al Helper,assistant\n")
                self.assert_is_whole("?assignment=lab")
                self.assertEqual(self.server.get("session", self.server.tokens()[3])["role"],
                                 "assistant")
                self.server.submit(self.tokens[0], SIEVE, assignment="new")
                self.assertEqual(list(self.server.grade("new")), ["Ada Quill"])

    def test_a_course_may_have_a_copy_of_the_classs_config(self):
        self.server.submit(self.start()[0], SIEVE)
        self.server.grade()
        self.server.write_course(new=assignment_config("New"),
                                 lab=(self.server.folder / "a.toml").read_text())
        self.assertEqual(self.server.start().grade("lab")["Ada Quill"]["score"], "100")

    def test_a_course_that_lacks_the_classs_assignment_is_refused(self):
        self.start()
        self.server.write_course(one=assignment_config("One"), two=assignment_config("Two"))
        self.assertRaisesRegex(AssertionError, "holds the class of .*a.toml", self.server.start)

    def test_being_killed_during_the_migration_loses_nothing(self):
        """The server is killed when the migration has written this much to the database's log.
        If we miss that moment, it is killed when it says that it is serving."""
        self.copy_class("fd4e889")
        database = self.server.out / "class.sqlite"
        with closing(sqlite3.connect(database)) as padded, padded:
            padded.executemany("INSERT INTO results VALUES (?, '', '', '', zeroblob(100000))",
                               [(f"padding {n}",) for n in range(200)])

        def log_bytes():
            with suppress(FileNotFoundError):
                return database.with_name("class.sqlite-wal").stat().st_size
            return 0

        versions = []
        for written in 1, 4_000_000, 12_000_000:
            command = [BUILD / "bin/bullpen", "serve", *self.server.served, "--out", "out",
                       "--port", "0"]
            with subprocess.Popen(command, cwd=self.server.folder, env=ENVIRONMENT,
                                  stdout=subprocess.PIPE) as process:
                while log_bytes() < written and not select.select([process.stdout], [], [], 0)[0]:
                    pass
                process.kill()
            with closing(sqlite3.connect(database)) as left:
                self.assertEqual(left.execute("PRAGMA integrity_check").fetchall(), [("ok",)])
                versions.append(left.execute("PRAGMA user_version").fetchone()[0])
            if versions[-1] != 2:
                break
        self.assertIn(versions[-1], (2, 3))
        self.server.start()
        self.assert_is_whole()
        with closing(sqlite3.connect(database)) as migrated:
            self.assertEqual(migrated.execute(
                "SELECT count(*) FROM results WHERE files_hash LIKE 'padding%'").fetchone(), (200,))


if __name__ == "__main__":
    unittest.main()
