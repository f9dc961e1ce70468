"""The teacher's side: deadlines, grades, and a roster or a rubric that changes."""

import unittest

from served_class import (DEADLINE, NOON, RAISES, RUBRIC, SIEVE, SMALL_GAME, SOURCE, ServerTest,
                          wait_for)

CANVAS = """Student,ID,SIS Login ID,Section,Lab (7)
    Points Possible,,,,100
"Quill, Ada",11,aq,A,
"Quill, Ada",12,aq2,A,
"Yarrow, Bo",13,by,A,
"""


class Grades(ServerTest):
    def test_the_downloads_are_what_grade_gives_for_the_folder(self):
        first, second, _ = self.start(roster=CANVAS)
        self.server.play(first, SIEVE)
        self.server.play(second, RAISES)
        self.server.write("out/adjustments.csv", "student,score\nby,5\n")
        scores = {name: row["score"] for name, row in self.server.grade().items()}
        self.assertEqual(scores,
                         {"Quill, Ada (11)": "100", "Quill, Ada (12)": "0", "Yarrow, Bo": "5"})
        self.assertEqual(self.server.download("gradebook.csv").decode(),
                         CANVAS.replace("aq,A,", "aq,A,100.00").replace("aq2,A,", "aq2,A,0.00")
                         .replace("by,A,", "by,A,5.00"))
        graded = self.server.bullpen("grade", "a.toml", "out", "--gradebook", "roster.csv",
                                     "--out", "again")
        self.assertEqual(graded.returncode, 0, graded.stderr)
        for name in "grades.csv", "gradebook.csv", "feedback.zip", "leaderboard-final.html":
            self.assertEqual(self.server.download(name),
                             (self.server.folder / "again" / name).read_bytes(), name)
        alias = self.server.get("session", first)["alias"]
        self.assertIn(alias.encode(), self.server.download("leaderboard-final.html"))

    def test_a_moodle_worksheet_is_a_roster_whose_own_times_do_not_count(self):
        worksheet = (SOURCE / "configs/assignment/worksheet.csv").read_text()
        token = self.start(SMALL_GAME + DEADLINE + RUBRIC, worksheet)[1]
        self.server.play(token, SIEVE)
        self.set_arrivals([NOON])
        self.assertEqual(self.server.grade()["student-02"]["score"], "100")
        self.assertIn(b'student-02@example.org,"Submitted for grading",100.00,100.00',
                      self.server.download("gradebook.csv"))

    def test_the_time_of_arrival_decides_lateness_and_which_submission_counts(self):
        ada, bo, cy = self.start(SMALL_GAME + DEADLINE + RUBRIC)
        for token, code in (ada, RAISES), (ada, SIEVE), (bo, SIEVE), (cy, RAISES), (cy, SIEVE):
            self.server.submit(token, code)
        self.set_arrivals([NOON, NOON + 1, NOON + 86401, NOON, NOON + 1])

        def scores():
            return [row["score"] for row in self.server.grade().values()]

        self.assertEqual(scores(), ["0", "80", "0"])
        self.assertEqual(self.server.result(bo, 3)["late_penalty"], 6)
        self.server.call("PUT", "choice", ada, {"id": 2})
        self.server.write("out/adjustments.csv", "student,deadline\n李 Celik,2020-03-01T13:00Z\n")
        self.assertEqual(scores(), ["90", "80", "100"])

        extension = ("PUT", "/api/students/2/extension", self.server.teacher)
        self.assert_refused(self.server.request(*extension, {"deadline": "soon"}), 422, "soon")
        self.assert_refused(self.server.request(*extension, {"deadline": "2020-01-01T00:00Z"}), 422)
        self.server.request(*extension, {"deadline": "2020-03-02T14:00:00+01:00"})
        self.assertEqual(self.server.get("submissions", bo)["deadline"], "2020-03-02T13:00:00Z")
        grading = self.server.get("class", self.server.teacher)["grading"]
        self.assertFalse(grading["last_run"]["is_current"])
        self.assertEqual(scores(), ["90", "100", "100"])

    def test_a_release_leaves_out_a_student_whose_extension_is_running(self):
        ada, bo, _ = self.start(SMALL_GAME + DEADLINE + RUBRIC)
        for token in ada, bo:
            self.server.submit(token, SIEVE)
        self.server.call("PUT", "students/2/extension", self.server.teacher,
                         {"deadline": "2099-01-01T00:00Z"})
        self.server.grade()
        self.server.call("PUT", "release", self.server.teacher, {"feedback": True})
        self.assertIn("Unseen variant", self.server.get("submissions", ada)["final_feedback"])
        self.assertEqual(self.server.get("submissions", bo)["final_feedback"], "")
        self.server.submit(bo, RAISES)
        self.server.call("PUT", "students/2/extension", self.server.teacher, {"deadline": None})
        self.assertEqual(self.server.get("submissions", bo)["final_feedback"], "")

    def test_a_release_outlasts_a_failed_grading_but_not_new_hidden_games(self):
        ada = self.start()[0]
        self.server.submit(ada, SIEVE)
        self.server.grade()
        self.server.call("PUT", "release", self.server.teacher, {"feedback": True})
        self.server.write("out/adjustments.csv", "student,add\nNobody,1\n")
        self.assertRaisesRegex(AssertionError, "Nobody", self.server.grade)
        self.server.write("out/adjustments.csv", "student,add\n")
        self.assertIn("100 of 100", self.server.get("submissions", ada)["final_feedback"])
        self.start(SMALL_GAME + RUBRIC.replace("5-9", "4-9"))
        work = self.server.get("submissions", ada)
        self.assertEqual((work["final_feedback"], work["is_closed"]), ("", True))
        self.assertIn("no longer released", self.server.errors())

    def test_another_config_of_the_same_name_does_not_take_over_the_default_folder(self):
        self.start()
        self.server.stop()
        for folder in "classes", "week-2":
            (self.server.folder / folder).mkdir()
        self.server.out.rename(self.server.folder / "classes/a")
        self.server.write("week-2/a.toml", SMALL_GAME)
        refused = self.server.bullpen("serve", "week-2/a.toml", "--roster", "roster.csv",
                                      "--port", "0")
        self.assertEqual(refused.returncode, 2)
        self.assertIn("name a new folder with --out", refused.stderr)

    def test_the_teacher_sees_who_is_stuck(self):
        ada, bo, _ = self.start()
        for token, code in (ada, SIEVE), (ada, RAISES), (ada, "oops("), (bo, RAISES), (bo, SIEVE):
            self.server.play(token, code)
        students = self.server.get("class", self.server.teacher)["students"]
        self.assertEqual([(each["submissions"], each["failures_in_a_row"]) for each in students],
                         [(3, 2), (2, 0), (0, 0)])
        self.assertIn("SyntaxError", students[0]["latest"]["problem"])

    def test_a_changed_roster_keeps_every_link_alias_and_submission(self):
        ada, bo, cy = self.start()
        alias = self.server.get("session", ada)["alias"]
        self.server.play(bo, SIEVE)
        tokens = self.start(roster='id;Student\n7;New One\n8;"quill, ada"\n9;Çelik 李\n')
        self.assertEqual(tokens[:2], [ada, cy])
        self.assertEqual(self.server.get("session", ada)["alias"], alias)
        self.assertIn("Bo Yarrow is no longer on the roster", self.server.errors())
        self.assertEqual(self.server.request("GET", "/api/submissions", bo).status, 401)
        self.assertEqual(self.server.get("leaderboard", ada)["standings"], [])
        self.assertIn("no longer on the roster", self.server.grade()["Bo Yarrow"]["notes"])
        self.assertEqual(self.start(), [ada, bo, cy])
        self.assertEqual(self.server.result(bo, 1)["score"], 30)

    def test_a_changed_rubric_scores_the_old_submissions_again(self):
        ada = self.start()[0]
        old, _ = (self.server.play(ada, code)["id"] for code in (SIEVE, SIEVE + "# 2\n"))
        self.server.grade()
        self.start(SMALL_GAME + RUBRIC.replace("points = 30", "points = 45"))
        wait_for(lambda: self.server.get("leaderboard", ada)["standings"])
        self.assertEqual(self.server.result(ada, old + 1)["score"], 45)
        self.assertTrue(self.server.get("submissions", ada)["submissions"][0]["is_outdated"])
        self.assertEqual(self.server.result(ada, old)["score"], 45)
        grading = self.server.get("class", self.server.teacher)["grading"]
        self.assertFalse(grading["last_run"]["is_current"])

    def test_the_teacher_gets_a_new_link_only_if_its_file_is_deleted(self):
        self.start()
        first = self.server.teacher
        self.assertEqual(self.server.start().teacher, first)
        (self.server.out / "teacher-link.txt").unlink()
        self.server.start()
        self.assertEqual(self.server.request("GET", "/api/class", first).status, 401)
        self.assertEqual((self.server.out / "teacher-link.txt").read_text().strip(),
                         self.server.teacher_link)


if __name__ == "__main__":
    unittest.main()
