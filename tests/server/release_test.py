"""Released feedback is true, and the database is the one record of the teacher's decisions."""

import json
import shutil
import unittest

from served_class import (DEADLINE, NOON, RAISES, ROSTER, RUBRIC, SIEVE, SMALL_GAME, SOURCE,
                          ServerTest)

CONFIG = SMALL_GAME + DEADLINE + RUBRIC
DAY = 86400


class GradedClass(ServerTest):
    def start_with_late_bo(self):
        """Ada is on time, Bo is two days late, and the third student hands in nothing."""
        self.tokens = self.start(CONFIG)
        for token in self.tokens[:2]:
            self.server.submit(token, SIEVE)
        self.set_arrivals([NOON - DAY, NOON + DAY + 1])

    def put_release(self, **body):
        return self.server.request("PUT", "/api/release", self.server.teacher, body)

    def grade_and_release(self):
        self.server.grade()
        self.assertEqual(self.put_release(feedback=True).status, 200)

    def overview(self):
        return self.server.get("class", self.server.teacher)

    def is_current(self):
        return self.overview()["grading"]["last_run"]["is_current"]

    def assert_scores_seen(self, *scores):
        """None stands for no final feedback."""
        for token, score in zip(self.tokens, scores):
            text = self.server.get("submissions", token)["final_feedback"]
            if score is None:
                self.assertEqual(text, "")
            else:
                self.assertRegex(text, rf"\b{score} of 100")

    def adjust(self, text):
        self.server.write("out/adjustments.csv", text)

    def extend(self, student, deadline):
        self.server.call("PUT", f"students/{student}/extension", self.server.teacher,
                         {"deadline": deadline})

    def extension(self, student):
        return self.server.get(f"students/{student}", self.server.teacher)["extension"]


