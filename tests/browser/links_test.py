"""report.html as a web page: its links, the Back button, small screens and printing."""

import base64
import io
import shutil
import subprocess
import unittest

from pypdf import PdfReader
from report_page import BUILD, NAMES, ReportPage, entry
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

SIXTY = "rules.length = 1" + entry("sieve", "s") + f"sweep.n = {list(range(60))}\n"
RUBRIC = "rules.length = 2\n[[criterion]]\nname = 'Mean'\nmetric = 'mean'\n" \
    "full = 1\nzero = 11\npoints = 10\n"


class LinksTest(ReportPage):
    def tearDown(self):
        self.assertEqual(self.browser.console(), [])

    def follow(self, link):
        """As someone who was sent the link."""
        self.browser.driver.get("about:blank")
        self.browser.driver.get(link if ":/" in link else self.page.as_uri() + link)

    def share(self):
        self.follow(self.browser.driver.current_url)

    def wait_until(self, condition):
        WebDriverWait(self.browser.driver, 20, 0.02).until(lambda _: self.script(condition))

    def top_of(self, selector):
        return self.script(
            "return document.querySelector(arguments[0]).getBoundingClientRect().top", selector)

    def assert_in_sight(self, selector):
        """Its first and last lines are on the screen, and nothing covers them."""
        self.assertTrue(self.script(
            """const element = document.querySelector(arguments[0]);
            const { left, top, bottom } = element.getClientRects()[0];
            return [top + 3, bottom - 3].every((y) =>
              element.contains(document.elementFromPoint(left + 12, y)));""", selector), selector)

    def click_at_the_bottom(self, selector):
        element = self.browser.find(selector)
        self.script("arguments[0].scrollIntoView({block: 'end'}); scrollBy(0, 20)", element)
        element.click()

    def open_class(self):
        folder = self.scratch / "class"
        if not folder.exists():
            (folder / "work").mkdir(parents=True)
            (folder / "a.toml").write_text(RUBRIC)
            strategies = next(BUILD.glob("lib*/bullpen/**/sieve.so")).parent
            for student, strategy in [("ann", "sieve"), ("Zoë", "entropy"), ("w" * 150, "sieve")]:
                shutil.copy(strategies / f"{strategy}.so", folder / "work" / f"{student}.so")
            for number in range(5):
                (folder / "work" / f"late{number}.so").write_text("not a library")
            command = [BUILD / "bin/bullpen", "grade", "a.toml", "work", "--out", "out"]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        self.page = folder / "out/report.html"
        self.browser.open(self.page)

    def test_back_and_forward_return_to_where_the_reader_was(self):
        self.open_classic()
        self.browser.click("#leaderboard [data-place='3'] input")
        secret = self.browser.find("#comparison .card .button")
        self.script("arguments[0].scrollIntoView({block: 'center'})", secret)
        before = self.top_of("#compare")
        secret.click()
        self.assert_in_sight("#replay h2")
        self.script("scrollBy(0, 90)")
        after = self.top_of("#replay")
        for move, section, top in [(self.browser.driver.back, "#compare", before),
                                   (self.browser.driver.forward, "#replay", after)]:
            move()
            self.wait_until(f"return Math.abs(document.querySelector('{section}')"
                            f".getBoundingClientRect().top - {top}) < 2")

    def test_a_menu_link_adds_one_step_however_often_it_is_clicked(self):
        self.open_classic()
        steps = self.script("return history.length")
        for _ in range(3):
            self.browser.find("nav [href='#duels']").click()
        self.assert_in_sight("#duels h2")
        self.assertEqual(self.script("return history.length"), steps + 1)
        self.browser.driver.back()
        self.wait_until("return scrollY === 0")

    def test_a_plain_or_a_typed_address_opens_its_section(self):
        self.open_classic()
        self.follow("#theory")
        self.assert_in_sight("#theory h2")
        self.script("location.hash = 'secret=4356&at=replay'")
        self.wait_until("return document.querySelector('#secret').value === '4356'")
        self.assert_in_sight("#replay h2")

    def test_a_link_keeps_the_sort_and_the_search(self):
        self.open_classic()
        for _ in range(2):
            self.browser.click("#leaderboard th:nth-child(6) button")
        self.browser.type("#search", "subs")
        self.share()
        self.assert_shown(NAMES, ["substitution"])
        self.browser.find("#search").send_keys(Keys.BACKSPACE * 4)
        self.assert_shown(NAMES, ["substitution", "sieve", "entropy", "minimax"])

    def test_a_link_keeps_the_open_entries(self):
        self.open_classic()
        for place in 1, 2, 3, 2:
            self.browser.click(f"#entry-{place} summary")
        self.wait_until("return !location.hash.includes('sieve')")
        self.share()
        self.assert_shown(".entry[open] > summary bdi", ["minimax", "substitution"])

    def test_a_link_keeps_the_heat_maps_choices(self):
        self.open(SIXTY)
        self.select("#heat-rows", "51 to 60")
        self.browser.click("#heat-map tbody tr:nth-child(2) td:nth-of-type(3)")
        self.share()
        self.assertEqual([self.selected(menu) for menu in ("#heat-rows", "#duel-own")],
                         ["51 to 60", "s:n=51"])
        self.assertEqual(self.browser.find("#heat-map [aria-current]").get_attribute("title"),
                         "s:n=51 against s:n=2")

    def test_twelve_entries_have_twelve_colours_and_a_link_keeps_them(self):
        def colours():
            return self.script("""return Chart.getChart('distribution').data.datasets
                .map((set) => [set.label, set.backgroundColor])""")

        self.open("rules.length = 1" + entry("sieve", "s") + f"sweep.n = {list(range(13))}")
        self.follow("#" + "&".join(f"entry=s:n={n}" for n in range(13)))
        self.browser.click("#leaderboard [data-place='0'] input")
        chosen = colours()
        self.assertEqual(len({colour for _, colour in chosen if colour}), 12)
        self.share()
        self.assertEqual(colours(), chosen)

    def test_a_link_keeps_the_open_branches(self):
        self.open_classic()
        for line in 2, 3, 4, 3:
            self.browser.click(f"#tree > details > :nth-child({line}) > summary")
        opened = self.browser.texts("#tree [open] > summary")
        self.assertEqual(len(opened), 3)
        self.share()
        self.assert_shown("#tree [open] > summary", opened)

    def test_a_link_that_names_a_missing_entry_says_so(self):
        self.open_classic()
        self.assert_shown("#missing", [])
        fields = ["entry", "tree", "compare", "duel", "open"]
        self.follow("#" + "".join(f"{field}=<b>{field}&" for field in fields)
                    + "duel=sieve&position=0b1c&round=7&at=run")
        for field in fields:
            self.assert_says("#missing", f"no entry named “<b>{field}”")
        self.assert_in_sight("#missing")
        self.assert_says("#missing", "no round 7")
        self.assert_shown("#position *", [])
        self.assertEqual(self.selected("#duel-other"), "sieve")

    def test_on_a_phone_a_link_to_a_mistake_shows_it(self):
        self.open("rules.length = 3" + entry("sieve"), "--review")
        self.browser.click("#losses li:last-child button")
        self.use_phone()
        self.share()
        self.assert_in_sight("#tree [aria-current] code")
        self.assert_in_sight("#position .bad")

    def test_a_click_shows_its_explanation(self):
        self.open_classic()
        self.click_at_the_bottom("#tree details details summary")
        self.assert_in_sight("#position .card")
        self.assert_in_sight("#tree [aria-current]")
        self.click_at_the_bottom("#heat-map tbody td")
        self.assert_in_sight("#duel")

    def test_the_keyboard_reaches_a_leaf(self):
        self.open("rules = {length = 1, digits = '1-2'}" + entry("sieve"))
        self.browser.find("#tree summary").send_keys(Keys.TAB)
        self.browser.driver.switch_to.active_element.send_keys(Keys.ENTER)
        self.assert_says("#position", "The secret can still be: 2.")

    def test_the_phones_menu_shows_on_which_side_it_has_more(self):
        def arrows():
            return ("['::before', '::after'].map((side) => getComputedStyle("
                    "document.querySelector('nav'), side).visibility).join()")

        self.open_classic()
        self.assertEqual(self.script(f"return {arrows()}"), "hidden,hidden")
        self.use_phone()
        self.wait_until(f"return {arrows()} === 'hidden,visible'")
        self.script("document.querySelector('nav').scrollLeft = 10000")
        self.wait_until(f"return {arrows()} === 'visible,hidden'")

    def test_each_printed_page_of_the_standings_has_the_headings(self):
        self.open(SIXTY)
        pdf = self.browser.driver.execute_cdp_cmd("Page.printToPDF", {"pageRanges": "1-2"})
        for page in PdfReader(io.BytesIO(base64.b64decode(pdf["data"]))).pages:
            text = "".join(page.extract_text().split())
            self.assertIn("exact", text)
            self.assertIn("RankStrategyMean95%interval", text)
        self.assertNotIn("open", self.browser.driver.current_url)

    def test_the_grades_are_in_the_menu_and_can_be_sorted_searched_and_shared(self):
        self.open_class()
        self.assertEqual(self.browser.texts("nav a")[0], "Grades")
        means = {row["name"]: row["mean"] for row in self.results()["standings"]}
        self.assertLess(means["Zoë"], means["ann"])
        self.browser.click("#points th:nth-child(2) button")
        self.share()
        self.assertEqual(self.browser.texts("#points tbody th")[:2], ["Zoë", "ann"])
        self.browser.type("#grades-search", "zoe")
        self.share()
        self.assert_shown("#points tbody th", ["Zoë"])
        self.assert_shown("#grades-found", ["Showing 1 of 8 students."])

    def test_a_long_name_leaves_the_grades_in_sight_and_a_fault_lists_everyone(self):
        self.open_class()
        self.assertEqual(self.script("""const board = document.querySelector('#grades .board');
            return board.scrollWidth - board.clientWidth"""), 0)
        self.browser.click("#grades li summary")
        self.assert_shown("#grades li details a", [f"late{number}" for number in range(5)])


if __name__ == "__main__":
    unittest.main()
