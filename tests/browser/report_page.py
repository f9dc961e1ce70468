"""What the tests of report.html share. BULLPEN_BUILD names the build."""

import json
import os
import tempfile
import unittest
from pathlib import Path

from browser import Browser, play
from selenium.webdriver.support.select import Select

BUILD = Path(os.environ["BULLPEN_BUILD"]).resolve()
NAUGHTY = str(BUILD / "tests/plugins/naughty.so")
NAMES = "#leaderboard label"
GUESSES = ".game .digits"
TINY = "rules = {length = 2, digits = '0-1', repeats = true}\n"


def entry(use, name=None, author="", **options):
    # JSON's strings are TOML's too.
    fields = {"use": use, "name": name or use, "author": author}
    fields |= {f"options.{key}": value for key, value in options.items()}
    lines = [f"{key} = {json.dumps(value)}\n" for key, value in fields.items() if value]
    return "\n[[strategy]]\n" + "".join(lines)


class ReportPage(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.scratch = Path(scratch.name)
        cls.played = {}
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.driver.quit)

    def open(self, config, *flags):
        """Returns the standings of results.json."""
        if config not in self.played:
            folder = self.scratch / str(len(self.played))
            self.played[config] = play(BUILD, folder, config, *flags)
        self.page = self.played[config] / "report.html"
        self.browser.open(self.page)
        return self.results()["standings"]

    def results(self):
        return json.loads(self.page.with_name("results.json").read_text())

    def open_classic(self):
        names = ["substitution", "sieve", "entropy", "minimax"]
        return self.open("".join(entry(name) for name in names))

    def tearDown(self):
        """No page may complain, or ask for anything but itself."""
        self.assertEqual(self.browser.console(), [])
        self.assertEqual(self.browser.requests(), [self.page.as_uri()])

    def assert_shown(self, selector, texts):
        self.assertEqual(self.browser.texts(selector), texts)

    def assert_says(self, selector, text):
        self.assertIn(text, " ".join(self.browser.texts(selector)))

    def select(self, menu, text):
        Select(self.browser.find(menu)).select_by_visible_text(text)

    def selected(self, menu):
        return Select(self.browser.find(menu)).first_selected_option.text

    def choose_only(self, name):
        while self.browser.texts("#replay .chip"):
            self.browser.click("#replay .chip")
        Select(self.browser.find("#replay .picker select")).select_by_visible_text(name)

    def outcomes_of(self, secrets):
        """How the first chosen entry's game ends, for each."""
        return self.browser.driver.execute_script(
            """const field = document.querySelector('#secret');
            return arguments[0].map((secret) => {
              field.value = secret;
              field.dispatchEvent(new Event('input'));
              return document.querySelector('.game p').textContent;
            });""",
            secrets,
        )

    def use_phone(self):
        driver = self.browser.driver
        phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": True}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        self.addCleanup(driver.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})

    def script(self, text, *arguments):
        return self.browser.driver.execute_script(text, *arguments)