class Release(GradedClass):
    def test_a_change_withdraws_the_feedback_of_those_whose_result_it_changes(self):
        self.start_with_late_bo()
        self.grade_and_release()
        self.assert_scores_seen(100, 80, None)
        for config, roster, seen in [
                (CONFIG.replace("03-01", "03-09"), ROSTER, (100, None)),
                (CONFIG.replace("2020-03-01", "2020-02-01"), ROSTER, (None, None)),
                (CONFIG.replace("0.1", "0.2"), ROSTER, (100, None)),
                (CONFIG.replace("points = 70", "points = 60"), ROSTER, (None, None)),
                (CONFIG + "[console]\nreply = '{bulls}{cows}'\n", ROSTER, (None, None)),
                (CONFIG, ROSTER.replace("Ada Quill", '"Quill, Ada"'), (None, 80)),
                (CONFIG + "# A remark\n[[strategy]]\nuse = 'sieve'\n", ROSTER + "Di\n", (100, 80))]:
            with self.subTest(config=config, roster=roster):
                self.start(config, roster)
                self.assert_scores_seen(*seen)
                self.assertEqual(self.overview()["released"]["withdrawn"], seen.count(None))
                self.assertTrue(self.server.get("submissions", self.tokens[1])["is_closed"])
        for column, value in ("add", 1), ("score", 3), ("comment", "Neat"), ("days_late", 1):
            self.adjust(f"student,{column}\nAda Quill,{value}\n")
            self.assert_scores_seen(None, 80)

    def test_grading_again_publishes_nothing_until_the_teacher_releases_it(self):
        self.start_with_late_bo()
        self.grade_and_release()
        self.adjust("student,score\nBo Yarrow,95\n李 Çelik,5\n")
        self.assert_refused(self.put_release(feedback=True), 409, "out of date")
        self.server.grade()
        self.assert_scores_seen(100, None, None)
        self.assertEqual(self.overview()["released"]["unreleased"], 2)
        self.assertIn("95 of 100",
                      self.server.get("students/2", self.server.teacher)["final_feedback"])
        self.assertEqual(self.put_release(feedback=True).json["released"]["unreleased"], 0)
        self.assert_scores_seen(100, 95, 5)

    def test_a_namesake_who_handed_in_nothing_sees_the_score_that_they_were_given(self):
        self.tokens = self.start(roster="student,id\nAda Quill,1\nAda Quill,2\n")
        self.server.submit(self.tokens[0], SIEVE)
        self.adjust("student,score\n2,7\n")
        self.grade_and_release()
        self.assert_scores_seen(100, 7)

    def test_a_deadline_that_moves_into_the_future_lets_the_teacher_reopen(self):
        self.start_with_late_bo()
        self.grade_and_release()
        self.start(CONFIG.replace("2020", "2099"))
        bo = self.tokens[1]
        self.assertIn("you can reopen the class", self.server.errors())
        self.assert_refused(self.server.post_files(bo, {"a.py": SIEVE}), 403, "to reopen")
        self.assert_refused(self.put_release(feedback=False), 409, "seen the hidden criteria")
        self.assertEqual(self.put_release(feedback=False, reopen=True).status, 200)
        self.assert_scores_seen(None, None)
        self.server.submit(bo, RAISES)

    def test_out_of_date_is_right_after_a_failed_grading_and_a_changed_roster(self):
        self.start_with_late_bo()
        self.server.grade()
        self.adjust("student,add\nNobody,1\n")
        self.assertRaisesRegex(AssertionError, "Nobody", self.server.grade)
        self.assertFalse(self.is_current())
        self.adjust("student,add\n")
        self.assertTrue(self.is_current())

        state = self.server.out / "grades/grading.json"
        whole = state.read_text()
        state.write_text("{")
        self.assertRaisesRegex(AssertionError, "damaged", self.server.grade)
        self.assertTrue(self.is_current())
        state.write_text(whole)

        self.server.write("fix.py", RAISES)
        self.server.bullpen("grade", "a.toml", "fix.py", "--only", "Ada Quill",
                            "--out", "out/grades")
        self.assertFalse(self.is_current())
        self.server.grade()

        for roster in ROSTER + "Di\n", ROSTER.replace("Çelik 李\n", ""):
            self.start(CONFIG, roster)
            self.assertFalse(self.is_current())
        self.start(CONFIG, "Student,ID,Section,Lab (7)\n Points Possible,,,100\nAda Quill,1,A,\n")
        (self.server.out / "grades/feedback.zip").unlink()
        run = self.overview()["grading"]["last_run"]
        self.assertEqual(run["downloads"], ["grades.csv", "report.html", "leaderboard-final.html",
                                            "near-twins.csv"])

    def test_the_button_grades_by_an_edited_config_and_never_by_an_outdated_one(self):
        self.start_with_late_bo()
        self.server.grade()
        self.server.write("a.toml", CONFIG.replace("0.1", "0.2"))
        self.assertFalse(self.is_current())
        self.assertEqual(self.server.grade()["Bo Yarrow"]["score"], "60")
        self.server.write("a.toml", CONFIG.replace("0.1", "a lot"))
        self.assertRaisesRegex(AssertionError, "a.toml has changed", self.server.grade)

    def test_an_edit_of_any_file_of_the_assignment_puts_the_grades_out_of_date(self):
        files = {"top.csv": ("123\n", "124\n"), "own.csv": ("56\n", "57\n"),
                 "given.py": ("K = 0\n", "K = 1\n"), "base.py": (SIEVE, RAISES),
                 "base.txt": ("0\n", "1\n")}
        for name, (text, _) in files.items():
            self.server.write(name, text)
        tokens = self.start(
            SMALL_GAME + "secrets.file = 'top.csv'\nassignment.provide = ['given.py']\n" + RUBRIC
            + "secrets.file = 'own.csv'\n[[strategy]]\nuse = 'base.py'\nfiles = ['base.txt']\n")
        self.server.submit(tokens[0], SIEVE)
        self.server.grade()
        for name, (text, edited) in files.items():
            with self.subTest(name):
                self.server.write(name, edited)
                self.assertFalse(self.is_current())
                self.server.grade()
                self.assertTrue(self.is_current())
        self.server.write("base.py", SIEVE)
        self.server.start()
        self.assertFalse(self.is_current())

    def test_files_given_with_only_count_in_every_folder_and_withdraw_the_feedback(self):
        def grade(*arguments):
            graded = self.server.bullpen("grade", "a.toml", *arguments)
            self.assertEqual(graded.returncode, 0, graded.stderr)
            return graded.stdout

        self.tokens = self.start()
        self.server.submit(self.tokens[0], SIEVE)
        self.server.submit(self.tokens[1], RAISES)
        self.grade_and_release()
        self.server.write("new.py", SIEVE + "# appeal\n")
        appeal = ("new.py", "--only", "Bo Yarrow", "--out", "out/grades")
        self.adjust("student,add\nAda Quill,-1\n")
        self.assertEqual(self.server.bullpen("grade", "a.toml", *appeal).returncode, 2)
        self.adjust("student,add\n")
        self.assert_scores_seen(100, 0)

        grade(*appeal)
        self.assert_scores_seen(100, None)
        self.assertIn("100.00  Bo Yarrow", grade("out"))
        self.grade_and_release()
        self.assert_scores_seen(100, 100)

        grade("out", "--only", "Bo Yarrow")
        self.assert_scores_seen(100, None)
        grade("new.py", "--only", "李 Çelik")
        self.grade_and_release()
        self.assert_scores_seen(100, 0, 100)


