"""The server says all that `check` says, in words that fit a student in a browser."""

import re
import unittest

from served_class import BUILD, RUBRIC, SIEVE, SMALL_GAME, SOURCE, ServerTest

LIMITS = "limits = { guesses = 6, move_seconds = 0.5, memory_mib = 64 }\n"
FOR_THE_COMMAND_LINE = re.compile(
    r"`bullpen |bullpen play|--console|--config|console key|\[console\]|set \"symbols\""
)
C_STRATEGY = """#include <bullpen/plugin.h>
static bullpen_status guess(const bullpen_position* position, bullpen_code* code) {
    size_t count = 0;
    *code = position->candidates(position, &count)[0];
    if (position->turns == 3) *(volatile int*)64 = 1;
    return BULLPEN_OK;
}
const bullpen_plugin bullpen_entry = {BULLPEN_ABI_VERSION, sizeof(bullpen_plugin), 0, 0, guess};
"""


def at_one_position(statement):
    """The sieve, but for what it does after 123 gets three cows."""
    return ("def guess(p):\n    if [turn.answer.cows for turn in p.history()] == [3]:\n"
            f"        {statement}\n    return p.candidates()[0]\n")


def program(dialogue):
    """The sieve as a console program. `dialogue` shows `guess`, and sets `answer`."""
    return f"""import itertools
left = [''.join(code) for code in itertools.permutations('1234', 3)]
def score(a, b):
    bulls = sum(x == y for x, y in zip(a, b))
    return [bulls, len(set(a) & set(b)) - bulls]
while True:
    guess = left[0]
    {dialogue}
    left = [code for code in left if score(guess, code) == answer]
"""


READS = "answer = [int(input()), int(input())]"

# Each sample has its code, and some words that its feedback must have.
FAULTY_FUNCTIONS = {
    "syntax.py": ("def guess(p)\n", "SyntaxError"),
    "imports.py": ("import numpy_of_mine\n" + SIEVE, "only the standard library"),
    "declines.py": ("def declines(rules): return 'too small'\n" + SIEVE, "declines these rules"),
    "raises.py": (at_one_position("1 / 0"), "ZeroDivisionError"),
    "illegal.py": (at_one_position("return '111'"), "illegal_guess"),
    "hangs.py": (at_one_position("while True: pass"), "Fault: timeout"),
    "stuck.py": ("def guess(p): return '123'\n", "its guess can tell it nothing"),
    "state.py": ("n = 0\ndef guess(p):\n    global n\n    n += 1\n"
                 "    return p.candidates()[-1 if n == 1 else 0]\n", "keeps state between calls"),
    "crash.c": (C_STRATEGY, "crash.c:5:"),
}
FAULTY_PROGRAMS = {
    "silent.py": (program("input(); print(guess); " + READS), "flush the output"),
    "menu.py": (program("input('1: play '); print(guess); " + READS), "before any menu"),
    "one_line.py": (program("print(guess); b, c = input().split(); answer = [int(b), int(c)]"),
                    "For 1 bull and 2 cows, Bullpen types:\n    1\n    2\n"),
    "cows.py": (program("print(guess); answer = [int(input('Cows? ')), int(input())][::-1]"),
                "It asked for the cows"),
    "several.py": (program("print('Try', guess, 'and not', left[-1]); " + READS), "several codes"),
}


