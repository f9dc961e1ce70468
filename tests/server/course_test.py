"""Several assignments on one server, and edits of their files while it runs."""

import unittest

from served_class import ENDLESS, RAISES, ROSTER, SIEVE, ServerTest, assignment_config, wait_for

CANVAS = """Student,ID,Section,Week 3 (7),Essay (8)
    Points Possible,,,100,10
"Quill, Ada",11,A,,9
"Yarrow, Bo",12,A,,8
"""
SLOW = "limits = { move_seconds = 100, match_seconds = 100 }\n"


class Course(ServerTest):
    def start_course(self, roster=ROSTER, flags=(), **configs):
        self.server.write_course(**configs or {"week3": assignment_config("Week 3"),
                                               "week6": assignment_config("Week 6")})
        return self.server.start(roster=roster, flags=flags).tokens()

    def names(self, token):
        return [each["name"] for each in self.server.get("course", token)["assignments"]]

    def test_each_assignment_has_its_own_work_leaderboard_and_release(self):
        ada, bo, _ = self.start_course()
        self.server.play(ada, SIEVE, assignment="week3")
        self.server.play(ada, RAISES, assignment="week6")
        self.server.play(bo, SIEVE, assignment="week6")
        self.assert_refused(self.server.request("GET", "/api/submissions", ada), 400, "assignment=")
        self.assertEqual([len(self.server.get(f"leaderboard?assignment={name}", ada)["standings"])
                          for name in ("week3", "week6")], [1, 2])
        self.server.write("out/assignments/week6/adjustments.csv", "student,add\nAda Quill,7\n")
        self.assertEqual(self.server.grade("week3")["Ada Quill"]["score"], "100")
        self.assertEqual(self.server.grade("week6")["Ada Quill"]["score"], "7")
        self.server.call("PUT", "release?assignment=week3", self.server.teacher, {"feedback": True})
        week3, week6 = (self.server.get(f"submissions?assignment={name}", ada)
                        for name in ("week3", "week6"))
        self.assertIn("100 of 100", week3["final_feedback"])
        self.assertEqual((week6["final_feedback"], week6["is_closed"]), ("", False))
        for name, score in ("week3", "100.00"), ("week6", "  7.00"):
            graded = self.server.bullpen("grade", f"{name}/assignment.toml", "out")
            self.assertIn(f"{score}  Ada Quill", graded.stdout, graded.stderr)
            self.assertTrue((self.server.folder / "reports" / name / "grades.csv").exists())

    def test_grading_the_file_of_a_course_says_what_to_name(self):
        self.server.write_course(week3=assignment_config("Week 3"))
        refusal = self.server.bullpen("grade", "course.toml", "out").stderr
        self.assertIn("name the config of one of its assignments", refusal)

    def test_one_download_fills_every_column_and_is_never_out_of_date(self):
        ada, bo = self.start_course(CANVAS)
        self.server.submit(ada, SIEVE, assignment="week3")
        self.server.submit(bo, SIEVE, assignment="week6")
        for name in "week3", "week6":
            self.server.grade(name)
        self.server.change_roster(CANVAS + '"New, Di",13,A,,\n')
        self.assertEqual([(row["Week 3 (7)"], row["Essay (8)"], row["Week 6"])
                          for row in self.server.table("gradebook.csv")],
                         [("100", "10", "100"), ("100.00", "9", ""), ("", "8", "100.00"),
                          ("", "", "")])
        self.server.call("PUT", "students/2/adjustment?assignment=week6", self.server.teacher,
                         {"add": -1})
        reply = self.server.request("GET", "/api/downloads/gradebook.csv", self.server.teacher)
        self.assert_refused(reply, 409, '"Week 6" are out of date')

    def test_edits_are_taken_up_without_a_restart_and_a_broken_one_changes_nothing(self):
        later = assignment_config("Week 6", "opens = 2099-01-01T00:00:00Z")
        ada = self.start_course(week3=assignment_config("Week 3"), week6=later)[0]
        run = self.server.play(ada, SIEVE, assignment="week3")["id"]
        self.assertEqual([self.names(ada), self.names(self.server.teacher)],
                         [["week3"], ["week3", "week6"]])

        def refusal():
            return self.server.get("class?assignment=week3", self.server.teacher)["edit_refusal"]

        self.server.write("week3/assignment.toml", "title = \n")
        self.assertIn("week3/assignment.toml:1:", wait_for(refusal))
        self.assertEqual(self.server.play(ada, SIEVE + "# 2\n", assignment="week3")["score"], 30)

        self.server.write("week3/handout.md", "# New words\n")
        self.server.write_course(week3=assignment_config("Week 3").replace("= 30", "= 45"),
                                 week6=later.replace("2099", "2020"), week9=later)
        wait_for(lambda: not refusal() and len(self.names(self.server.teacher)) == 3)
        self.assertEqual(self.names(ada), ["week3", "week6"])
        self.assertEqual(self.server.result(ada, run)["score"], 45)
        self.assertEqual(self.server.get("assignment?assignment=week3", ada)["handout"],
                         "# New words\n")
        wait_for(lambda: self.server.get("leaderboard?assignment=week3", ada)["standings"])

    def test_a_config_that_is_cut_short_does_not_open_its_assignment(self):
        later = assignment_config("Week 6", "opens = 2099-01-01T00:00:00Z")
        ada = self.start_course(week3=assignment_config("Week 3"), week6=later)[0]

        def refusal():
            return self.server.get("class?assignment=week3", self.server.teacher)["edit_refusal"]

        for text, cause in ("", "is empty"), (later.splitlines()[0], "lost all its criteria"):
            self.server.write("week6/assignment.toml", text)
            wait_for(lambda: cause in (refusal() or ""), 20)
            self.assertEqual(self.names(ada), ["week3"])

    def test_a_renamed_assignment_keeps_its_work(self):
        ada = self.start_course()[0]
        self.server.submit(ada, SIEVE, assignment="week3")
        self.server.write("course.toml", '[assignments]\nfirst = "week3/assignment.toml"\n')
        wait_for(lambda: self.names(ada) == ["first"])
        self.assertEqual(self.server.get("submissions", ada)["counted"], 1)

    def test_a_student_has_one_turn_for_all_assignments_and_can_cancel_a_run(self):
        ada, bo, _ = self.start_course(flags=["--jobs", "2"], week3=SLOW + assignment_config("A"),
                                       week6=SLOW + assignment_config("B"))
        good = self.server.play(ada, SIEVE, assignment="week3")["id"]
        endless = self.server.submit(ada, ENDLESS, assignment="week3")
        wait_for(lambda: self.server.get(f"submissions/{endless}", ada).get("seconds"))
        waiting = self.server.submit(ada, SIEVE, assignment="week6")
        self.assertEqual(self.server.play(bo, RAISES, assignment="week6")["score"], 0)
        self.assertEqual(self.server.get(f"submissions/{waiting}", ada)["held_up_by"], endless)

        self.server.call("POST", f"submissions/{endless}/cancel", ada)
        wait_for(lambda: self.server.get(f"submissions/{waiting}", ada)["status"] == "done", 60)
        self.server.start()
        work = self.server.get("submissions?assignment=week3", ada)
        self.assertEqual((work["counted"], work["submissions"][1]["status"]), (good, "cancelled"))

    def test_a_group_does_not_wait_for_the_run_of_one_member(self):
        ada, bo = self.start_course("student,group\nAda,Red\nBo,Red\n", ["--jobs", "2"],
                                    alone=SLOW + assignment_config("A"),
                                    pairs=assignment_config("B", "groups = true"))
        endless = self.server.submit(ada, ENDLESS, assignment="alone")
        wait_for(lambda: self.server.get(f"submissions/{endless}", ada)["status"] == "running")
        self.server.play(bo, SIEVE, assignment="pairs")
        self.assertEqual(self.server.get(f"submissions/{endless}", ada)["status"], "running")
        self.server.call("POST", f"submissions/{endless}/cancel", ada)

    def test_the_aliases_change_only_if_every_assignment_has_the_new_key(self):
        def session_with(**configs):
            return self.server.get("session", self.start_course(**configs)[0])

        keyed = assignment_config("Lab", "alias_key = 'a long private text'")
        first = session_with(one=assignment_config("Lab"))
        self.assertEqual(session_with(one=assignment_config("Lab"), two=keyed), first)
        last = session_with(one=keyed, two=keyed)
        self.assertNotEqual(last["alias"], first["alias"])
        self.assertEqual(last["draft_name"], first["draft_name"])

    def test_a_player_who_joined_never_gets_a_students_row_in_the_gradebook(self):
        self.start_course(CANVAS, ["--join", "3"], week3=assignment_config("Week 3"))

        def join(name):
            return self.server.request("POST", "/api/join", self.server.join_token(),
                                       {"name": name})

        self.assert_refused(join("Bo Yarrow"), 409, "taken")
        self.server.submit(join("Cy Other").json["token"], SIEVE)
        self.server.change_roster(CANVAS + '"Other, Cy",13,A,,7\n')
        self.server.grade()
        self.assertEqual([row["Week 3 (7)"] for row in self.server.table("gradebook.csv")],
                         ["100", "", "", ""])

    def test_a_wrong_course_is_refused_with_its_line(self):
        self.server.write("a.toml", assignment_config("A"))
        self.server.write("b.toml", assignment_config("B", "opens = 2021-01-01T00:00:00Z",
                                                      "deadline = 2020-01-01T00:00:00Z"))
        for text, cause in [
                ("[assignments]\n", "course.toml:1: the course has no assignment"),
                ('[assignments]\none = "gone.toml"\n', "course.toml:2: there is no file"),
                ('[assignments]\none = "a.toml"\ntwo = "./a.toml"\n', ":3: \"one\" has this file"),
                ('rounds = 2\n[assignments]\none = "a.toml"\n', ":1: a course has only"),
                ('[assignments]\none = "b.toml"\n', "b.toml:3: the assignment opens after")]:
            self.server.write("course.toml", text)
            refused = self.server.bullpen("serve", "course.toml", "--join", "1", "--port", "0")
            self.assertEqual(refused.returncode, 2)
            self.assertIn(cause, refused.stderr)

    def test_the_overview_of_a_large_class_is_searched_and_sent_in_pages(self):
        self.start(roster="student\n" + "".join(f'"Family{n}, Given{n}"\n' for n in range(600)))

        def names(query):
            overview = self.server.get("class?" + query, self.server.teacher)
            return overview["found"], [each["name"] for each in overview["students"]]

        self.assertEqual(len(names("")[1]), 500)
        self.assertEqual(names("skip=599"), (600, ["Family599, Given599"]))
        self.assertEqual(names("find=given587+FAMILY587"), (1, ["Family587, Given587"]))


if __name__ == "__main__":
    unittest.main()
