"""Word games in the report and on the class server's pages."""

import csv
import json
import unittest
from pathlib import Path

import class_test
from browser import Browser
from report_page import GUESSES, ReportPage, entry
from selenium.webdriver.common.keys import Keys
from served_class import SIEVE, ServerTest

WORDS = "abide candy cecum cynic elder error speed".split()
EQUATIONS = ["1+2=3", 'a"b<c', "!0*1:", "?%3c!", "</scr", "ipt>x", "<!--x", "=1+1&", "*1:ab"]
SCRIPTS = [["שלום", "חלום", "לחום", "מולש"], ["一心一意", "三心二意", "𠮷心一二"], ["ёжик", "ежик", "жижа"]]


class WordReport(ReportPage):
    def open_words(self, words: list[str], rules: str, entries: str, top: str = "") -> list[dict]:
        file = self.scratch / f"words{len(self.played)}.txt"
        file.write_text("\n".join(words), encoding="utf-8")
        standings: list[dict] = self.open(f"{top}\n[rules]\nwords = '{file}'\n{rules}\n{entries}")
        return standings

    def plugin(self, source: str) -> str:
        file: Path = self.scratch / f"plugin{len(self.played)}.py"
        file.write_text(source, encoding="utf-8")
        return str(entry(str(file), "mine"))

    def test_a_wordle_replay_has_tiles_that_need_no_colour(self) -> None:
        self.use_phone()
        opener = "def guess(p):\n    return p.candidates()[0] if p.history() else 'speed'\n"
        self.open_words(WORDS, "answer = 'marks'", self.plugin(opener))
        self.browser.type("#secret", "ABIDE")
        self.assert_shown(".game td", ["1", "speed", "--C-C", "1", "2", "abide", "BBBBB", "✓"])
        self.assertEqual(self.browser.find(GUESSES).accessible_name,
                         "speed, s miss, p miss, e cow, e miss, d cow")
        looks = self.script("""return ['.bull', '.cow', '.miss'].map((mark) => {
            const style = getComputedStyle(document.querySelector(mark));
            return [style.backgroundColor !== 'rgba(0, 0, 0, 0)', style.outlineStyle]; })""")
        self.assertEqual(looks, [[True, "none"], [False, "solid"], [False, "none"]])
        self.assertEqual(self.script("return document.documentElement.scrollWidth"), 360)
        self.browser.type("#secret", "crane")
        self.assert_says("#secret-note.bad", "“crane” is not in the list of possible secrets.")

        self.script("location.hash = 'position=mmcmc'")
        self.browser.driver.refresh()
        self.assert_says("#position", "after speed (--C-C)The secret can still be: abide.")
        self.browser.open(self.page)

    def test_replays_add_up_to_the_engines_total_in_any_script(self) -> None:
        kinds = ["answer = 'marks'\nhard_mode = 'hints'", "answer = 'shared'", "answer = 'bulls'",
                 "cows = 'anywhere'\nhard_mode = 'strict'"]
        for words, rules in zip([EQUATIONS, *SCRIPTS], kinds):
            with self.subTest(rules):
                best, _ = self.open_words(words, rules, entry("entropy") + entry("sieve"))
                guesses = [int(outcome.split()[2]) for outcome in self.outcomes_of(words)]
                self.assertEqual(sum(guesses), best["total"])
                self.assertEqual(self.browser.texts(GUESSES)[-1], words[-1])
                self.assert_says("#comparison", "They need the same number of guesses")

    def test_free_guesses_faults_and_counted_secrets_keep_their_words(self) -> None:
        counts = self.scratch / "counts.csv"
        counts.write_text("1+2=3,4\n</scr,2\nipt>x,1\n")
        source = "def guess(p):\n    return 1 / 0 if p.history() else '<<!%*'\n"
        self.open_words(EQUATIONS, "answer = 'marks'\nfree_guesses = true", self.plugin(source),
                        f"secrets.file = '{counts}'")
        self.assert_says("#tree", "First guess → <<!%* 3 secrets in 7 games")
        self.browser.type("#secret", "</scr")
        self.assert_shown(".game td", ["1", "<<!%*", "B----", "1"])
        self.browser.click("#entry-0 summary")
        self.assert_says(".fault", "<<!%* B---- → error")

    def test_the_results_name_each_list_and_hold_it_once(self) -> None:
        more = self.scratch / "more.txt"
        more.write_text("zzzzz\n")
        self.open_words(WORDS, f"more_guesses = '{more}'", entry("sieve", "a") + entry("sieve"))
        rules = json.loads(self.page.with_name("results.json").read_text())["settings"]["rules"]
        row = next(csv.DictReader(self.page.with_name("standings.csv").read_text().splitlines()))
        for name, size in [("words", 7), ("guesses", 8)]:
            fingerprint = rules[name]["fingerprint"]
            self.assert_says("#run", f"{size} words, with the fingerprint {fingerprint}")
            self.assertEqual([row[f"{name}_size"], row[f"{name}_fingerprint"]],
                             [str(size), fingerprint])
        self.assertEqual(self.page.read_text().count("\\n".join(WORDS)), 1)
        self.assertNotIn("zzzzz", self.page.read_text())


