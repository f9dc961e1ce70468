// The secrets are 10, 12, 20 and 21. With free guesses, all nine rows of two digits are guesses.
#include "harness/entries.hpp"

namespace bullpen::test::free_guesses_test {
namespace {

std::string rules(bool is_free) {
    return std::string(
               "[rules]\nlength = 2\ndigits = '0-2'\nleading_zero = false\nfree_guesses = ") +
           (is_free ? "true\n" : "false\n");
}

TEST(FreeGuesses, TheRefereeAcceptsThemFromPluginsAndProgramsOnlyIfTheRulesSaySo) {
    const Workspace here;
    here.write("program.py",
               "for code in ['00', '10', '12', '20', '21']:\n    print(code); input(); input()\n");
    for (const bool is_free : {false, true}) {
        const json results = here.run_config(
            rules(is_free) + entry("zeros", "naughty", "where = '0', guess = '00'") +
                entry("three", "naughty", "where = '0', guess = '33'"),
            {"program.py"});
        EXPECT_EQ(standing(results, "zeros").at("total"), is_free ? 2 + 3 + 2 + 3 : 4 * 51);
        EXPECT_EQ(standing(results, "program").at("total"), is_free ? 2 + 3 + 4 + 5 : 4 * 51);
        EXPECT_EQ(standing(results, "three").at("faults").at("illegal_guess"), 4);
        EXPECT_EQ(here.bullpen({"report", "reports/t"}).status, 0);
    }
}

TEST(FreeGuesses, TheSdksTellGuessesFromSecrets) {
    const Workspace here;
    here.write("a.cpp", R"(#include <bullpen/strategy.hpp>
        bullpen::Code guess(const bullpen::Position& p) {
            const bullpen::Rules& r = p.rules();
            const bullpen::Code zeros("00");
            const bool right = r.length == 2 && r.highest == 2 && !r.repeats && !r.leading_zero &&
                r.free_guesses &&
                p.codes().size() == 4 && p.guesses().size() == 9 && !p.rules().allows(zeros) &&
                p.rules().allows_guess(zeros) && p.parts(zeros).largest() > 0;
            return right ? p.candidates().front() : bullpen::Code("99");
        }
        BULLPEN_STRATEGY(guess))");
    here.write(
        "b.py",
        "def guess(p):\n    rules = p.rules()\n"
        "    assert rules.free_guesses and rules.allows_guess('00') and not rules.allows('00')\n"
        "    assert (len(p.codes()), len(p.guesses()), rules.repeats) == (4, 9, False)\n"
        "    return p.candidates()[0]\n");
    const json results = here.run_config(rules(true), {"a.cpp", "b.py"});
    EXPECT_EQ(standing(results, "a").at("unsolved"), 0);
    EXPECT_EQ(standing(results, "b").at("unsolved"), 0);
}

TEST(FreeGuesses, APositionServerIsToldInALineOfItsOwn) {
    const Workspace here;
    here.write("server.py", "print('bullpen 1', flush=True)\nlines = [input()]\n"
                            "while not lines[-1].startswith('rules'): lines.append(input())\n"
                            "print('decline', ', '.join(lines), flush=True)\n");
    EXPECT_EQ(standing(here.run_config(rules(true), {"server.py"}), "server").at("reason"),
              "free_guesses, rules 2 0 2 0 0");
    EXPECT_EQ(standing(here.run_config(rules(false), {"server.py"}), "server").at("reason"),
              "rules 2 0 2 0 0");
}

TEST(FreeGuesses, APersonMayMakeOneButNotHideOne) {
    const Workspace here;
    here.write("t.toml", rules(true));
    EXPECT_THAT(here.bullpen({"play", "--config", "t.toml", "--secret", "20"}, "00\n20\n").out,
                HasSubstr("1. 00  1 bull, 0 cows"));
    EXPECT_EQ(here.bullpen({"play", "--config", "t.toml", "--secret", "00"}).status, 2);
}

TEST(FreeGuesses, TheLimitOnCodesCoversGuessesAndTheClassicOptimumDoesNotApply) {
    const Workspace here;
    here.write("large.toml", "[rules]\nlength = 8\nfree_guesses = true\n");
    EXPECT_THAT(here.bullpen({"run", "large.toml", "sieve"}).err,
                testing::AllOf(HasSubstr("large.toml:1:"), HasSubstr("too many codes")));
    const json results =
        here.run_config("rules = {digits = '1-9', free_guesses = true}", {"optimal"});
    EXPECT_EQ(standing(results, "optimal").at("status"), "unsupported");
    EXPECT_EQ(results.at("optimum"), nullptr);
}

} // namespace
} // namespace bullpen::test::free_guesses_test
