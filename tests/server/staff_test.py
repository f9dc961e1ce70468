"""Assistants, their decisions, and a roster that changes while the class runs."""

import unittest

from served_class import RAISES, SIEVE, ServerTest

ROSTER = """Student,Email,Role,Section
Ada Quill,ada@example.org,,"Mon, 10:00"
Bo Yarrow,bo@example.org,student,"Tue, 10:00"
Cy Other,cy@example.org,,Wed
Al Helper,al@example.org,Assistant,"mon, 10:00; Wed"
"""


class Decisions(ServerTest):
    def setUp(self):
        super().setUp()
        self.ada, self.bo, self.cy, self.al = self.start(roster=ROSTER)

    def adjust(self, **body):
        return self.server.request("PUT", "/api/students/1/adjustment", self.al, body)

    def feedback(self, token):
        return self.server.get("submissions", token)["final_feedback"]

    def grade_and_release(self):
        self.server.grade()
        self.server.call("PUT", "release", self.server.teacher, {"feedback": True})

    def test_an_assistant_has_the_students_of_their_sections(self):
        overview = self.server.get("class", self.al)
        self.assertEqual([each["name"] for each in overview["students"]], ["Ada Quill", "Cy Other"])
        self.assertEqual(overview["counts"]["nothing"], 2)

    def test_an_appeal_after_the_release_disturbs_nobody_else_and_is_recorded(self):
        for token, code in (self.ada, SIEVE), (self.ada, RAISES), (self.bo, SIEVE):
            self.server.submit(token, code)
        self.grade_and_release()
        others = self.feedback(self.bo)

        def after(reply):
            self.assertEqual(reply.status, 200, reply.body)
            self.assertEqual([self.feedback(self.ada), self.feedback(self.bo)], ["", others])
            self.grade_and_release()
            self.assertEqual(self.feedback(self.bo), others)
            return self.feedback(self.ada)

        self.assertIn("Score: 100 of", after(
            self.server.request("PUT", "/api/students/1/choice", self.al, {"id": 1})))
        self.assertIn("Score: 0 of", after(
            self.server.upload("students/1/correction", self.al, {"fix.py": RAISES + "# 2\n"})))
        self.assertEqual([row["number"] for row in self.server.get("class", self.al)["students"]
                          if row["is_corrected"]], [1])
        self.assertRegex(after(self.adjust(score=40, add=2.5, comment="=Good\nappeal")),
                         r"(?s)Score: 42.5 of.*appeal")
        self.server.start()
        history = self.server.get("students/1", self.server.teacher)["history"]
        self.assertEqual([(each["by"], each["text"]) for each in history], [
            ("Al Helper", text) for text in (
                "Chose run 1", "Gave corrected files", "Set the score to 40",
                "Set the added points to 2.5", "Commented: =Good\nappeal")])
        self.assertEqual([row["by"] for row in self.server.table("decisions.csv")][:2],
                         ["the teacher", "Al Helper"])
        self.assertEqual([(row["score"], row["add"], row["comment"])
                          for row in self.server.table("adjustments.csv", self.al)],
                         [("40", "2.5", "'=Good"), ("", "", "appeal")])

    def test_the_downloaded_adjustments_can_be_used_again_and_change_nothing(self):
        self.adjust(comment="Late\n\n- did nothing")
        self.server.write("out/adjustments.csv", self.server.download("adjustments.csv").decode())
        self.assertEqual(self.server.get("students/1", self.al)["adjustment"]["comment"],
                         "Late\n\n- did nothing")

    def test_a_wrong_adjustment_changes_nothing(self):
        for body in {"score": -1}, {"add": "5"}, {"points": 1}, {"add": 1, "comment": "x" * 10_001}:
            self.assertIn(self.adjust(**body).status, (400, 422))
        self.assertEqual(self.server.get("students/1", self.al)["history"], [])

    def test_the_later_of_the_page_and_the_file_counts(self):
        def score_after(rows):
            self.server.write("out/adjustments.csv", "student,score\n" + rows)
            return self.server.get("students/1", self.al)["adjustment"]["score"]

        self.assertEqual(score_after("Ada Quill,10\n"), 10)
        self.adjust(score=20)
        self.assertEqual(score_after("Ada Quill,10\nBo Yarrow,1\n"), 20)
        self.assertEqual(score_after(""), 20)
        self.assertEqual(score_after("Ada Quill,30\n"), 30)
        self.assertIsNone(score_after(""))


