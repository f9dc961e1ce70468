"""A whole term and an open contest, run from the browser alone."""

import csv
import time
import unittest

from class_pages import PagesTest
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from served_class import LAST_FIRST, RAISES, SIEVE, SMALL_GAME, assignment_config, wait_for

ROSTER = """Student,ID,Section,Role,Group,Week 3 (3),Week 6 (6),Week 9 (9)
    Points Possible,,,,,100,100,100
Ada Quill,1,A,,pair,,,
Bo Yarrow,2,A,,pair,,,
Cy Other,3,B,,,,,
Al Helper,4,A,assistant,,,,
"""


class Term(PagesTest):
    def go_to(self, assignment, page):
        self.wait_for_text("#assignment", assignment)
        Select(self.browser.find("#assignment")).select_by_visible_text(assignment)
        self.wait_for_text("#title", assignment)
        self.browser.click(f'nav [href="#/{page}"]')

    def run_code(self, code, result):
        Select(self.browser.find("#language")).select_by_value("python")
        self.editor(f"setValue({code!r})")
        self.browser.click("#run")
        self.wait_for_text("#result .figures", result)

    def grade(self, assignment):
        self.go_to(assignment, "grades")
        self.wait_for_text("#grading-state", "the")
        self.browser.click("#grade")
        self.wait_for_text("#grading-state", "nothing has changed since")

    def release(self, selector="#release-feedback"):
        self.browser.click(selector)
        self.accept()
        self.wait_for_text("#release-note", "This is saved")

    def test_three_assignments_with_an_assistant_a_pair_an_appeal_and_a_late_enrolment(self):
        opens = time.time() + 12
        self.server.write_course(
            week3=assignment_config("Week 3"),
            week6=assignment_config("Week 6", "groups = true"),
            week9=assignment_config("Week 9", time.strftime("opens = %FT%TZ", time.gmtime(opens))))
        self.server.start(roster=ROSTER)
        process = self.server.process

        self.sign_in("Ada Quill")
        self.wait_for_text("#title", "Week")
        menu = self.browser.find("#assignment").text
        self.assertTrue("Week 9" not in menu or time.time() >= opens - 1)
        self.go_to("Week 3", "code")
        self.run_code(RAISES, "0 of 30")
        self.go_to("Week 6", "code")
        self.wait_for_text("#due", "You work in the group pair (Ada Quill; Bo Yarrow)")
        self.run_code(LAST_FIRST, "30 of 30")
        self.sign_in("Bo Yarrow")
        self.go_to("Week 6", "code")
        self.wait_for_text("#history", "from Ada Quill")
        self.wait_for_text(".CodeMirror", "candidates()[-1]")

        self.sign_in()
        self.grade("Week 3")
        self.release()
        self.hear_adas_appeal()
        self.sign_in()
        self.grade("Week 3")
        self.release("#release-again")
        self.sign_in("Ada Quill")
        self.go_to("Week 3", "code")
        self.wait_for_text("#final-feedback", "Score: 90 of 100")
        self.wait_for_text("#final-feedback", "One typing mistake")

        link = self.enrol_dee()
        time.sleep(max(0, opens - time.time()))
        self.browser.driver.get("about:blank")
        self.browser.driver.get(link)
        self.go_to("Week 9", "code")
        self.run_code(SIEVE, "30 of 30")

        self.sign_in()
        self.grade("Week 6")
        self.grade("Week 9")
        self.assertEqual(self.download("#download-gradebook", "gradebook.csv").splitlines()[2:], [
            "Ada Quill,1,A,,pair,90.00,100.00,", "Bo Yarrow,2,A,,pair,,100.00,",
            "Cy Other,3,B,,,,,", "Al Helper,4,A,assistant,,,,", "Dee Late,5,B,,,,,100.00"])
        self.assertIs(self.server.process, process)

    def hear_adas_appeal(self):
        self.sign_in("Al Helper")
        self.go_to("Week 3", "class")
        self.wait_for_text("#class-table", "Ada Quill")
        self.assertEqual(self.browser.texts("#class-table a"), ["Ada Quill", "Bo Yarrow"])
        self.assertNotIn("Grades", self.browser.texts("nav a"))
        self.click_text("#class-table a", "Ada Quill")
        self.wait_for_text("#student-result .source", "no idea")
        self.pick_file("#correction-files", "fixed.py", SIEVE)
        self.wait_for_text("#student-correction", "fixed.py")
        self.browser.type("#adjust-comment", "One typing mistake")
        self.browser.type("#adjust-add", "-10" + Keys.ENTER)
        self.wait_for_text("#student-decisions tr", "Al HelperSet the added points to -10")

    def enrol_dee(self):
        """Returns her link."""
        self.sign_in()
        self.go_to("Week 3", "roster")
        self.pick_file("#roster-file", "new.csv", ROSTER + "Dee Late,5,B,,,,,\n")
        self.wait_for_text("#proposal", "Dee Late is new, as a student.")
        self.browser.click("#confirm-roster")
        self.wait_for_text("#roster-facts", "4 students")
        links = self.download('#roster [href*="links.csv"]', "links.csv")
        return list(csv.DictReader(links.splitlines()))[-1]["link"]


class OpenContest(PagesTest):
    def projected(self):
        return self.browser.texts("#standings tbody tr:not(.reference) bdi")

    def test_a_player_joins_and_the_projector_shows_the_code_and_every_row(self):
        self.server.served = ["a.toml", "--join", "50"]
        self.server.start(SMALL_GAME)
        self.browser.driver.get((self.server.out / "join-link.txt").read_text().strip())
        self.wait_for_text("#join", "Your name")
        self.browser.type("#join-name", "<i>Zed</i>" + Keys.ENTER)
        self.wait_for_text("#own-link", "#token=")
        self.browser.click("#start-playing")
        self.wait_for_text("#who", "You are <i>Zed</i>")
        names = {f"Player {number}" for number in range(35)}
        for name in names:
            player = self.server.call("POST", "join", self.server.join_token(), {"name": name})
            self.server.play(player["token"], SIEVE)

        self.sign_in()
        self.click_text("#class-table a", "Zed")
        self.wait_for_text("#player-form", "Rename")
        self.browser.type("#player-name", "Zed" + Keys.ENTER)
        self.wait_for_text("#student-decisions", "Renamed <i>Zed</i> to Zed")
        self.browser.click('nav [href="#/leaderboard"]')
        self.wait_for_text("#show-join-row", "Show the join link")
        self.browser.click("#show-join")
        self.browser.click("#projector")
        self.wait_for_text("#join-code", "Scan this")
        self.wait_for_text("#projector-page", "Rows 1 to")
        seen = set()

        def has_shown_everyone():
            seen.update(self.projected())
            self.press(Keys.ARROW_RIGHT)
            return seen == names

        wait_for(has_shown_everyone, seconds=60)

        self.browser.click("#projector")
        self.browser.click('nav [href="#/grades"]')
        self.wait_for_text("#grading-state", "no grades yet")
        self.browser.click("#release-public")
        self.accept()
        self.wait_for_text("#public-address", "?public")
        self.browser.click("#public-address a")
        wait_for(lambda: set(self.projected()) == names, seconds=60)
        self.assertEqual(self.browser.texts("#show-join-row, #join-code, nav"), [])


if __name__ == "__main__":
    unittest.main()
