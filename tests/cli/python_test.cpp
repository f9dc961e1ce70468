#include "harness/entries.hpp"
#include "harness/machine.hpp"

namespace bullpen::test::python_test {
namespace {

using testing::StartsWith;

const std::string sieve = "def guess(position):\n    return position.candidates()[0]\n";
const std::string folder = "[[strategy]]\nuse = 'class'\n";
const std::string small = "rules.length = 3\nrules.digits = '1-6'\n"; // 120 secrets

class Python : public testing::Test, public Workspace {
protected:
    void SetUp() override {
        if (!has_python()) {
            GTEST_SKIP() << "this machine lacks Python's headers or library";
        }
    }
    /// Writes class/NAME.py, whose `guess` is this one line.
    void hand_in(const std::string& name, const std::string& line, const std::string& before = "") {
        write("class/" + name + ".py", before + "\ndef guess(position):\n    " + line + "\n");
    }
    static std::string message(const json& results, const std::string& name) {
        const json row = standing(results, name);
        return row["status"] != "played"      ? row["reason"]
               : row["fault_details"].empty() ? "no fault"
                                              : row["fault_details"][0]["message"];
    }
};

TEST_F(Python, TheSieveScoresTheSameHoweverItIsWrittenOrSaved) {
    write("class/plain.py", "\"\"\"\nGuesses löw.\n\nMore.\"\"\"\n" + sieve);
    write("class/loop.py", "def play(game):\n while True:\n  game.ask(game.candidates()[0])\n");
    write("class/-Ünï 码.PY", "\xef\xbb\xbf# é\r\ndef guess(p):\r\n return p.candidates()[0]\r\n");
    hand_in("text", "return str(position.candidates()[0])");
    hand_in("tuple", "return tuple(position.candidates()[0])");
    hand_in("random", "return position.candidates()[random.Random(1).randrange(1)]",
            "import random");
    hand_in("bullpen", "return bullpen.Code(position.candidates()[0])", "import bullpen");
    hand_in("team/main", "return pick(position.candidates())", "from token import pick");
    write("class/team/token.py", "from lib.first import FIRST\npick = lambda codes: codes[FIRST]");
    write("class/team/lib/first.py", "FIRST = int(open(__file__[:-2] + 'txt').read())");
    write("class/team/lib/first.txt", "0");
    const json results = run_config(folder);
    EXPECT_EQ(results["standings"].size(), 8);
    for (const json& row : results["standings"]) {
        EXPECT_EQ(row["total"], 28024) << row;
        EXPECT_EQ(row["random"], false) << row["name"];
    }
    EXPECT_EQ(standing(results, "plain")["description"], "Guesses löw.");
}

TEST_F(Python, GreedyStrategiesScoreTheKnownFiguresOfMastermind) {
    const std::string before = "import math\nfrom bullpen import *";
    hand_in("largest", "return position.best_guess(max_of(lambda n: n))", before);
    hand_in("bits", "return position.best_guess(sum_of(lambda n: n * math.log(n)))", before);
    hand_in("count", "return position.best_guess(lambda parts: -len(parts))");
    write("class/loop.py",
          before + "\ndef play(g):\n while True: g.ask(g.best_guess(sum_of(lambda n: n * n)))");
    const json results = run_config("rules = {digits = '1-6', repeats = true}\n" + folder);
    EXPECT_EQ(standing(results, "largest")["total"], 5801);
    EXPECT_EQ(standing(results, "bits")["total"], 5722);
    EXPECT_EQ(standing(results, "count")["total"], 5668);
    EXPECT_EQ(standing(results, "loop")["total"], 5696);
}

TEST_F(Python, TheModuleAgreesWithTheRulesOfTheGame) {
    write("mine.py", R"(from bullpen import *
code = Code("01aF")
assert code == Code(0, 1, 10, 15) == Code([0, 1, 10, 15]) and code < Code("1000")
code[2] = 5
assert {code: 1}[Code("015f")] and f"{code:>5}" == " 015f"
assert score("1123", Code("2321")) == Answer(bulls=1, cows=2)
def guess(position):
    rules, codes, candidates = position.rules(), position.codes(), position.candidates()
    assert rules == Rules(3, 1, 6) and rules.allows("123") and not rules.allows("122")
    assert len(codes) == 120 and codes[-1] == Code("654") and codes[:1] == [Code("123")]
    fit = [c for c in codes if all(score(t.guess, c) == t.answer for t in position.history())]
    assert fit == list(candidates) == [c for c in codes if c in candidates]
    answers = [score("123", c) for c in fit]
    assert position.parts("123") == sorted(map(answers.count, set(answers)), reverse=True)
    fallbacks = dict(n=0, x=0.0, on=False, code=Code(), word="", unset=7)
    assert [position.option(*f) for f in fallbacks.items()] == [3, .5, True, Code("12"), "é", 7]
    return fit[0]
)");
    const json results = run_config(small + "[[strategy]]\nuse = 'mine.py'\noptions = " +
                                    "{n = 3, x = 0.5, on = true, code = '12', word = 'é'}");
    EXPECT_EQ(message(results, "mine"), "no fault");
}

TEST_F(Python, AnExceptionShowsATracebackThroughTheStrategysOwnFiles) {
    hand_in("mine", "return position.best_guess(cost)", "def cost(parts):\n    return 1 / 0");
    const json results = run_config(small + folder);
    EXPECT_EQ(standing(results, "mine")["faults"], json({{"error", 120}}));
    const std::string text = message(results, "mine");
    EXPECT_THAT(text, StartsWith("mine.py:2: ZeroDivisionError: division by zero\nTraceback"));
    EXPECT_THAT(text, HasSubstr("File \"mine.py\", line 4, in guess\n    return position.best"));
    EXPECT_THAT(text, Not(testing::ContainsRegex("File \"[^m]")));
}

TEST_F(Python, EachMistakeHasItsOwnStatusOrVerdict) {
    write("class/syntax.py", "\ndef guess(position)\n");
    write("class/empty.py", "");
    write("class/picky.py", sieve + "def declines(rules):\n return f'not {rules.length}'");
    write("class/stops.py", "def play(game):\n game.ask('123')");
    write("class/drifts.py", "n = 0\ndef play(game):\n global n\n n += 1\n"
                             " while True: game.ask(game.codes()[n % 120])");
    hand_in("none", "pass");
    hand_in("long", "return [10**30] * 20");
    hand_in("exits", "raise SystemExit('\\0\\ud800')");
    hand_in("deep", "return guess(position)");
    hand_in("stale", "kept.append(position); return kept[0].candidates()[0]", "kept = []");
    hand_in("hungry", "raise MemoryError");
    const json results = run_config(small + folder);
    for (const auto& [name, start] : std::map<std::string, std::string>{
             {"syntax", "syntax.py:2: SyntaxError: expected ':'"},
             {"empty", "empty.py: NameError: it defines neither guess"},
             {"picky", "not 3"},
             {"stops", "stops.py: RuntimeError: the loop returned before it won"},
             {"drifts", "not solved within 50 guesses"},
             {"none", "none.py: TypeError: a guess is a Code"},
             {"exits", R"(exits.py:3: SystemExit: \0\ud800)"},
             {"deep", "deep.py:3: RecursionError"},
             {"stale", "stale.py:3: RuntimeError: a position can't be used after"}}) {
        EXPECT_THAT(message(results, name), StartsWith(start));
    }
    EXPECT_EQ(standing(results, "syntax")["status"], "broken");
    EXPECT_EQ(standing(results, "empty")["status"], "broken");
    EXPECT_EQ(standing(results, "picky")["status"], "unsupported");
    EXPECT_EQ(standing(results, "long")["faults"], json({{"illegal_guess", 120}}));
    EXPECT_EQ(standing(results, "hungry")["faults"], json({{"memory", 120}}));
}

TEST_F(Python, WhatItPrintsBeforeACrashIsKeptInUtf8) {
    hand_in("mine", "print('码', end='!'); os.abort()", "import os");
    EXPECT_THAT(shell("LC_ALL=C bullpen run class/mine.py --out out; cat out/output/*").out,
                HasSubstr("码!"));
}

TEST_F(Python, TheSandboxAllowsTheStandardLibraryAndNoMore) {
    const std::string other = write("other.txt", "");
    write("class/imports.py",
          "import asyncio, bz2, ctypes, dataclasses, datetime, decimal, doctest, hashlib, json, "
          "logging, lzma, multiprocessing, pathlib, pickle, secrets, sqlite3, statistics, "
          "subprocess, sys, sysconfig, tempfile, unittest, uuid, _decimal\n"
          "pathlib.Path.home()\nassert not any('-packages' in p for p in sys.path)\n" +
              sieve);
    hand_in("reads", "open('" + other + "')");
    hand_in("writes", "open('made.txt', 'w')");
    hand_in("connects", "socket.socket()", "import socket");
    hand_in("forks", "os.fork()", "import os");
    hand_in("threads", "threading.Thread().start()", "import threading");
    const json results = run_config(small + folder);
    EXPECT_EQ(message(results, "imports"), "no fault");
    for (const char* name : {"reads", "writes"}) {
        EXPECT_THAT(message(results, name), HasSubstr("PermissionError")) << name;
    }
    for (const char* name : {"connects", "forks", "threads"}) {
        EXPECT_EQ(standing(results, name)["faults"], json({{"forbidden", 120}})) << name;
    }
}

TEST_F(Python, ChanceFollowsTheSeedAndNotTheJobs) {
    hand_in("module", "return choice(position.candidates())", "from random import choice");
    hand_in("own", "return own.choice(position.candidates())",
            "import random\nown=random.Random()");
    hand_in("seeds", "return random.choice(position.candidates())",
            "import random\nrandom.seed(1)");
    write("class/loop.py", "import random\ndef play(game):\n"
                           " while True: game.ask(random.choice(game.candidates()))");
    hand_in("sets", "return set(map(str, position.candidates())).pop()");
    const std::string config = "rounds = 3\n" + small + folder;
    const json results = run_config(config, {"--jobs", "1"});
    EXPECT_EQ(without_times(results)["standings"],
              without_times(run_config(config, {"--jobs", "4", "--fresh"}))["standings"]);
    const json histogram = standing(results, "module")["histogram"];
    for (const char* name : {"module", "own", "seeds", "loop"}) {
        EXPECT_EQ(standing(results, name)["random"], true) << name;
        EXPECT_EQ(standing(results, name)["histogram"], histogram) << name;
    }
    EXPECT_EQ(standing(results, "sets")["random"], false);
    EXPECT_NE(standing(run_config(config, {"--seed", "1"}), "module")["histogram"], histogram);
}

TEST_F(Python, ARestartChangesNoOtherGame) {
    for (const std::string ending : {"abort", "missing"}) {
        hand_in(ending,
                "return os." + ending +
                    "() if [t.answer for t in position.history()] == [(0, 2)] else "
                    "random.choice(list(set(map(str, position.candidates()))))",
                "import os, random");
    }
    const json results = run_config(small + folder);
    const json restarted = standing(results, "abort");
    EXPECT_EQ(restarted["faults"], json({{"crash", 27}}));
    EXPECT_EQ(restarted["histogram"], standing(results, "missing")["histogram"]);
}

TEST_F(Python, WithoutPythonTheEngineSaysWhatToInstall) {
    write("mine.py", sieve);
    const std::string build = build_dir();
    const Outcome outcome = shell("mkdir bare; cp -r '" + build + "'/{bin,libexec} bare; " +
                                  "rm bare/libexec/bullpen/python*; bare/bin/bullpen run mine.py");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("apt install python3-dev"));
}

} // namespace
} // namespace bullpen::test::python_test
