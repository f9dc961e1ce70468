#include "harness/entries.hpp"

namespace bullpen::test::repeat_test {
namespace {

const std::string small = "rounds = 6\nrules = {length = 3, digits = '0-6'}\n";

class RepeatTest : public testing::Test, public Workspace {
protected:
    /// `choice` is a C++ expression for a number, which picks the candidate to guess.
    json play_cpp(const std::string& choice) const {
        write("mine.cpp", "#include <bullpen/strategy.hpp>\n#include <chrono>\n#include <ctime>\n"
                          "bullpen::Code guess(const bullpen::Position& p) {\n"
                          "    return p.candidates()[(" +
                              choice +
                              ") % p.candidates().size()];\n"
                              "}\nBULLPEN_STRATEGY(guess)\n");
        return run_config(small + bundled("mine.cpp"))["standings"][0];
    }

    static void expect_an_interval_over_all_rounds(const json& row) {
        EXPECT_EQ(row["repeats"], false);
        EXPECT_EQ(row["random"], false);
        EXPECT_EQ(row["rounds"], 6);
        EXPECT_EQ(row["precision"], "estimated");
    }
};

TEST_F(RepeatTest, OneTossOfACoinWhileLoadingIsNotExact) {
    write("mine.cpp", "#include <bullpen/strategy.hpp>\n#include <random>\n"
                      "const bool heads = std::random_device()() % 2 == 0;\n"
                      "bullpen::Code guess(const bullpen::Position& p) {\n"
                      "    return heads ? p.candidates().front() : p.candidates().back();\n"
                      "}\nBULLPEN_STRATEGY(guess)\n");
    for (int run = 0; run < 8; ++run) {
        const json row = run_config(small + bundled("mine.cpp"), {"--fresh"})["standings"][0];
        EXPECT_EQ(row["repeats"], false);
        EXPECT_EQ(row["rounds"], 6);
    }
}

TEST_F(RepeatTest, PlayThatFollowsTheClockIsNotExact) {
    expect_an_interval_over_all_rounds(play_cpp("std::srand(std::time(nullptr)), std::rand()"));
}

TEST_F(RepeatTest, PlayThatDependsOnEarlierCallsIsNotExactAndTheFindingIsStored) {
    expect_an_interval_over_all_rounds(play_cpp("std::rand()"));
    const Outcome again = bullpen({"run", "t.toml"});
    EXPECT_THAT(again.err, HasSubstr("Reused 6 of 6"));
    EXPECT_THAT(again.out, HasSubstr("doesn't repeat"));
    EXPECT_THAT(again.out, Not(HasSubstr("exact")));
    EXPECT_EQ(bullpen({"report", "reports/t"}).status, 0);
    EXPECT_THAT(read("reports/t/report.html"), HasSubstr("its play doesn't repeat"));
}

TEST_F(RepeatTest, PythonsClockIsSetAheadToo) {
    write("mine.py", "import random, time\n"
                     "def guess(p):\n"
                     "    return random.Random(int(time.time())).choice(p.candidates())\n");
    expect_an_interval_over_all_rounds(run_config(small + bundled("mine.py"))["standings"][0]);
}

TEST_F(RepeatTest, PlayThatFollowsTheSteadyClockInWholeSecondsIsNotExact) {
    expect_an_interval_over_all_rounds(
        play_cpp("std::chrono::steady_clock::now().time_since_epoch() / std::chrono::seconds(1)"));
}

TEST_F(RepeatTest, SleepsAndTimedWaitsKeepTheirLengthUnderAShiftedClock) {
    write("mine.py", "import random, threading, time\n"
                     "for wait in (time.sleep, threading.Event().wait):\n"
                     "    start = time.monotonic()\n"
                     "    wait(0.01)\n"
                     "    assert 0.009 < time.monotonic() - start < 1000\n"
                     "def guess(p):\n"
                     "    return random.Random(int(time.monotonic())).choice(p.candidates())\n");
    const json row = run_config(small + bundled("mine.py"))["standings"][0];
    expect_an_interval_over_all_rounds(row);
    EXPECT_TRUE(row["fault_details"].empty()) << row;
}

TEST_F(RepeatTest, ReadingTheClockWithoutUsingItStaysExact) {
    const json row = play_cpp("std::time(nullptr) < 0");
    EXPECT_EQ(row["repeats"], true);
    EXPECT_EQ(row["precision"], "exact");
    EXPECT_EQ(row["rounds"], 1);
}

} // namespace
} // namespace bullpen::test::repeat_test
