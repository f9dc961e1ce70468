"""Submissions import the assignment's packages from the teacher's virtual environment."""

import unittest

from served_class import RUBRIC, SIEVE, SMALL_GAME, ServerTest

ENVIRONMENT = "[language.python]\nenvironment_folder = 'env'\n"


class Packages(ServerTest):
    def setUp(self):
        super().setUp()
        for minor in range(10, 30):  # Bullpen's Python may not be the one that runs this test.
            folder = self.server.folder / f"env/lib/python3.{minor}/site-packages"
            folder.mkdir(parents=True)
            for name in ("listed", "other"):
                (folder / f"{name}.py").write_text("")

    def start_with(self, package):
        listing = f"[assignment]\npackages = ['{package}']\n"
        return self.start(SMALL_GAME + RUBRIC + ENVIRONMENT + listing)

    def test_students_are_told_the_list_and_held_to_it(self):
        ada, bo, _ = self.start_with("listed")
        assignment = self.server.get("assignment", ada)
        self.assertEqual(assignment["packages"], ["listed"])
        self.assertNotIn("java", [language["name"] for language in assignment["languages"]])
        self.assertNotIn("ModuleNotFound", str(self.server.play(ada, "import listed\n" + SIEVE)))
        self.assertIn("allows only the standard library, listed and",
                      str(self.server.play(bo, "import other\n" + SIEVE)))
        grades = self.server.grade()
        self.assertEqual([float(grades[name]["score"]) for name in ("Ada Quill", "Bo Yarrow")],
                         [100, 0])

    def test_the_server_does_not_start_without_a_listed_package(self):
        with self.assertRaisesRegex(AssertionError, "lists absent, which is not installed"):
            self.start_with("absent")


if __name__ == "__main__":
    unittest.main()
