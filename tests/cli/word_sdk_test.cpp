// Strategies in C, C++ and Python, in word games.
#include "harness/machine.hpp"
#include "harness/plain_words.hpp"
#include "harness/word_game.hpp"

namespace bullpen::test::word_sdk_test {
namespace {

class WordSdk : public WordGame {
protected:
    void expect_plays_as_sieve(const std::string& file) const {
        const json results = run({file, "sieve", "--config", "a.toml"});
        const json own = standing(results, fs::path(file).stem());
        EXPECT_EQ(own.at("total"), standing(results, "sieve").at("total")) << own;
    }
};

class PythonWordSdk : public WordSdk {
protected:
    void SetUp() override {
        if (!has_python()) {
            GTEST_SKIP() << "this machine lacks Python's headers or library";
        }
    }
};

TEST_F(WordSdk, CppHasMarksScoreFitsAndLegalGuessesInALoop) {
    set_rules("answer = 'marks'\nhard_mode = 'strict'");
    write("mine.cpp", R"(#include <bullpen/strategy.hpp>
        #include <cassert>
        using namespace bullpen;
        void play(Game& game) {
            assert(marks(Code("error"), Code("elder")) == "B---B");
            while (true) {
                const Code word = game.candidates().front();
                const auto [bulls, cows] = game.ask(word);
                assert(!game.fits(word));
                for (const Code& legal : game.guesses()) {
                    assert(game.fits(legal) && marks(word, legal) == game.marks().back());
                    assert(game.score(word, legal) == (Answer{bulls, cows}));
                }
            }
        }
        BULLPEN_STRATEGY(play))");
    expect_plays_as_sieve("mine.cpp");
}

TEST_F(WordSdk, AStudentsOwnMarksWinsOverOurs) {
    for (const std::string own :
         {"int marks(const Code&, const Code&) { return 7; }\n#define SEVEN marks(Code(), Code())",
          "int marks = 7;\n#define SEVEN marks"}) {
        write("mine.cpp", "#include <bullpen/strategy.hpp>\nusing namespace bullpen;\n" + own +
                              "\nCode guess(const Position& p) { return p.candidates()[SEVEN - 7]; "
                              "}\nBULLPEN_STRATEGY(guess)\n");
        expect_plays_as_sieve("mine.cpp");
    }
}

TEST_F(WordSdk, CPlaysIfItSaysThatItUnderstandsWords) {
    write("mine.c", R"(#include <bullpen/plugin.h>
        #include <string.h>
        static bullpen_status guess(const bullpen_position* p, bullpen_code* code) {
            size_t count = 0;
            const bullpen_code* word = p->codes(p, &count);
            while (p->fits(p, word) == 0) ++word;
            for (size_t turn = 0; turn < p->turns; ++turn) {
                bullpen_answer answer;
                bullpen_marks marks;
                p->score(p, &p->history[turn].guess, word, &answer, &marks);
                if (strcmp(marks.text, p->marks[turn].text) != 0) return BULLPEN_ERROR;
            }
            *code = *word;
            return BULLPEN_OK;
        }
        const bullpen_plugin bullpen_entry = {.abi_version = BULLPEN_ABI_VERSION,
            .size = sizeof(bullpen_plugin), .guess = guess, .understands = BULLPEN_WORD_GAMES};)");
    expect_plays_as_sieve("mine.c");
}

TEST_F(PythonWordSdk, AgreesWithAPlainScorerInEveryKindOfGame) {
    write("mine.py", R"(import bullpen
def plain_marks(guess, secret, anywhere):
    unused = [s for g, s in zip(guess, secret) if g != s]
    marks = ""
    for g, s in zip(guess, secret):
        marks += "B" if g == s else "C" if g in (secret if anywhere else unused) else "-"
        if g != s and g in unused:
            unused.remove(g)
    return marks
def guess(position):
    rules = position.rules()
    def counts(guess, secret):
        marks = plain_marks(guess, secret, rules.cows_anywhere)
        bulls, cows = marks.count("B"), marks.count("C")
        if rules.answer == "shared" and guess != secret:
            return 0, bulls + cows
        return bulls, 0 if rules.answer == "bulls" else cows
    def told(guess, secret):
        if rules.answer == "marks":
            return plain_marks(guess, secret, rules.cows_anywhere)
        return counts(guess, secret)
    played = [turn.guess.text() for turn in position.history()]
    answers = (position.marks() if rules.answer == "marks"
               else [tuple(turn.answer) for turn in position.history()])
    def fits(word):
        return [told(guess, word) for guess in played] == answers
    def uses_hints(word):
        for guess, marks in zip(played, answers):
            marked = [g for g, mark in zip(guess, marks) if mark != "-"]
            if any(mark == "B" and g != w for g, w, mark in zip(guess, word, marks)) or any(
                    word.count(g) < (1 if rules.cows_anywhere else marked.count(g)) for g in marked):
                return False
        return True
    words = [code.text() for code in position.codes()]
    is_legal = {"off": bool, "hints": uses_hints, "strict": fits}[rules.hard_mode]
    assert [code.text() for code in position.guesses()] == list(filter(is_legal, words))
    assert [code.text() for code in position.candidates()] == list(filter(fits, words))
    own = position.candidates()[0].text()
    for word in words:
        assert position.fits(word) == fits(word)
        assert position.score(own, word) == counts(own, word)
        assert bullpen.marks(own, word) == plain_marks(own, word, False)
    return own
)");
    constexpr std::array answers{"bulls-cows", "marks", "shared", "bulls"};
    constexpr std::array hard_modes{"off", "hints", "strict"};
    std::mt19937 random(1);
    std::string config = "rules.words = 'words.txt'\n";
    int criteria = 0;
    for (const bool is_cyrillic : {false, true}) {
        json words;
        for (const Code& word : random_words(random, 30, 4, 4, is_cyrillic)) {
            words.push_back(word.text());
        }
        for (const Rules& kind : all_kinds_of_play()) {
            config += "[[criterion]]\nmetric = 'unsolved'\nfull = 0\npoints = 1\nname = '" +
                      std::to_string(++criteria) + "'\n[criterion.rules]\nwords = " + words.dump() +
                      "\nanswer = '" + answers.at(int(kind.answer)) + "'\nhard_mode = '" +
                      hard_modes.at(int(kind.hard_mode)) + "'\ncows = '" +
                      (kind.cows_anywhere ? "anywhere" : "counted") + "'\n";
        }
    }
    write("a.toml", config);
    const Outcome checked = shell("mkdir class; mv mine.py class\n"
                                  "bullpen autograder a.toml --grade class");
    ASSERT_EQ(checked.status, 0) << checked.err;
    EXPECT_EQ(json::parse(read("results.json")).at("score"), criteria) << read("results.json");
}

TEST_F(PythonWordSdk, WithholdingCoversFitsScoreAndMarks) {
    for (const auto& [call, allowed, withheld] :
         {std::tuple("p.fits('crane')", "search", "candidates"),
          {"p.score('crane', 'slate')", "candidates", "score"},
          {"bullpen.marks('crane', 'slate')", "candidates", "score"}}) {
        write("mine.py", std::string("import bullpen\ndef guess(p):\n ") + call +
                             "\n return p.codes()[len(p.marks())]\n");
        set_rules(std::string("answer = 'marks'\n[assignment]\nwithhold = '") + allowed + "'");
        EXPECT_EQ(play_all("mine.py").at("unsolved"), 0) << call;
        set_rules(std::string("answer = 'marks'\n[assignment]\nwithhold = '") + withheld + "'");
        EXPECT_THAT(play_all("mine.py").at("fault_details").dump(), HasSubstr("withholds"));
    }
}

TEST_F(PythonWordSdk, FreeGuessesAreStoredInMatchesAndReadBack) {
    set_rules("answer = 'marks'\nfree_guesses = true");
    write("mine.py", "def play(game):\n game.ask('eeeee')\n game.ask('zyzzy')\n"
                     " while True:\n  word = game.candidates()[0].text()\n"
                     "  game.ask('qqqqq' if word == 'cynic' else word)\n");
    const std::vector<std::string> arguments{"mine.py", "--config", "a.toml", "--out", "out"};
    const json first = run(arguments);
    const json fault = standing(first, "mine").at("fault_details").at(0);
    EXPECT_EQ(fault.at("history").at(1).at("guess"), "zyzzy");
    EXPECT_EQ(fault.at("history").at(1).at("marks"), "-B---");
    EXPECT_THAT(fault.at("message").get<std::string>(), HasSubstr("no word there has \"q\""));
    EXPECT_EQ(run(arguments), first);
    succeed({"report", "out"});
    EXPECT_THAT(read("out/report.html"), HasSubstr("zyzzy"));
}

} // namespace
} // namespace bullpen::test::word_sdk_test