class Adjustments(GradedClass):
    def test_an_extension_in_the_file_keeps_its_student_out_of_a_release(self):
        self.start_with_late_bo()
        text = "student,deadline,remark\nBo Yarrow,2099-01-01T00:00Z,ill\n"
        self.adjust(text)
        self.assertEqual(self.server.get("submissions", self.tokens[1])["deadline"],
                         "2099-01-01T00:00:00Z")
        self.grade_and_release()
        self.assert_scores_seen(100, None)
        self.assertIn('column 3 of the adjustments, "remark", is ignored',
                      self.overview()["grading"]["last_run"]["warnings"])
        self.server.submit(self.tokens[1], SIEVE)
        self.assertEqual((self.server.out / "adjustments.csv").read_text(), text)

        (self.server.out / "adjustments.csv").unlink()
        self.server.start()
        self.assertEqual(self.extension(2), "2099-01-01T00:00:00Z")
        self.adjust("student,deadline\n")
        self.assertIsNone(self.extension(2))

    def test_released_feedback_is_withheld_while_the_file_is_refused(self):
        self.start_with_late_bo()
        self.grade_and_release()
        row = "student,deadline\nBo Yarrow,2099-01-01T00:00Z\n"
        self.adjust(row + "Nobody,\n")
        self.assert_scores_seen(None, None)
        self.assertTrue(self.server.get("submissions", self.tokens[0])["is_closed"])
        self.adjust(row)
        self.assert_scores_seen(100, None)

    def test_the_file_is_refused_where_it_conflicts_with_a_later_decision_on_the_page(self):
        self.start_with_late_bo()
        old_row = "student,deadline\nBo Yarrow,2020-03-09T00:00Z\n"
        self.adjust(old_row)
        self.extend(2, "2020-03-02T00:00Z")
        self.server.start()
        self.assertEqual(self.server.grade()["Bo Yarrow"]["score"], "90")

        self.adjust(old_row + "Ada Quill,2099-01-01T00:00Z\n")
        conflict = "Bo Yarrow the deadline 2020-03-09.*you later gave them 2020-03-02"
        self.assertRegex(self.overview()["adjustments_refusal"], conflict)
        self.assertRaisesRegex(AssertionError, conflict, self.server.grade)
        self.assertRegex(self.server.bullpen("grade", "a.toml", "out").stderr, conflict)
        self.assertEqual([self.extension(1), self.extension(2)],
                         ["2099-01-01T00:00:00Z", "2020-03-02T00:00:00Z"])
        self.adjust(old_row)
        self.assertIsNone(self.overview()["adjustments_refusal"])
        self.assertIsNone(self.extension(1))

        self.adjust(old_row.replace("03-09", "03-10"))
        self.assertEqual(self.extension(2), "2020-03-10T00:00:00Z")

    def test_a_decision_on_the_page_is_later_than_a_file_that_could_not_be_read(self):
        self.start(CONFIG)
        row = "student,deadline\nBo Yarrow,2020-03-09T00:00Z\n"
        self.adjust(row + "Nobody,\n")
        self.extend(2, "2020-03-02T00:00Z")
        self.adjust(row)
        self.assertIn("you later gave them", self.overview()["adjustments_refusal"])
        self.extend(2, "2020-03-09T00:00Z")
        self.assertIsNone(self.overview()["adjustments_refusal"])

    def test_the_command_imports_the_file_and_takes_no_other(self):
        self.start_with_late_bo()
        self.server.stop()
        self.adjust("student,score\nBo Yarrow,95\n")
        self.server.write("other.csv", "student,score\nBo Yarrow,1\n")
        grade = ("grade", "a.toml", "out")
        self.assertIn("95.00  Bo Yarrow", self.server.bullpen(*grade).stdout)
        self.assertIn("95.00  Bo Yarrow", self.server.bullpen(*grade, "--only", "Bo Yarrow").stdout)
        refused = self.server.bullpen(*grade, "--adjustments", "other.csv")
        self.assertEqual(refused.returncode, 2)
        self.assertIn("only from out/adjustments.csv", refused.stderr)