WORDLE = """
[rules]
words = "secrets.txt"
more_guesses = "more.txt"
answer = "marks"
hard_mode = "hints"

[[criterion]]
name = "Solves"
metric = "unsolved"
full = 0
points = 30

[[criterion]]
name = "Unseen"
hidden = true
rules = { words = "hidden.txt" }
metric = "unsolved"
full = 0
points = 70
"""


class WordClass(ServerTest):
    tearDown = class_test.ClassPages.tearDown
    sign_in = class_test.ClassPages.sign_in
    wait_for_text = class_test.ClassPages.wait_for_text

    def start_wordle(self, secrets: str) -> str:
        """Returns Ada's token."""
        self.browser = Browser()
        self.addCleanup(self.browser.driver.quit)
        self.server.write("secrets.txt", secrets)
        self.server.write("more.txt", "cecum\ncandy\n")
        self.server.write("hidden.txt", "quoth\nvixen\n")
        return str(self.start(WORDLE)[0])

    def test_a_person_plays_wordle_by_hand_and_learns_why_a_guess_is_illegal(self) -> None:
        self.start_wordle("cynic\n")
        self.sign_in("Ada Quill")
        self.browser.click('nav [href="#/play"]')
        self.wait_for_text("#play-rules", "Each letter of a guess gets a mark.")
        for guess, note in [("dance", "“dance” is not in the list of words."),
                            ("CECUM", "cecum gets bull, miss, cow, miss, miss."),
                            ("candy", "in hard mode, it must contain “c” 2 times.")]:
            self.browser.type("#guess", guess + Keys.ENTER)
            self.wait_for_text("#play-note", note)
        self.assertEqual(self.browser.texts("#hand-game :is(.bull, .cow)"), ["c", "c"])
        self.browser.type("#guess", "cynic" + Keys.ENTER)
        self.wait_for_text("#play-note", "You found it in 2 guesses.")

    def test_a_student_steps_through_a_game_and_gets_no_hidden_word(self) -> None:
        ada = self.start_wordle("abide\nelder\nspeed\n")
        result = self.server.play(ada, SIEVE)
        self.assertNotIn("abide\\nelder", json.dumps(result))
        self.sign_in("Ada Quill")
        self.wait_for_text("#result .game", "One of its longest games")
        self.browser.click("#result .game button:nth-child(2)")
        self.assertEqual(self.browser.texts("#result .game td"), ["1", "abide", "---CC", "2"])

        self.server.run_grading()
        routes = ["assignment", "leaderboard", "submissions", f"submissions/{result['id']}"]
        replies = json.dumps([self.server.get(route, ada) for route in routes])
        self.assertIn("cecum", replies)
        self.assertNotRegex(replies, "quoth|vixen")


if __name__ == "__main__":
    unittest.main()