class Roster(ServerTest):
    def role(self, token):
        reply = self.server.request("GET", "/api/session", token)
        return reply.json.get("role")

    def propose(self, text):
        return self.server.upload("roster", self.server.teacher, {"new.csv": text})

    def confirm(self, proposal):
        return self.server.request("PUT", "/api/roster", self.server.teacher,
                                   {"id": proposal["id"]})

    def test_the_links_have_a_row_for_each_person_and_repeat_the_rosters_columns(self):
        self.start(roster=ROSTER)
        row = self.server.links()["Al Helper"]
        self.assertEqual(list(row), ["student", "token", "link", "Email", "Role", "Section"])
        self.assertEqual(row["Email"], "al@example.org")
        self.assertTrue(row["link"].endswith("#token=" + row["token"]))

    def test_an_upload_takes_effect_once_it_is_confirmed_and_outlasts_a_restart(self):
        ada, bo, cy, _ = self.start(roster=ROSTER)
        new = ROSTER.replace(",student,", ",teacher,").replace("Cy Other,cy", "Dee Late,dee")
        stale = self.propose(ROSTER + "Ed,,teacher,\n").json["proposal"]
        proposal = self.propose(new).json["proposal"]
        self.assertEqual(proposal["changes"], [
            "Bo Yarrow becomes a teacher.",
            "Cy Other leaves the class, and their link is switched off.",
            "Dee Late is new, as a student.", "Dee Late is in the section Wed."])
        self.assertEqual(proposal["grants"], ["Bo Yarrow will be a teacher."])
        self.assert_refused(self.confirm(stale), 409, "has changed")
        self.assertEqual([self.role(bo), self.role(cy)], ["student", "student"])
        self.assertEqual(self.confirm(proposal).status, 200)
        dee = self.server.links()["Dee Late"]["token"]
        for _ in range(2):
            self.assertEqual([self.role(each) for each in (ada, bo, cy, dee)],
                             ["student", "teacher", None, "student"])
            self.server.start()

    def test_a_broken_upload_leaves_the_class_as_it_was(self):
        tokens = self.start(roster=ROSTER)
        for text, cause in [(ROSTER + "Ed,,boss,\n", 'line 6 of the roster: the role "boss"'),
                            ("name\nAda\n", "the roster is not a Canvas gradebook"),
                            (ROSTER.encode("utf-16"), "UTF-16")]:
            self.assert_refused(self.propose(text), 422, cause)
        self.assertIsNone(self.server.get("roster", self.server.teacher)["proposal"])
        self.assertEqual(self.server.tokens(), tokens)

    def test_an_edit_of_the_file_gives_a_link_no_new_role_before_it_is_confirmed(self):
        bo = self.start(roster=ROSTER)[1]
        self.server.write("roster.csv", ROSTER.replace(",student,", ",teacher,"))
        for _ in range(3):
            self.assertTrue(self.server.get("class", self.server.teacher)["has_proposed_roster"])
            self.assertEqual(self.role(bo), "student")
            self.server.start()
        self.confirm(self.server.get("roster", self.server.teacher)["proposal"])
        self.assertEqual(self.role(bo), "teacher")
        self.assertFalse(self.server.get("class", self.server.teacher)["has_proposed_roster"])

    def test_an_assistant_keeps_to_their_sections_until_a_new_role_is_confirmed(self):
        al = self.start(roster=ROSTER)[3]
        self.server.start(roster=ROSTER.replace('Assistant,"mon, 10:00; Wed"', "teacher,"))
        self.assert_refused(self.server.request("GET", "/api/students/2", al), 404)
        self.confirm(self.server.get("roster", self.server.teacher)["proposal"])
        self.assertEqual(self.server.get("students/2", al)["name"], "Bo Yarrow")

    def test_a_restart_neither_brings_staff_back_nor_widens_their_sections(self):
        al = self.start(roster=ROSTER)[3]
        self.server.start(roster=ROSTER.replace('"mon, 10:00; Wed"', ""))
        self.assert_refused(self.server.request("GET", "/api/students/2", al), 404)
        self.assertEqual(self.server.get("roster", self.server.teacher)["proposal"]["grants"],
                         ["Al Helper will see more students."])
        self.server.change_roster(ROSTER[:ROSTER.index("Al Helper")])
        self.server.start(roster=ROSTER + "Dee Late,,,\n")
        self.assertIsNone(self.role(al))
        self.confirm(self.server.get("roster", self.server.teacher)["proposal"])
        self.assertEqual(self.role(al), "assistant")


if __name__ == "__main__":
    unittest.main()