class Feedback(ServerTest):
    def compare_with_check(self, config, samples):
        token = self.start(config)[0]
        self.server.write("assignment.toml", self.server.bullpen("handout", "a.toml").stdout)
        for name, (code, words) in samples.items():
            with self.subTest(name):
                # For a single file, `check` would add that its author can name a folder instead.
                stem = name.split(".")[0]
                (self.server.folder / stem).mkdir()
                self.server.write(f"{stem}/{name}", code)
                checked = self.server.bullpen("check", stem, "--config", "assignment.toml")
                result = self.server.play(token, code, name)
                self.assertEqual(checked.returncode, 1)
                self.assertIn(words, result["feedback"])
                self.assertTrue(result["problem"])
                self.assertNotRegex(str(result), FOR_THE_COMMAND_LINE)
                self.assertNotIn("No faults", result["feedback"])
                self.assertEqual(
                    result["feedback"].replace(name, stem).splitlines(),
                    [line for line in checked.stdout.replace(name, stem).splitlines()
                     if not FOR_THE_COMMAND_LINE.search(line)])

    def test_it_agrees_with_check_on_each_kind_of_faulty_function(self):
        self.compare_with_check(SMALL_GAME + LIMITS + RUBRIC, FAULTY_FUNCTIONS)

    def test_it_agrees_with_check_on_each_kind_of_faulty_dialogue(self):
        self.compare_with_check(SMALL_GAME + LIMITS + "[console]\n" + RUBRIC, FAULTY_PROGRAMS)

    def test_it_agrees_with_check_on_the_faulty_files_in_this_repository(self):
        files = {"configs/assignment/class/student-02.cpp": "illegal_guess",
                 "configs/assignment/class/student-04.py": "best_guess",
                 "configs/assignment/class/student-05.cpp": "doesn't compile",
                 "tests/plugins/newer_abi.c": "newer Bullpen",
                 "tests/plugins/no_entry.c": "exports no strategy",
                 "tests/plugins/no_guess.c": "must set",
                 "tests/plugins/unchecked_malloc.c": "Fault: ",
                 "tests/plugins/undefined_function.cpp": "choose"}
        if "BULLPEN_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text():
            del files["tests/plugins/unchecked_malloc.c"]  # The sanitizers lift the memory limit.
        self.compare_with_check(
            SMALL_GAME + LIMITS + "assignment.withhold = 'search'\n" + RUBRIC,
            {(SOURCE / file).name: ((SOURCE / file).read_text(), words)
             for file, words in files.items()})

    def test_play_that_fails_to_repeat_only_under_a_later_criterion_is_a_fault(self):
        wider = "[[criterion]]\nmetric = 'mean'\nfull = 9\npoints = 1\nrules.digits = '1-5'\n"
        code = FAULTY_FUNCTIONS["state.py"][0].replace("n == 1", "n == 1 and len(p.codes()) > 24")
        self.compare_with_check(SMALL_GAME + RUBRIC + wider, {"late.py": (code, "doesn't repeat")})

    def test_code_of_the_wrong_kind_gets_one_sentence(self):
        token = self.start(SMALL_GAME + "assignment.languages = ['cpp', 'python']\n" + RUBRIC)[0]
        console_cpp = '#include <cstdio>\nint main() { puts("123"); getchar(); }\n'
        java = "class A {\n  public static void main(String[] words) {}\n}\n"
        for name, code, words in [
            ("mine.py", program("print(guess); " + READS), "begin with the starter code"),
            ("mine.cpp", console_cpp, "begin with the starter code"),
            ("mine.cpp", SIEVE, "so choose Python in the language menu"),
            ("mine.cpp", "\ufeff" + SIEVE.replace("\n", "\r\n"), "so choose Python"),
            ("mine.py", console_cpp, "so choose C++ in the language menu"),
            ("mine.py", java, "Java can't be played here"),
        ]:
            result = self.server.play(token, code, name)
            self.assertIn(words, result["problem"])
            self.assertIn(f"is broken:\n  {result['problem']}\n\n", result["feedback"])
            self.assertNotRegex(str(result), FOR_THE_COMMAND_LINE)
            self.assertEqual(result["feedback"].count("Fault:"), 1)
        refusal = self.server.post_files(token, {"A.java": java})
        self.assert_refused(refusal, 422, "begin with the starter code")
        mistyped = self.server.play(token, "def guess(p)\n# int main()")
        self.assertIn("SyntaxError", mistyped["problem"])

    def test_a_long_problem_is_cut_between_characters(self):
        token = self.start()[0]
        for padding in "", "a":
            code = f"def guess(p):\n    raise ValueError('{padding}' + 'я' * 170)\n"
            problem = self.server.play(token, code)["problem"]
            self.assertIn(len(problem.encode()), (299, 300))
            self.assertTrue(problem.endswith("я"), problem)

    def test_a_list_of_secrets_that_only_hidden_criteria_use_stays_hidden(self):
        criterion = "[[criterion]]\nmetric = 'mean'\nfull = 9\npoints = 1\n"
        config = (SMALL_GAME + "secrets = ['432', '341']\n" + criterion
                  + "name = 'Unseen'\nhidden = true\n" + criterion)
        for public, is_seen in [("secrets = 'all'", False), ("rules.length = 2", False),
                                ("", True), ("rules.free_guesses = true", True)]:
            with self.subTest(public):
                token = self.start(config + public)[0]
                self.assertEqual("432" in str(self.server.get("assignment", token)), is_seen)


if __name__ == "__main__":
    unittest.main()
