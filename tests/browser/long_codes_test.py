"""A game that is too large to list, in the report and on the class server's pages."""

import unittest

import class_test
from browser import Browser
from report_page import GUESSES, ReportPage, entry
from selenium.webdriver.common.keys import Keys
from served_class import ServerTest

RULES = "[rules]\nlength = 20\ndigits = 'a-y'\nrepeats = true\n"
SECRETS = ["abcdefghijklmnopqrst", "mwkdrmaqwxhbmtocwiel", "yyxxwwvvuuttssrrqqpp"]
SAMPLER = "def guess(position):\n    return position.sample(1)[0]\n"


class LongReport(ReportPage):
    def test_replays_of_twenty_symbols_add_up_and_fit_a_phone(self) -> None:
        self.use_phone()
        (standing,) = self.open(f"secrets = {SECRETS}\n{RULES}{entry('random-consistent')}")
        guesses = [int(outcome.split()[2]) for outcome in self.outcomes_of(SECRETS)]
        self.assertEqual(sum(guesses), standing["total"])
        self.assertEqual(self.browser.texts(GUESSES)[-1], SECRETS[-1])
        self.browser.click("#entry-0 summary")
        self.assertEqual(self.script("return document.documentElement.scrollWidth"), 360)
        hidden = self.script("""const table = document.querySelector('.game .scroll');
            return table.scrollWidth - table.clientWidth""")
        self.assertEqual(hidden, 0)


class LongClass(ServerTest):
    tearDown = class_test.ClassPages.tearDown
    sign_in = class_test.ClassPages.sign_in
    wait_for_text = class_test.ClassPages.wait_for_text

    def test_a_student_runs_the_starter_and_plays_by_hand(self) -> None:
        self.browser = Browser()
        self.addCleanup(self.browser.driver.quit)
        criterion = "[[criterion]]\nmetric = 'unsolved'\nfull = 0\npoints = 1\n"
        token = self.start(f"secrets = {SECRETS[1:]}\n{RULES}{criterion}")[0]
        for comment in ["# first\n", "# second\n"]:
            self.assertEqual(sum(self.server.play(token, comment + SAMPLER)["histogram"]), 2)
        self.sign_in("Ada Quill")
        self.wait_for_text("#result .game", "One of its longest games")
        self.browser.click("#result .game button:nth-child(3)")
        self.wait_for_text("#result .game", "20B 0C")
        self.browser.click('nav [href="#/play"]')
        self.browser.type("#guess", SECRETS[0] + Keys.ENTER)
        self.wait_for_text("#play-note", SECRETS[0] + " gets ")


if __name__ == "__main__":
    unittest.main()