class EarlierRelease(GradedClass):
    def start_earlier_class(self, edit=lambda config: config):
        shutil.copytree(SOURCE / "tests/data/4cd8c4f", self.server.folder, dirs_exist_ok=True)
        self.tokens = self.server.tokens()
        self.server.start(edit((self.server.folder / "a.toml").read_text()))

    def test_its_class_keeps_its_links_work_extensions_seed_and_release(self):
        self.start_earlier_class()
        self.assertEqual(self.server.tokens(), self.tokens)
        self.assert_scores_seen(100, 80, 95)
        self.assertEqual([self.extension(2), self.extension(3)], [None, "2020-03-05T12:00:00Z"])
        self.assertEqual(self.server.get("submissions/1/files", self.tokens[0])["files"][0]["text"],
                         SIEVE)
        self.assertEqual([row["score"] for row in self.server.grade().values()],
                         ["100", "80", "95"])
        self.assertEqual(self.server.graded_seed("out/grades"), "0")

    def test_files_that_its_grades_had_from_only_count_in_another_folder_too(self):
        shutil.copytree(SOURCE / "tests/data/4cd8c4f", self.server.folder, dirs_exist_ok=True)
        file = self.server.out / "grades/grading.json"
        state = json.loads(file.read_text())
        row = state["rows"][0]
        row["replaced_hash"] = row["submission"]["files_hash"]
        row["submission"] |= {"files_hash": "given", "path": "given/new.py"}
        file.write_text(json.dumps(state))
        (self.server.out / "grades/submissions/given").mkdir(parents=True)
        self.server.write("out/grades/submissions/given/new.py", RAISES)
        self.assertIn(" 0.00  Ada Quill", self.server.bullpen("grade", "a.toml", "out").stdout)

    def test_its_released_feedback_is_withdrawn_where_it_no_longer_holds(self):
        self.start_earlier_class(lambda config: config.replace("03-01", "03-04"))
        self.assert_scores_seen(100, None, 95)


if __name__ == "__main__":
    unittest.main()
