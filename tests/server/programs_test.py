"""The server plays a console program as `check` does."""

import shutil
import unittest

from served_class import RUBRIC, SMALL_GAME, ServerTest


class Programs(ServerTest):
    def test_the_named_driver_runs_in_place_of_the_students_program(self):
        self.server.write("one.py", "import mine\nprint(432)\ninput()\n")
        self.server.write("two.py", "import mine\nprint(mine.FIRST)\ninput()\n")
        keys = "[assignment]\nprovide = ['one.py', 'two.py']\nmain = 'two.py'\n"
        token = self.start("secrets = ['123']\n" + SMALL_GAME + keys + RUBRIC)[0]
        result = self.server.play(token, "FIRST = 123\nif __name__ == '__main__':\n    input(1)\n")
        self.assertEqual(result["histogram"], [1])
        self.assertIn("the assignment's two.py", result["feedback"])

    def test_the_feedback_has_the_advice_on_the_dialogue(self):
        token = self.start(SMALL_GAME + "[console]\n" + RUBRIC)[0]
        result = self.server.play(token, "bulls, cows = input('123? ').split()\n")
        self.assertIn("It ended when it read the first answer", result["feedback"])

    @unittest.skipUnless(shutil.which("javac"), "this machine lacks Java")
    def test_java_from_the_editor_plays_whatever_its_class_is_called(self):
        keys = "secrets = ['123']\nassignment.languages = ['java']\n"
        token = self.start(SMALL_GAME + keys)[0]
        code = """/* My first try:
public class Old {
}
*/
public class Bot {
    static final String NOTE = "public class Text {";
    public static void main(String[] words) {
        System.out.println("Try 123");
        new java.util.Scanner(System.in).nextInt();
    }
}
"""
        result = self.server.play(token, code, "mine.java")  # The editor sends it under this name.
        self.assertEqual((result["problem"], result["histogram"]), (None, [1]))


if __name__ == "__main__":
    unittest.main()
