"""A group shares its work, its quota, its row and its grade."""

import unittest

from served_class import ENDLESS, LAST_FIRST, RAISES, SIEVE, ServerTest, assignment_config, wait_for

ROSTER = "student,group\nAda Quill,Red\nBo Yarrow,red\nCy Other,Blue\nDi Alone,\n"
CANVAS = ("Student,ID,Section,Group,Lab (7)\n Points Possible,,,,100\n"
          "Ada Quill,1,A,Red,\nBo Yarrow,2,A,Red,\nCy Other,3,A,,\n")
RANK = "[[criterion]]\nmetric = 'rank'\nfull = 0\nzero = 1\npoints = 60\n"


def config(year, *keys):
    return assignment_config("Lab", "groups = true", f"deadline = {year}-01-01T00:00:00Z", *keys)


class Groups(ServerTest):
    def runs(self, token):
        work = self.server.get("submissions", token)
        return [each["id"] for each in work["submissions"]], work["counted"]

    def scores(self):
        return {name: row["score"] for name, row in self.server.grade().items()}

    def test_its_members_share_the_runs_the_quota_and_the_row(self):
        ada, bo, cy, _ = self.start(config(2099, "submissions_a_day = 2"), ROSTER)
        for token, code in (ada, SIEVE), (bo, RAISES), (cy, SIEVE):
            self.server.play(token, code)
        self.assert_refused(self.server.post_files(ada, {"a.py": SIEVE}), 429)
        self.server.call("PUT", "choice", bo, {"id": 1})
        self.assertEqual([self.runs(each) for each in (ada, bo, cy)],
                         [([1, 2], 1), ([1, 2], 1), ([3], 3)])
        board = self.server.get("leaderboard", bo)
        self.assertEqual(len(board["standings"]), 2)
        self.assertIn(board["you"], [row["alias"] for row in board["standings"]])
        self.assertEqual(board["you"], self.server.get("leaderboard", ada)["you"])
        self.assertNotIn(board["you"], [self.server.get("session", each)["alias"]
                                        for each in (ada, bo)])

    def test_the_grading_explains_a_new_member_and_expects_no_work_from_the_staff(self):
        roster = ("Student,ID,Section,Group,Role,Lab (7)\n Points Possible,,,,,100\n"
                  "Ada Quill,1,A,Red,,\nCy Other,3,A,,,\nAl Helper,4,A,,Assistant,\n")
        self.server.submit(self.start(config(2099), roster)[0], SIEVE)
        self.server.run_grading()
        self.server.change_roster(roster + "Dee Late,5,A,Red,,\n")
        self.server.run_grading()
        run = self.server.get("class", self.server.teacher)["grading"]["last_run"]
        self.assertIn("Dee Late: none -> 100: a new submission", run["table"])
        self.assertEqual([each.split(" (")[0] for each in run["warnings"]], ["Cy Other"])

    def test_it_plays_as_one_entry_and_one_member_can_be_adjusted_alone(self):
        ada, _, cy = self.start(config(2099), CANVAS)
        self.server.submit(ada, LAST_FIRST)
        self.server.submit(cy, RAISES)
        adjust = ("PUT", "students/1/adjustment", self.server.teacher)
        self.server.call(*adjust, {"add": -10, "comment": "Did less"})
        rows = self.server.grade()
        self.assertEqual([(row["score"], row["comment"]) for row in rows.values()],
                         [("90", "Did less"), ("100", ""), ("0", "")])
        self.assertNotIn("twin of Ada", rows["Bo Yarrow"]["notes"])
        self.assertEqual(rows["Ada Quill"]["alias"], rows["Bo Yarrow"]["alias"])
        self.assertEqual([row["Lab (7)"] for row in self.server.table("gradebook.csv")],
                         ["100", "90.00", "100.00", "0.00"])
        standings = (self.server.out / "grades/standings.csv").read_text()
        self.assertEqual(standings.count("Ada Quill"), 1)
        self.assertIn("Red (Ada Quill; Bo Yarrow)", standings)

        self.server.write("fix.py", RAISES + "# for the group\n")
        graded = self.server.bullpen("grade", "a.toml", "fix.py", "--only", "Bo Yarrow",
                                     "--out", "out/grades")
        self.assertIn("2 grades changed", graded.stdout, graded.stderr)
        self.server.call(*adjust, {"add": 5, "group": True})
        self.assertEqual(list(self.scores().values()), ["5", "5", "0"])

    def test_changing_a_group_loses_no_work_and_replaces_none(self):
        ada, bo, cy, _ = self.start(config(2099), ROSTER)
        self.server.submit(cy, SIEVE)
        self.server.submit(bo, RAISES)
        self.server.change_roster(ROSTER.replace("Yarrow,red", "Yarrow,Blue"))
        self.assertEqual([self.runs(each) for each in (ada, bo, cy)],
                         [([2], 2), ([1, 2], 1), ([1, 2], 1)])
        later = self.server.submit(ada, SIEVE)
        self.assert_refused(self.server.request("GET", f"/api/submissions/{later}", bo), 404)

    def test_a_former_member_cannot_change_which_run_counts_for_the_group(self):
        ada, bo, _, _ = self.start(config(2099), ROSTER)
        for code in SIEVE, ENDLESS:
            self.server.submit(bo, code)
        self.server.call("POST", "submissions/2/cancel", ada)
        self.server.change_roster(ROSTER.replace("Yarrow,red", "Yarrow,"))
        self.assert_refused(self.server.request("PUT", "/api/choice", bo, {"id": 2}), 409, "group")
        self.assert_refused(self.server.request("POST", "/api/submissions/1/cancel", bo), 409,
                            "another group")
        self.server.call("PUT", "choice", bo, {"id": 1})
        self.assertEqual(self.runs(ada), ([1, 2], 1))

    def test_the_groups_are_fixed_at_the_deadline(self):
        ada = self.start(config(2099), ROSTER)[0]
        self.server.submit(ada, SIEVE)
        self.server.write("a.toml", config(2020))
        wait_for(lambda: self.server.get("submissions", ada)["deadline"].startswith("2020"))
        proposal = self.server.change_roster(
            ROSTER.replace("Yarrow,red", "Yarrow,").replace("Alone,", "Alone,Red") + "Ed New,Red\n")
        self.assertIn("its deadline has passed", proposal["warnings"][0])
        self.server.start()
        self.assertEqual(self.scores(), {"Ada Quill": "100", "Bo Yarrow": "100"})

    def test_it_is_left_out_of_a_release_while_any_members_extension_runs(self):
        ada, bo, cy, _ = self.start(config(2020, "late_penalty = 1"), ROSTER)
        self.server.call("PUT", "students/2/extension", self.server.teacher,
                         {"deadline": "2099-01-01T00:00Z"})
        for token in ada, cy:
            self.server.submit(token, SIEVE)
        self.assertEqual(self.scores(), {"Ada Quill": "100", "Bo Yarrow": "100", "Cy Other": "0"})
        self.server.call("PUT", "release", self.server.teacher, {"feedback": True})
        self.assertEqual([bool(self.server.get("submissions", each)["final_feedback"])
                          for each in (ada, bo, cy)], [False, False, True])
        self.server.submit(ada, RAISES)

    def test_it_is_one_entry_of_the_class_for_a_criterion_of_rank(self):
        ada, _, cy, di = self.start(config(2099) + RANK, ROSTER)
        self.server.submit(ada, SIEVE)
        for token, wasted in (cy, 2), (di, 3):
            guess = f"'123' if len(p.history()) < {wasted} else p.candidates()[0]"
            self.server.submit(token, f"def guess(p):\n    return {guess}\n")
        self.assertEqual([row["rank"] for row in self.server.grade().values()],
                         ["60", "60", "40", "20"])

    def test_a_member_who_leaves_the_class_is_no_second_entry_for_the_rank(self):
        ada, _, cy, _ = self.start(config(2099) + RANK, ROSTER)
        for token in ada, cy:
            self.server.submit(token, SIEVE)
        before = self.scores()
        self.server.change_roster(ROSTER.replace("Bo Yarrow,red\n", ""))
        self.assertEqual(self.scores(), before)

    def test_the_groups_are_fixed_by_a_release_too(self):
        self.server.submit(self.start(assignment_config("Lab", "groups = true"), ROSTER)[0], SIEVE)
        before = self.scores()
        self.server.call("PUT", "release", self.server.teacher, {"feedback": True})
        proposal = self.server.change_roster(ROSTER.replace("Yarrow,red", "Yarrow,Blue")
                                             .replace("Alone,", "Alone,Red"))
        self.assertIn("its feedback is released", proposal["warnings"][0])
        self.assertEqual(self.scores(), before)

    def test_without_the_key_everyone_works_alone(self):
        ada, bo, _, _ = self.start(roster=ROSTER)
        self.server.submit(ada, SIEVE)
        self.assertEqual(self.runs(bo), ([], None))


if __name__ == "__main__":
    unittest.main()
