"""The figures of report.html: sweeps, the payoff matrix and trees, and saving them as files."""

import struct
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from report_page import NAUGHTY, ReportPage, entry
from selenium.webdriver.support.wait import WebDriverWait

THREE = "rules = {length = 1, digits = '1-3'}\n"
# It plays like the sieve, but guesses `guess` after `where` turns. The only secret is 3.
SWEPT = THREE + "secrets = ['3']" + entry(NAUGHTY, "<mine>")
GRID = SWEPT + "sweep = {guess = [3, 2], where = [1, 0, 10], text = ['a', 'b']}"


class FiguresTest(ReportPage):
    def tearDown(self):
        self.assertEqual(self.browser.console(), [])

    def rows(self, selector):
        return self.script("""return [...document.querySelector(arguments[0]).rows].map((row) =>
            [...row.cells].map((cell) => cell.textContent.trim()))""", selector + " table")

    def save(self, selector):
        """Clicks the button, and returns the file that the browser saves."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        self.browser.driver.execute_cdp_cmd(
            "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(folder)})
        self.browser.click(selector)
        return WebDriverWait(self.browser.driver, 30, 0.02).until(
            lambda _: next((f for f in folder.glob("*.??g") if f.stat().st_size > 0), None))

    def texts_in(self, file):
        return [text.text for text in ElementTree.parse(file).findall(".//{*}text")]

    def test_one_option_is_a_chart_in_the_order_of_its_numbers(self):
        self.open(SWEPT + "options.guess = 3\nsweep.where = [10, 0, 2, 1]")
        self.assert_says("#sweeps", "The best setting of <mine> is where = 0, with 1.0000 guesses")
        self.assertEqual(self.script("return Chart.getChart('sweep-chart').data.datasets[0].data"),
                         [{"x": x, "y": y} for x, y in [(0, 1), (1, 2), (2, 3), (10, 3)]])
        self.assertEqual(self.save("#save-sweep button").name, "sweep-mine.png")
        self.browser.click("#sweep-tree")
        self.assertEqual(self.selected("#tree-entry"), "<mine>:where=0")

    def test_two_options_are_a_heat_map_and_a_link_keeps_its_axes(self):
        self.open(GRID)
        self.assert_says("#sweep-best", "It ties with 1 other setting.")
        self.assert_says("#sweep-note", "the best setting over text")
        self.assertEqual(self.rows("#sweep-map"), [
            ["where ↓  guess →", "2", "3"],
            ["0", "3.0000", "1.0000 ★"], ["1", "3.0000", "2.0000"], ["10", "3.0000", "3.0000"]])
        self.assertIn("1.0000 ★", self.texts_in(self.save("#save-sweep button")))
        self.select("#sweep-across", "where")
        self.browser.driver.refresh()
        self.assertEqual(self.rows("#sweep-map")[0], ["guess ↓  where →", "0", "1", "10"])
        self.select("#sweep-down", "nothing")
        self.assert_shown("#sweep-map", [])
        self.assert_shown("#sweep-chart", [""])

    def test_a_sweep_shows_the_figure_that_ranks_it(self):
        sweep = SWEPT + "sweep = {guess = [3, 2], where = [0, 1]}"
        for rank_by, title, better, rows in [
            ("worst", "Worst case", "Lower", [["0", "3", "1 ★"], ["1", "3", "2"]]),
            ("duel", "Duel score", "Higher",
             [["0", "0.1667", "1.0000 ★"], ["1", "0.1667", "0.6667"]]),
            ("game_score", "Game score", "Higher",
             [["0", "2.0000", "6.0000 ★"], ["1", "2.0000", "3.0000"]]),
        ]:
            self.open(f"game_score = '6 / guesses'\nrank_by = '{rank_by}'\n{sweep}")
            self.assert_shown("#sweep-map caption", [f"{title} of <mine>"])
            self.assert_shown("#sweep-note", [f"{better} is better."])
            self.assertEqual(self.rows("#sweep-map")[1:], rows)
        self.select("#sweep-down", "nothing")
        self.assertEqual(self.script("return Chart.getChart('sweep-chart').data.datasets[0].data"),
                         [{"x": 2, "y": 2}, {"x": 3, "y": 6}])

    def test_a_small_matrix_is_whole_with_its_saddle_point_and_dominated_choices(self):
        self.open(THREE + entry("sieve") + entry(NAUGHTY, "slow", where="1", guess="1"))
        self.assertEqual(self.rows("#payoffs"), [
            ["Secret", "sieve", "slow", "Row minimum", "Chance", "Dominated by"],
            ["1", "1", "1", "1", "", "3"],
            ["2", "2", "3", "2", "", "3"],
            ["3", "3 ★", "4", "3", "100%", ""],
            ["Column maximum", "3", "4"],
            ["Chance", "100%", ""],
            ["Dominated by", "", "sieve"]])
        self.assert_says("#theory", "the chances of a random pick")
        self.assertIn("Column maximum", self.texts_in(self.save("#save-payoffs button")))

    def test_a_large_matrix_has_the_rows_and_columns_of_the_mixes(self):
        self.open("rules.length = 3" + entry("sieve") + entry("entropy") + entry("minimax"))
        game = self.results()["games"]["codebreaker"]
        [head, *rows, _, _] = self.rows("#payoffs")
        self.assertEqual(head[1:-2], list(game["column"]["mix"]))
        self.assertEqual([row[0] for row in rows], list(game["row"]["mix"]))
        self.assert_says("#theory", "The game has 720 secrets and 3 entries")

    def test_all_of_a_long_mix_can_be_read(self):
        self.open("rules.length = 3" + entry("entropy", "e")
                  + f"sweep.opening = {[f'{n}{(n + 1) % 10}{(n + 3) % 10}' for n in range(10)]}")
        mix = self.results()["games"]["codebreaker"]["row"]["mix"]
        self.assertGreater(len(mix), 6)
        self.browser.click(".mix:last-of-type summary")
        self.assertCountEqual([text.split()[0] for text in self.browser.texts(".mix li")], mix)

    def test_the_picture_of_a_tree_has_what_is_open_and_is_light_in_a_dark_page(self):
        driver = self.browser.driver
        dark = {"features": [{"name": "prefers-color-scheme", "value": "dark"}]}
        driver.execute_cdp_cmd("Emulation.setEmulatedMedia", dark)
        self.addCleanup(driver.execute_cdp_cmd, "Emulation.setEmulatedMedia", {"features": []})
        self.open(THREE + entry("sieve"))
        two_levels = ["1", "3 secrets", "0B 0C", "2", "2 secrets"]
        self.assert_shown("#tree-picture text", two_levels)
        self.browser.click("#tree details details summary")
        file = self.save("#save-tree button")
        self.assertEqual(file.name, "tree-sieve.svg")
        self.assertEqual(self.texts_in(file), two_levels + ["0B 0C", "3", "1 secret"])
        self.assertEqual(ElementTree.parse(file).find("{*}rect").get("fill"), "#fff")

    def test_each_chart_is_saved_as_a_large_png(self):
        self.open_classic()
        for chart in "distribution", "cost", "tree", "duels", "payoffs":
            content = self.save(f"#save-{chart} button:last-child").read_bytes()
            self.assertEqual(content[1:4], b"PNG")
            self.assertGreater(struct.unpack(">I", content[16:20])[0], 700, chart)

    def test_no_label_of_the_scatter_chart_vanishes_or_covers_another(self):
        self.use_phone()
        self.open(GRID)
        boxes = self.script(
            """const chart = Chart.getChart('cost'), { ctx } = chart, boxes = [];
            ctx.fillText = (text, left, y) =>
              boxes.push({ text, left, right: left + ctx.measureText(text).width, y });
            chart.draw();
            return boxes.filter(({ text }) => String(text).includes('text='));""")
        self.assertEqual(len(boxes), 12)
        for at, one in enumerate(boxes):
            self.assertTrue(0 < one["left"] and one["right"] < 330, one)
            for other in boxes[:at]:
                self.assertTrue(abs(one["y"] - other["y"]) > 11 or one["right"] < other["left"]
                                or other["right"] < one["left"], (one, other))


if __name__ == "__main__":
    unittest.main()
