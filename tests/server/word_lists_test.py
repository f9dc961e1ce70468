"""The server carries the lists that students need, and no others."""

import json
import unittest

from served_class import SIEVE, ServerTest

CONFIG = """rules = { words = "words.txt", answer = "marks" }
[[criterion]]
metric = "mean"
full = 2
points = 1
[[criterion]]
name = "other"
hidden = true
rules.words = "hidden.txt"
metric = "mean"
full = 2
points = 1
"""


class WordLists(ServerTest):
    def test_students_play_and_download_only_the_public_words(self) -> None:
        self.server.write("words.txt", "кошка\nмошка\n")
        self.server.write("hidden.txt", "vexed\nwaltz\n")
        token = self.start(CONFIG)[0]
        result = self.server.play(token, SIEVE)
        self.assertEqual(result["histogram"], [1, 1])
        assignment = self.server.get("assignment", token)
        self.assertIn("мошка", assignment["files"][0]["text"])
        self.assertNotIn("vexed", json.dumps([assignment, result]))


if __name__ == "__main__":
    unittest.main()
