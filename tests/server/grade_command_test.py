"""`bullpen grade` on a server's folder."""

import csv
import unittest

from served_class import DEADLINE, NOON, RAISES, SIEVE, SMALL_GAME, ServerTest

PLAIN = "student,id\nJo Doe,007\nJo Doe,7\nBo Ray,s3\n"
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)
    Points Possible,,,,,100
"Doe, Jo",7,007,j1,A,
"Doe, Jo",8,7,j2,A,
"Ray, Bo",9,s3,br,A,
"Student, Test",10,,t,A,
"""


class GradeCommand(ServerTest):
    def grade(self, *arguments):
        graded = self.server.bullpen("grade", "a.toml", *arguments, "--out", "again")
        self.assertEqual(graded.returncode, 0, graded.stderr)
        return graded.stdout

    def column(self, name, heading):
        with open(self.server.folder / "again" / name, encoding="utf-8") as file:
            return [row[heading] for row in csv.DictReader(file)]

    def test_a_plain_rosters_grades_go_into_canvas_which_can_then_be_the_roster(self):
        tokens = self.start(roster=PLAIN)
        self.server.submit(tokens[0], SIEVE)
        self.server.submit(tokens[2], RAISES)
        self.server.write("out/adjustments.csv", "student,score\n7,5\n")
        self.server.write("canvas.csv", CANVAS)
        self.grade("out", "--gradebook", "canvas.csv")
        self.assertEqual(self.column("gradebook.csv", "Lab (7)"),
                         ["100", "100.00", "5.00", "0.00", ""])
        self.assertEqual(self.start(roster=CANVAS), tokens)
        self.assertIn("No grade changed", self.grade("out"))

    def test_one_student_is_graded_from_the_folder_or_from_a_file(self):
        ada, bo, cy = self.start()
        for token in ada, bo:
            self.server.submit(token, RAISES)
        self.grade("out")
        for token in ada, bo, cy:
            self.server.submit(token, SIEVE)
        self.grade("out", "--only", "Bo Yarrow")
        self.assertEqual(self.column("grades.csv", "score"), ["0", "100"])
        self.server.write("mail.py", RAISES + "# by mail\n")
        self.grade("mail.py", "--only", "Bo Yarrow")
        self.assertEqual(self.column("grades.csv", "score"), ["0", "0"])
        self.grade("out")
        self.assertEqual(self.column("grades.csv", "score"), ["100", "0", "100"])
        self.server.submit(bo, SIEVE + "# again\n")
        graded = self.server.bullpen("grade", "a.toml", "out")
        self.assertIn("100.00  Bo Yarrow", graded.stdout)
        self.assertIn("--only no longer count", graded.stderr)

    def test_a_contest_has_a_ranking_of_the_entries_in_time_and_no_scores(self):
        ada, bo, _ = self.start(SMALL_GAME)
        for token in ada, bo:
            self.server.submit(token, SIEVE)
        self.set_arrivals([NOON, NOON + 1])
        self.server.write("a.toml", SMALL_GAME + DEADLINE)
        ranking = self.grade("out")
        self.assertIn("1  Ada Quill", ranking)
        self.assertNotIn("Bo Yarrow", ranking)
        self.assertFalse((self.server.folder / "again/grades.csv").exists())
        self.server.write("canvas.csv", CANVAS)
        refused = self.server.bullpen("grade", "a.toml", "out", "--gradebook", "canvas.csv")
        self.assertEqual(refused.returncode, 2)
        self.assertIn("a contest has no scores", refused.stderr)


if __name__ == "__main__":
    unittest.main()
