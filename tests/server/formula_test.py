"""A served class whose marks come from a formula or from the rank."""

import unittest

from served_class import NOON, ServerTest

# The only secret is 0.
GAME = 'rules.length = 1\nsecrets = ["0"]\n'
RANK = """
[assignment]
deadline = 2020-03-01T12:00:00Z

[[criterion]]
name = "Standing"
metric = "rank"
full = 0
zero = 1
points = 90

[[criterion]]
metric = "game_score"
game_score = "solved"
full = 1
points = 10
"""


def taking(guesses: int) -> str:
    return f"def guess(position):\n    return str({guesses - 1} - len(position.history()))\n"


class Formula(ServerTest):
    def test_the_leaderboard_of_a_contest_follows_the_game_score(self) -> None:
        ada, bo, _ = self.start(GAME + 'game_score = "10 * guesses"\nrank_by = "game_score"\n')
        self.assertEqual(self.server.play(ada, taking(2))["game_score"], 20)
        self.server.play(bo, taking(3))
        board = self.server.get("leaderboard", bo)
        self.assertEqual([row["game_score"] for row in board["standings"]], [30, 20])
        self.assertEqual(board["standings"][0]["alias"], board["you"])
        self.assertEqual((board["headings"][0], board["standings"][0]["cells"][0]),
                         ("Game score", "30.0000"))
        self.server.run_grading()
        table = self.server.get("class", self.server.teacher)["grading"]["last_run"]["table"]
        self.assertRegex(table, "1  Bo Yarrow .* with a game score of 30.0000")

    def test_the_rank_waits_for_the_release_and_late_or_replaced_work_moves_nobody(self) -> None:
        ada, bo, celik = self.start(GAME + RANK)
        result = self.server.play(ada, taking(3))
        self.assertEqual((result["score"], result["max_score"]), (10, 10))
        criteria = self.server.get("assignment", ada)["criteria"]
        self.assertNotIn("Standing", str([result, criteria]))
        self.server.submit(bo, taking(4))
        self.server.submit(celik, taking(5))
        late = self.server.submit(celik, taking(1))
        self.set_arrivals([NOON, NOON, NOON, NOON + 1])
        self.server.call("PUT", "choice", celik, {"id": late})

        def scores() -> list[str]:
            return [row["score"] for row in self.server.grade().values()]

        self.assertEqual(scores(), ["100", "70", "100"])
        self.server.write("fixed.py", taking(6))
        replaced = self.server.bullpen("grade", "a.toml", "fixed.py", "--only", "Ada Quill",
                                       "--out", "out/grades")
        self.assertEqual(replaced.returncode, 0, replaced.stderr)
        self.assertEqual(scores(), ["10", "70", "100"])
        self.server.call("PUT", "release", self.server.teacher, {"feedback": True})
        self.assertIn("Standing: 60 of 90", self.server.get("submissions", bo)["final_feedback"])

    def test_a_run_that_is_chosen_after_the_deadline_moves_nobody(self) -> None:
        ada, bo, celik = self.start(GAME + RANK)
        for token, guesses in (ada, 1), (ada, 5), (bo, 2), (celik, 3):
            self.server.submit(token, taking(guesses))
        self.set_arrivals([NOON] * 4)
        self.server.call("PUT", "students/1/choice", self.server.teacher, {"id": 1})
        self.assertEqual([row["score"] for row in self.server.grade().values()],
                         ["100", "100", "70"])


if __name__ == "__main__":
    unittest.main()
