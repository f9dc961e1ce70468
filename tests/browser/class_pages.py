"""What the tests of the class server's pages share."""

from browser import Browser
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys
from served_class import ServerTest, wait_for


class PagesTest(ServerTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.driver.quit)

    def tearDown(self):
        """No page may break the security policy, throw, or load anything from elsewhere."""
        requests = self.browser.requests()
        self.browser.driver.get("about:blank")
        refusals = "Failed to load resource"
        self.assertEqual([line for line in self.browser.console() if refusals not in line], [])
        self.assertEqual([each for each in requests if "//127.0.0.1:" not in each], [])

    def sign_in(self, student=None):
        link = self.server.links()[student]["link"] if student else self.server.teacher_link
        self.browser.driver.get("about:blank")
        self.browser.driver.get(link)
        self.wait_for_text("nav", "Handout")

    def wait_for_text(self, selector, text):
        try:
            wait_for(lambda: text in " ".join(self.browser.texts(selector)), seconds=60)
        except AssertionError:
            self.fail(f"{text} is not in {selector}: {self.browser.texts('section')}")

    def editor(self, call):
        script = "return document.querySelector('.CodeMirror').CodeMirror." + call
        return self.browser.driver.execute_script(script)

    def press(self, *keys):
        ActionChains(self.browser.driver).send_keys(*keys).perform()

    def tab_to(self, text):
        for _ in range(60):
            self.press(Keys.TAB)
            if self.browser.driver.switch_to.active_element.text == text:
                return
        self.fail(f"the keyboard can't reach {text}")

    def click_text(self, selector, text):
        """It works even if the page draws the element again meanwhile."""
        self.wait_for_text(selector, text)
        self.browser.driver.execute_script(
            "[...document.querySelectorAll(arguments[0])]"
            ".find((element) => element.textContent.includes(arguments[1])).click()",
            selector, text)

    def accept(self):
        self.browser.driver.switch_to.alert.accept()

    def pick_file(self, selector, name, text):
        """The file is on the user's own computer."""
        self.server.write("laptop/" + name, text)
        self.browser.find(selector).send_keys(str(self.server.folder / "laptop" / name))

    def download(self, selector, name):
        saved = self.server.folder / "saved" / name
        self.browser.driver.execute_cdp_cmd(
            "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(saved.parent)})
        self.browser.click(selector)
        wait_for(saved.exists, seconds=60)
        text = saved.read_text()
        saved.unlink()
        return text
