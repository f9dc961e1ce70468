"""A student hands in work, and reads what it earned."""

import io
import unittest
import zipfile
from concurrent.futures import ThreadPoolExecutor

from served_class import (LAST_FIRST, RAISES, RUBRIC, SIEVE, SMALL_GAME, SOURCE, ServerTest,
                          multipart, wait_for)


def zip_of(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


class Submissions(ServerTest):
    def test_the_ready_assignment_gives_its_starter_the_public_score(self):
        for file in (SOURCE / "configs/assignment").glob("*.*"):
            self.server.write(file.name.replace("assignment.", "a."), file.read_text())
        token = self.server.start().tokens()[0]
        assignment = self.server.get("assignment", token)
        self.assertIn("# Assignment: Bulls and Cows", assignment["handout"])
        self.assertIn("<h1>Assignment: Bulls and Cows", assignment["handout_html"])
        self.assertEqual([each["name"] for each in assignment["languages"]], ["cpp", "python"])
        result = self.server.play(token, assignment["languages"][0]["starter"], "mine.cpp")
        self.assertEqual((result["score"], result["max_score"], result["worst"]), (20, 80, 9))
        self.assertAlmostEqual(result["mean"], 28024 / 5040)
        board = self.server.get("leaderboard", token)
        self.assertAlmostEqual(board["optimum"]["mean"], 26274 / 5040)
        self.assertEqual(self.server.errors(), "")

    def test_the_feedback_is_what_check_prints(self):
        token = self.start()[0]
        self.assertEqual(self.server.bullpen("handout", "a.toml", "--out", "s.toml").returncode, 0)
        (self.server.folder / "s.toml").rename(self.server.folder / "assignment.toml")
        self.server.write("mine.py", "print('hello')\n" + SIEVE)
        checked = self.server.bullpen("check", "mine.py", "--config", "assignment.toml").stdout
        result = self.server.play(token, "print('hello')\n" + SIEVE)
        self.assertIn("74 in all", checked)
        self.assertEqual(result["feedback"].replace("mine.py ", "mine ").replace("mine.py", "mine"),
                         checked.replace("mine.py", "mine"))

    def test_a_failing_game_is_given_turn_by_turn(self):
        code = "def guess(p):\n    return p.candidates()[0] if not p.history() else 1 / 0\n"
        result = self.server.play(self.start()[0], code)
        game = result["example_games"][0]
        self.assertEqual([turn["guess"] for turn in game["history"]], ["123"])
        self.assertIn("ZeroDivisionError", game["failure"]["message"])
        self.assertEqual((result["score"], result["histogram"], result["unsolved"]), (0, [1], 23))
        self.assertNotIn(str(self.server.folder), str(result))

    def test_several_files_or_a_zip_make_one_submission(self):
        token = self.start()[0]
        files = {"码.py": "import helper\ndef guess(p): return helper.first(p)\n",
                 "helper.py": "def first(p): return p.candidates()[0]\n", "empty.txt": ""}
        for upload in files, {"Work.ZIP": zip_of(files)}:
            submission = self.server.post_files(token, upload).json["id"]
            self.assertEqual(self.server.result(token, submission)["score"], 30)
            stored = self.server.get(f"submissions/{submission}/files", token)["files"]
            self.assertEqual({file["name"]: file["text"] for file in stored}, files)

    def test_a_whole_path_as_a_file_name_is_cut_to_the_name(self):
        token = self.start()[0]
        for name in "C:\\Users\\me\\mine.py", "../../mine.py", "/tmp/mine.py":
            self.assertEqual(self.server.play(token, SIEVE, name)["label"], "mine.py")

    def test_an_upload_that_could_never_play_is_refused_and_does_not_count(self):
        token = self.start()[0]
        first = self.server.submit(token, SIEVE)
        for files, cause in [({"essay.txt": "hello"}, "essay.txt"),
                             ({"a.py": " \n"}, "it is empty"),
                             ({"a.zip": b"not a zip"}, "a.zip"),
                             ({"a.zip": zip_of({"../up.py": SIEVE})}, '".."'),
                             ({"a.zip": zip_of({"big.py": "#" * (17 << 20)})}, "16 MiB")]:
            self.assert_refused(self.server.post_files(token, files), 422, cause)
        body, headers = multipart({"mine.py": SIEVE})
        for wrong, cause in [(body[:-20], "incomplete"), (body.replace(b'"file"', b'"f"'), "curl")]:
            reply = self.server.request("POST", "/api/submissions", token, wrong, headers)
            self.assert_refused(reply, 400, cause)
        self.assert_refused(self.server.request("POST", "/api/submissions", token, SIEVE), 400)
        self.assertEqual(self.server.get("submissions", token)["counted"], first)

    def test_a_language_that_is_not_installed_is_refused_at_once(self):
        language = '[language.odd]\nextensions = [".odd"]\nrun = ["no-such-tool", "{main}"]\n'
        token = self.start(SMALL_GAME + "[console]\n" + language)[0]
        self.assertIn("no-such-tool, which is not installed", self.server.errors())
        self.assert_refused(self.server.post_files(token, {"a.odd": "x"}), 422, "not installed")

    def test_the_daily_limit_holds_for_requests_that_arrive_together(self):
        ada, bo, _ = self.start(SMALL_GAME + "assignment.submissions_a_day = 3\n")
        with ThreadPoolExecutor(10) as pool:
            replies = list(pool.map(self.server.post_files, [ada] * 10, [{"a.py": SIEVE}] * 10))
        self.assertEqual(sorted(reply.status for reply in replies), [201] * 3 + [429] * 7)
        self.server.start()
        self.assert_refused(self.server.post_files(ada, {"a.py": SIEVE}), 429, "3 submissions")
        self.server.submit(bo, SIEVE)

    def test_the_latest_counts_unless_the_student_chooses_another(self):
        token = self.start()[0]
        good, bad = (self.server.play(token, code)["id"] for code in (SIEVE, RAISES))

        def unsolved_on_the_leaderboard():
            return self.server.get("leaderboard", token)["standings"][0]["unsolved_share"]

        self.assertEqual(unsolved_on_the_leaderboard(), 1)
        self.server.call("PUT", "choice", token, {"id": good})
        self.server.play(token, RAISES + "# again\n")
        self.assertEqual(self.server.get("submissions", token)["counted"], good)
        self.assertEqual(unsolved_on_the_leaderboard(), 0)
        self.assertEqual(self.server.grade()["Ada Quill"]["score"], "100")
        self.assertEqual(self.server.call("PUT", "choice", token, {"id": None})["counted"], bad + 1)
        self.assert_refused(self.server.request("PUT", "/api/choice", token, {"id": "1"}), 400)

    def test_the_leaderboard_ranks_students_and_places_the_baselines_among_them(self):
        ada, bo, cy = self.start(SMALL_GAME + RUBRIC + '[[strategy]]\nuse = "sieve"\n')
        slow = "def guess(p):\n    return p.candidates()[0] if len(p.history()) > 1 else '123'\n"
        self.server.play(ada, slow)
        self.server.play(bo, LAST_FIRST)
        self.server.play(cy, "syntax error")
        wait_for(lambda: self.server.get("leaderboard", ada)["baselines"])
        board = self.server.get("leaderboard", ada)
        aliases = [self.server.get("session", token)["alias"] for token in (bo, ada)]
        self.assertEqual([row["alias"] for row in board["standings"]], aliases)
        self.assertEqual([row["rank"] for row in board["standings"]], [1, 2])
        self.assertEqual((board["you"], board["not_played"]), (aliases[1], 1))
        self.assertAlmostEqual(board["baselines"][0]["mean"], 74 / 24)
        self.assertLess(board["baselines"][0]["students_ahead"], 2)

    def test_endless_loops_hold_up_only_their_own_student(self):
        ada, bo, _ = self.start(SMALL_GAME + "limits.move_seconds = 100\n", flags=["--jobs", "2"])
        loops = [self.server.submit(ada, f"def guess(p):\n    while True: {n}\n") for n in range(5)]
        self.assertAlmostEqual(self.server.play(bo, SIEVE)["mean"], 74 / 24)
        states = [self.server.get(f"submissions/{each}", ada)["status"] for each in loops]
        self.assertEqual(sorted(states), ["queued"] * 4 + ["running"])

    def test_a_contest_has_standings_but_no_score(self):
        token = self.start(SMALL_GAME)[0]
        result = self.server.play(token, SIEVE)
        self.assertEqual((result["score"], result["max_score"]), (None, None))
        self.assertNotIn("Score", result["feedback"])
        self.server.call("POST", "grading", self.server.teacher)
        run = wait_for(lambda: self.server.get("class", self.server.teacher)["grading"]["last_run"])
        for name in run["downloads"]:
            self.assertTrue(self.server.download(name), name)
        self.assertIn(b"Ada Quill", self.server.download("standings.csv"))


if __name__ == "__main__":
    unittest.main()
