"""The class server's pages, as a student and a teacher use them."""

import unittest

from class_pages import PagesTest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from served_class import ENDLESS, LAST_FIRST, RAISES, RUBRIC, SIEVE, SMALL_GAME, wait_for

GRADEBOOK = 'Student,ID,Section,Lab (7)\n  Points Possible,,,100\nAda Quill,11,A,\nBo,12,A,\n'
DEADLINE = "assignment.deadline = 2020-03-01T12:00:00Z\nassignment.late_penalty = 1\n"
MARKUP = "<img src=x onerror=alert(1)>"
THROWS = """#include <bullpen/strategy.hpp>
#include <vector>
bullpen::Code guess(const bullpen::Position& position) {
    return position.candidates()[std::vector<int>().at(position.history().size())];
}
BULLPEN_STRATEGY(guess)
"""


class ClassPages(PagesTest):
    def test_a_student_gets_through_a_compile_error_to_the_leaderboard(self):
        self.start(SMALL_GAME + RUBRIC + '[[strategy]]\nuse = "sieve"\n')
        self.sign_in("Ada Quill")
        self.assertNotIn("token", self.browser.driver.current_url)
        self.assertIn("BULLPEN_STRATEGY", self.editor("getValue()"))
        self.browser.click(".CodeMirror")
        self.editor("setCursor(2, 0)")
        self.press("oops;", Keys.ENTER)
        self.browser.driver.refresh()
        self.wait_for_text(".CodeMirror", "oops;")

        self.editor("setCursor(0, 0)")
        self.browser.click("#run")
        self.wait_for_text("#result .problem", "mine.cpp:3")
        self.browser.click("#result .problem button")
        self.assertEqual(self.editor("getCursor().line"), 2)
        self.press(*[Keys.DELETE] * len("oops;"))
        keys = ActionChains(self.browser.driver)
        keys.key_down(Keys.CONTROL).send_keys(Keys.ENTER).key_up(Keys.CONTROL).perform()
        self.wait_for_text("#result .figures", "30 of 30")
        chart = "return Chart.getChart(document.querySelector('canvas')).data.datasets[0].data"
        self.assertAlmostEqual(sum(self.browser.driver.execute_script(chart)), 100)

        self.browser.click('nav [href="#/leaderboard"]')
        self.wait_for_text("#own-rank", "You are number 1 of 1.")
        self.wait_for_text("#standings [aria-current]", "3.0833")
        self.wait_for_text("#standings .reference", "sieve")
        self.server.play(self.server.tokens()[1], SIEVE)
        self.wait_for_text("#own-rank", "You are number 1 of 2.")

    def test_a_student_sees_where_their_guesses_are_lost(self):
        token = self.start()[0]
        twice = "def guess(p):\n    return '123' if len(p.history()) < 2 else p.candidates()[0]\n"
        mistakes = self.server.play(token, twice)["mistakes"]
        self.assertEqual([each["loss"] for each in mistakes], [9, 6, 3])
        self.sign_in("Ada Quill")
        self.wait_for_text("#result .mistakes", "9 guesses in 9 games, after 123 (0B 2C)")
        guess, parts = mistakes[0]["guess"], len(mistakes[0]["guess_parts"])
        self.wait_for_text("#result .parts", f"Its guess {guess} leaves {parts} part")

    def test_a_student_whose_play_does_not_repeat_is_shown_the_causes(self):
        code = ("n = 0\ndef guess(p):\n    global n\n    n += 1\n"
                "    return p.candidates()[-1 if n == 1 else 0]\n")
        self.server.play(self.start()[0], code)
        self.sign_in("Ada Quill")
        self.wait_for_text("#result .advice", "It keeps state between calls")

    def test_a_student_steps_through_a_failed_game_and_chooses_a_run_by_keyboard(self):
        token = self.start()[0]
        self.server.play(token, SIEVE)
        self.sign_in("Ada Quill")
        self.server.write("late.py", "def guess(p):\n    return 1 / 0 if p.history() else '123'\n")
        self.browser.find("#files").send_keys(str(self.server.folder / "late.py"))
        self.wait_for_text("#which-run .run-heading", "Run 2 of 2 ✓ This run counts.")
        self.wait_for_text("#which-run", "run 1 has a better result")
        self.wait_for_text("#result .game", "A game that failed")

        self.editor("focus()")
        starter = self.editor("getValue()")
        self.press(Keys.ESCAPE)
        self.tab_to("Next →")
        self.assertEqual(self.editor("getValue()"), starter)
        self.press(Keys.ENTER)
        self.assertEqual(self.browser.texts("#result .digits"), ["123"])
        self.press(Keys.ENTER)
        self.wait_for_text("#result .game pre", "ZeroDivisionError")
        self.browser.click("#result .game pre button")
        self.wait_for_text(".source .marked-line", "1 / 0")
        self.tab_to("Make this count")
        self.press(Keys.ENTER)
        self.wait_for_text("#history", "The run that counts was chosen by hand")
        self.assertEqual(self.server.get("submissions", token)["counted"], 1)

    def test_a_person_plays_by_hand_and_learns_why_a_guess_is_illegal(self):
        self.start('rules = { length = 2, digits = "1-2" }\n')
        self.sign_in("Ada Quill")
        self.browser.click('nav [href="#/play"]')
        mistakes = ("11", "repeats 1"), ("19", "“9” is not one of"), ("1", "has 2 digits")
        for guess, answer in mistakes:
            self.browser.type("#guess", guess + Keys.ENTER)
            self.wait_for_text("#play-note", answer)
        self.browser.type("#guess", "12" + Keys.ENTER)
        if self.browser.texts("#play-note") == ["12 gets 0 bulls and 2 cows."]:
            self.browser.type("#guess", "21" + Keys.ENTER)
        self.wait_for_text("#play-note", "You found it")

    def test_a_teacher_extends_a_deadline_and_downloads_the_gradebook(self):
        ada, bo = self.start(SMALL_GAME + DEADLINE + RUBRIC, GRADEBOOK)
        self.server.play(ada, SIEVE)
        self.server.play(bo, RAISES)
        self.sign_in()
        self.wait_for_text("#class-figures", "2 of 2")
        Select(self.browser.find("#class-filter")).select_by_value("stuck")
        wait_for(lambda: self.browser.texts("#class-table a") == ["Bo"], seconds=60)
        Select(self.browser.find("#class-filter")).select_by_value("all")
        self.wait_for_text("#class-table", "Ada Quill")
        self.tab_to("Ada Quill")
        self.press(Keys.ENTER)
        self.wait_for_text("#student-result .source", "position.candidates()[0]")
        self.wait_for_text("#student-history", "days late")
        field = self.browser.find("#extension")
        self.browser.driver.execute_script("arguments[0].value = '2099-01-01T12:00'", field)
        self.browser.click("#extension-form button")
        self.wait_for_text("#student-deadline", "extended to")
        self.browser.click("#replace-link")
        self.browser.driver.switch_to.alert.accept()
        self.wait_for_text("#link-note", "The link is replaced")
        self.wait_for_text("#student-link", self.server.links()["Ada Quill"]["link"])

        self.browser.click('nav [href="#/grades"]')
        self.browser.click("#grade")
        self.wait_for_text("#grading-state", "nothing has changed since")
        self.assertIn("Ada Quill,11,A,100.00\nBo,12,A,0.00",
                      self.download('[href*="gradebook.csv"]', "gradebook.csv"))

    def test_a_teacher_confirms_new_feedback_and_reopens_the_class(self):
        ada = self.start(SMALL_GAME + DEADLINE + RUBRIC)[0]
        self.server.play(ada, SIEVE)
        self.server.grade()
        self.server.call("PUT", "release", self.server.teacher, {"feedback": True})
        self.start(SMALL_GAME + DEADLINE.replace("2020", "2099") + RUBRIC)
        self.sign_in("Ada Quill")
        self.wait_for_text("#due", "Ask your teacher to reopen")
        self.wait_for_text("#final-feedback", "You have no final feedback now")

        self.sign_in()
        self.wait_for_text("#queue", "The feedback of 1 student is withdrawn")
        self.browser.click('nav [href="#/grades"]')
        self.browser.click("#grade")
        self.wait_for_text("#release-again-note", "changes the feedback of 1 student,")
        self.assertEqual(self.server.get("submissions", ada)["final_feedback"], "")
        self.browser.click("#release-again")
        self.browser.driver.switch_to.alert.accept()
        self.wait_for_text("#release-note", "This is saved")
        self.assertIn("100 of 100", self.server.get("submissions", ada)["final_feedback"])

        self.browser.click("#reopen")
        question = self.browser.driver.switch_to.alert
        self.assertIn("Students have seen the hidden criteria", question.text)
        question.accept()
        wait_for(lambda: not self.server.get("submissions", ada)["is_closed"])

    def test_what_students_write_stays_text_on_the_teachers_pages(self):
        self.server.write("handout.md", f"# Task\n\n{MARKUP} [a](javascript:alert(1))\n")
        token = self.start(roster=f"student\n{MARKUP}\n")[0]
        code = f"print('{MARKUP}')\ndef guess(p):\n    raise ValueError('{MARKUP}')\n"
        self.server.play(token, code, MARKUP + ".py")
        self.server.grade()
        self.sign_in()
        self.wait_for_text("#class-table .note", MARKUP)
        self.browser.click("#class-table a")
        for part in "#student-name", "#student-history", ".problem", ".feedback", ".source":
            self.wait_for_text(part, MARKUP)
        self.browser.click('nav [href="#/handout"]')
        self.wait_for_text("#handout-text p", MARKUP)
        script = "return document.querySelectorAll('img, [href^=javascript]').length"
        self.assertEqual(self.browser.driver.execute_script(script), 0)

    def test_each_failure_says_what_to_do_and_the_draft_stays(self):
        self.start(SMALL_GAME + "assignment.submissions_a_day = 1\n")
        self.sign_in("Ada Quill")
        Select(self.browser.find("#language")).select_by_value("python")
        self.browser.click("#run")
        self.wait_for_text("#result .figures", "3.0833")
        self.editor("replaceRange('# more\\n', {line: 0, ch: 0})")
        self.browser.click("#run")
        self.wait_for_text("#submit-problem", "You can submit again in 24 h 0 min")
        self.editor("setValue('# my draft')")

        self.server.call("POST", "students/1/link", self.server.teacher)
        self.browser.click("#run")
        self.wait_for_text("#signed-out", "ask your teacher for the new one")
        self.browser.driver.get(self.server.links()["Ada Quill"]["link"])
        self.wait_for_text(".CodeMirror", "# my draft")
        self.server.stop()
        self.browser.click('nav [href="#/leaderboard"]')
        self.wait_for_text("#connection", "It keeps trying")

    def test_the_editor_opens_the_latest_run_and_follows_another_tab(self):
        token = self.start()[0]
        self.server.play(token, LAST_FIRST)
        self.sign_in("Ada Quill")
        self.wait_for_text(".CodeMirror", "candidates()[-1]")
        driver = self.browser.driver
        older = driver.current_window_handle
        driver.switch_to.new_window()
        self.sign_in("Ada Quill")
        self.wait_for_text(".CodeMirror", "candidates()[-1]")
        self.editor("setValue('# newer draft')")
        driver.close()
        driver.switch_to.window(older)
        self.wait_for_text(".CodeMirror", "# newer draft")

        self.server.play(token, SIEVE)
        driver.refresh()
        self.wait_for_text("#latest-code", "run 2, which differs from this draft")
        self.assertEqual(self.editor("getValue()"), "# newer draft")

    def test_a_draft_that_was_stored_under_the_title_and_the_alias_opens(self):
        token = self.start(SMALL_GAME)[0]
        self.sign_in("Ada Quill")
        self.wait_for_text(".CodeMirror", "BULLPEN_STRATEGY")
        old = f"bullpen / Lab {self.server.get('session', token)['alias']}"
        driver = self.browser.driver
        driver.execute_script("localStorage.clear(); Object.assign(localStorage, arguments[0])",
                              {f"{old} language": "python", f"{old} python text": "# not yet run"})
        driver.refresh()
        self.wait_for_text(".CodeMirror", "# not yet run")
        self.assertIsNone(driver.execute_script("return localStorage.getItem(arguments[0])",
                                                f"{old} python text"))

    def test_a_double_click_is_one_run_and_a_long_run_can_be_cancelled(self):
        token = self.start("limits = { move_seconds = 99, match_seconds = 99 }\n" + SMALL_GAME)[0]
        self.server.submit(token, ENDLESS)
        self.sign_in("Ada Quill")
        self.wait_for_text("#result", "0% of the games have ended")
        self.wait_for_text(".CodeMirror", "while True")
        self.editor(f"setValue({SIEVE!r})")
        ActionChains(self.browser.driver).double_click(self.browser.find("#run")).perform()
        self.click_text("#result button", "Cancel the earlier run")
        self.wait_for_text("#result .figures", "3.0833")
        self.assertEqual([each["status"] for each in self.server.get("submissions", token)
                          ["submissions"]], ["cancelled", "done"])

    def test_a_fault_is_in_plain_words_and_an_exception_has_its_line(self):
        ada, bo, _ = self.start()
        self.server.play(ada, "def guess(p):\n    return '123'\n")
        self.sign_in("Ada Quill")
        self.wait_for_text("#result .problem", "Too many guesses: not solved")
        self.assertNotIn("out_of_guesses", self.browser.texts("#code")[0])
        self.browser.click('nav [href="#/handout"]')
        self.wait_for_text("#facts", "reads the answers is not accepted")

        self.server.play(bo, THROWS, "mine.cpp")
        self.sign_in("Bo Yarrow")
        self.wait_for_text("#result .problem", "at mine.cpp:4")

    def test_the_staff_find_a_student_by_any_order_of_the_name(self):
        self.start(roster='student,id\n"Quill, Ada",s1\n"Quill, Ada",s2\nBo Yarrow,s3\n')
        self.sign_in()
        self.wait_for_text("#class-table", "Bo Yarrow")
        self.browser.type("#class-search", "ada quill")
        wait_for(lambda: len(self.browser.texts("#class-table a")) == 2, seconds=60)
        self.click_text("#class-table a", "s2")
        self.wait_for_text("#student-facts", "The id is s2.")
        self.browser.driver.execute_script("location.hash = '#/student/99'")
        self.wait_for_text("#student-name", "There is no such student")
        self.assertEqual(self.browser.texts("#student .card"), [])

    def test_a_server_that_is_down_does_not_read_as_being_signed_out(self):
        self.start()
        self.sign_in("Ada Quill")
        command = self.browser.driver.execute_cdp_cmd
        self.addCleanup(command, "Network.setBlockedURLs", {"urls": []})
        command("Network.setBlockedURLs", {"urls": ["*/api/*"]})
        self.browser.driver.refresh()
        self.wait_for_text("#waiting", "The server can’t be reached")
        self.assertEqual(self.browser.texts("#signed-out"), [])


if __name__ == "__main__":
    unittest.main()
