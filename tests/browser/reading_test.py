"""Reviews and comparisons in report.html, its address, and reading it in every way."""

import unittest

from report_page import GUESSES, NAMES, NAUGHTY, TINY, ReportPage, entry
from selenium.webdriver.common.keys import Keys

FIELD = ["optimal", "entropy", "expected-size", "most-parts", "minimax", "sieve", "substitution"]


class ReadingTest(ReportPage):
    def tearDown(self):
        self.assertEqual(self.browser.console(), [])

    def open_field(self):
        self.open("".join(entry(name) for name in FIELD), "--review")

    def open_rounds(self):
        self.open("rounds = 3\nrules.length = 3" + entry("random-consistent") + entry("sieve"))

    def test_the_tree_leads_to_the_largest_loss_and_a_replay_shows_the_better_guess(self):
        self.open(TINY + entry(NAUGHTY, "again", where="1", guess="00"), "--review")
        self.assert_says("#losses", "it loses 3 guesses at 2 positions")
        self.browser.click("#losses button")
        self.assert_shown("#tree [aria-current] .bad", ["loses 2; best is 01"])
        self.assert_says("#position", "The secret can still be: 01, 10.")
        self.assert_shown("#position tbody th", ["Its guess 00", "Best guess 01"])
        self.browser.type("#secret", "10")
        self.assert_shown(".game .better",
                          ["01 is better on average. It saves 2 guesses in 2 games."])

    def test_trees_losses_and_comparisons_use_the_counts_of_a_file(self):
        people = self.scratch / "people.csv"
        people.write_text("1,2\n2,3\n3,5\n")
        self.open(f"secrets.file = '{people}'\nrules = {{length = 1, digits = '1-4'}}"
                  + entry("sieve") + entry(NAUGHTY, "high", where="1", guess="3"), "--review")
        self.select("#tree-entry", "sieve")
        self.assert_says("#tree > details > summary", "3 secrets in 10 games")
        self.assert_says("#losses", "it loses 6 guesses at 2 positions")
        self.browser.click("#losses button")
        self.assert_says("#position", "The secret can still be: 3×5, 2×3, 1×2.")
        self.assert_says("#position", "It loses 4 guesses here, in 10 games.")
        self.assert_shown("#position tbody td", ["8", "2", "5", "5"])
        self.assert_says("#comparison li", "In 8 games")
        self.assert_says("#comparison li", "takes 19 guesses")
        self.assert_shown("#comparison .card .button", ["3×5: 2 to 3", "2×3: 2 to 3"])
        self.choose_only("sieve")
        self.browser.type("#secret", "2")
        self.assert_says(".game .better", "It saves 2 guesses in 8 games.")

    def test_with_a_sample_each_loss_says_what_it_counts(self):
        self.open("secrets = 3\n" + TINY + entry(NAUGHTY, "again", where="1", guess="00"),
                  "--review")
        self.assert_says("#losses", "a game for each candidate")
        self.assert_says(".game", "a game for each candidate")

    def test_a_guess_that_was_not_reviewed_does_not_look_perfect(self):
        self.open("rounds = 2\nrules = {length = 5, digits = '1-7', repeats = true}"
                  + entry("random-consistent"), "--review")
        self.assert_says("#tree > details > summary", "loss unknown")
        self.assert_says(".game .better", "too large to review")
        self.select("#round", "2")
        self.assert_says(".game", "Only round 1 is reviewed.")

    def test_the_marks_of_a_classic_tree_add_up_to_its_distance_from_the_optimum(self):
        self.open_field()
        self.assert_shown("#losses", ["The review found no mistake."])
        self.select("#tree-entry", "entropy")
        self.assert_says("#tree > details > summary", "150 lost below")

    def test_a_comparison_shows_where_trees_part_and_replays_a_won_secret(self):
        self.open("rules = {length = 1, digits = '1-3'}" + entry("sieve")
                  + entry(NAUGHTY, "high", where="1", guess="3"))
        self.assert_says("#comparison li", "after 1 (0B 0C), sieve guesses 2")
        self.assert_shown("#comparison .card .button", ["2: 2 to 3", "3: 2 to 3"])
        self.browser.click("#comparison .card .button")
        self.assert_shown(".game p", ["Solved in 2 guesses", "Solved in 3 guesses"])

    def test_the_address_holds_the_view_through_a_link_and_the_back_button(self):
        def view():
            return (self.browser.texts(f"#replay .chip, {GUESSES}, #duel, #position"),
                    [self.selected(menu) for menu in ("#round", "#tree-entry", "#duel-own")])

        self.open_rounds()
        start = view()
        self.choose_only("random-consistent")
        self.browser.type("#secret", "987")
        self.select("#round", "2")
        self.select("#tree-entry", "sieve")
        self.browser.click("#tree details details summary")
        self.select("#duel-own", self.selected("#duel-other"))
        chosen, driver = view(), self.browser.driver
        self.assertNotEqual(chosen, start)
        link = driver.current_url
        driver.get("about:blank")
        driver.back()
        self.assertEqual(view(), chosen)
        driver.get("about:blank")
        driver.get(link)
        self.assertEqual(view(), chosen)
        self.assertEqual(self.script("return document.activeElement.id"), "duels")

    def test_each_round_replays_its_own_games(self):
        standings = self.open("rounds = 3\nrules.length = 1" + entry("random-consistent"))
        total = 0
        for number in "123":
            self.select("#round", number)
            total += sum(int(text.split()[2]) for text in self.outcomes_of(list("0123456789")))
        self.assertEqual(total, standings[0]["total"])
        self.open_rounds()
        self.choose_only("random-consistent")
        games = set()
        for number in "123":
            self.select("#round", number)
            games.add(tuple(self.browser.texts(GUESSES)))
        self.assertEqual(len(games), 3)

    def test_the_five_best_entries_stand_apart_in_the_scatter_chart(self):
        self.open_field()
        heights = self.script("return Chart.getChart('cost').getDatasetMeta(0).data.map(p => p.y)")
        for better, worse in zip(heights[:4], heights[1:5]):
            self.assertGreater(better - worse, 14)

    def test_the_headline_doubts_a_lead_that_may_be_chance(self):
        self.open("secrets = 30" + entry("entropy") + entry("expected-size"))
        self.assertRegex(self.browser.texts("#headline")[0], r"isn't significant \(p = 0\.\d\d\)")
        self.open_classic()
        self.assert_shown("#headline", ["entropy ranks first, with 5.2429 guesses on average."])

    def test_game_theory_calls_an_average_an_average(self):
        self.open_rounds()
        self.assertRegex(self.browser.texts("#theory li")[0], "at least [0-9.]+ on average")
        self.assertRegex(" ".join(self.browser.texts("#theory li")),
                         "guesses on average from every")

    def test_the_cpu_column_is_for_one_match(self):
        standings = self.open("rounds = 5" + entry("random-consistent"))
        shown = self.browser.find("#leaderboard td:last-child").get_attribute("data-key")
        self.assertAlmostEqual(float(shown), standings[0]["cpu_seconds"] / 5, places=4)

    def test_the_bar_of_unsolved_games_has_a_label(self):
        self.open(entry(NAUGHTY, "shaky", does="throw"))
        ticks = self.script(
            "return Chart.getChart('distribution').scales.x.ticks.map(t => t.label)")
        self.assertEqual(ticks[-1].lower(), "unsolved")

    def test_a_description_can_be_read_whole_and_a_traceback_keeps_its_lines(self):
        description = "A long description. " * 9 + "The end."
        source = self.scratch / "wordy.py"
        source.write_text(f'"""{description}"""\ndef guess(p):\n    return 1 / 0\n')
        self.open(TINY + entry(str(source), "wordy"))
        self.browser.click("#leaderboard small a")
        self.assert_says("#entry-0 dd", description)
        message = self.browser.find(".fault .message").text
        self.assertIn("ZeroDivisionError", message)
        self.assertIn("\n", message)
        self.assertNotIn("\\n", message)

    def test_a_search_finds_an_entry_that_has_no_rank(self):
        self.open("rules.length = 3" + entry("sieve") + entry("substitution")
                  + entry("two-stage-sieve"))
        self.browser.type("#search", "subst")
        self.assert_shown(f"{NAMES}, p.unranked a", ["substitution"])
        self.assert_shown("#found", ["Showing 1 of 3 entries."])

    def test_arrow_keys_pass_over_entries_and_enter_adds_one(self):
        self.open_classic()
        self.choose_only("entropy")
        menu = self.browser.find("#replay .picker select")
        menu.send_keys(Keys.DOWN, Keys.DOWN)
        self.assert_shown("#replay .chip", ["entropy"])
        menu.send_keys(Keys.ENTER)
        self.assert_shown("#replay .chip", ["entropy", "sieve"])
        self.assertEqual(self.browser.driver.switch_to.active_element, menu)

    def test_a_large_heat_map_has_names_and_numbers_in_parts(self):
        self.open("rules.length = 2" + "".join(entry("sieve", f"s{n}") for n in range(60)))
        self.assertEqual(len(self.browser.texts("#heat-map tbody th")), 50)
        self.select("#heat-rows", "51 to 60")
        self.assert_shown("#heat-map tbody tr:last-child :is(th, td:first-of-type)",
                          ["60 s59", "0.500"])

    def test_on_a_phone_the_names_stay_beside_the_last_figures(self):
        self.use_phone()
        self.open_field()
        for table in ".board", "#heat-map":
            left, scrolled = self.script(
                """const box = document.querySelector(arguments[0]);
                box.scrollLeft = 10000;
                return [box.querySelector('tbody th').getBoundingClientRect().left, box.scrollLeft];
                """, table)
            self.assertGreater(scrolled, 0)
            self.assertTrue(0 <= left < 60, left)

    def test_printing_opens_the_entries_and_cuts_off_no_table(self):
        self.open("rules.length = 2" + "".join(entry("sieve", f"s{n}") for n in range(60)))
        self.browser.type("#search", "s7")
        driver = self.browser.driver
        paper = {"width": 700, "height": 1000, "deviceScaleFactor": 1, "mobile": False}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", paper)
        self.addCleanup(driver.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
        self.addCleanup(driver.execute_cdp_cmd, "Emulation.setEmulatedMedia", {"media": ""})
        self.script("dispatchEvent(new Event('beforeprint'))")
        self.assertEqual(len(self.browser.texts(NAMES)), 60)
        self.assertEqual(len(self.browser.texts("#entries .facts")), 60)
        cut_off = self.script(
            """return [...document.querySelectorAll('.scroll')].filter((box) =>
              box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1
            ).map((box) => box.id || box.className)""")
        self.assertEqual(cut_off, [])


if __name__ == "__main__":
    unittest.main()
