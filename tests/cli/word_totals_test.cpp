// The English lists, and the configs and pages that use them.
#include "harness/course.hpp"
#include "harness/machine.hpp"

namespace bullpen::test::word_totals_test {
namespace {

class English : public Course {
protected:
    void SetUp() override {
        if (!fs::exists(build_dir() / "share/bullpen/words/english.txt") ||
            !fs::exists(build_dir() / "share/bullpen/words/english-common.txt")) {
            GTEST_SKIP() << "Bullpen was built without the English lists";
        }
    }

    /// Each figure is "TOTAL/WORST". They come from a separate program, for SCOWL 2020.12.07.
    void expect_figures(const std::string& rules, const std::vector<std::string>& figures) const {
        write("a.toml",
              "[rules]\nwords = 'english-common'\nmore_guesses = 'english'\nlength = 5\n" + rules);
        const std::vector<std::string> names{"sieve", "minimax", "expected-size", "entropy",
                                             "most-parts"};
        std::vector<std::string> arguments = names;
        arguments.insert(arguments.end(), {"--config", "a.toml"});
        const json results = run(arguments);
        std::vector<std::string> found;
        for (const std::string& name : names) {
            const json row = standing(results, name);
            found.push_back(row.at("total").dump() + '/' + row.at("worst").dump());
        }
        EXPECT_EQ(found, figures);
    }
};

TEST_F(English, Marks) {
    expect_figures("answer = 'marks'", {"17184/12", "13522/6", "13021/6", "12964/6", "13039/7"});
}

TEST_F(English, MarksWithHints) {
    expect_figures("answer = 'marks'\nhard_mode = 'hints'",
                   {"17184/12", "14447/13", "13986/12", "13855/11", "13862/11"});
}

TEST_F(English, StrictMarks) {
    expect_figures("answer = 'marks'\nhard_mode = 'strict'",
                   {"17184/12", "14459/13", "13997/12", "13866/11", "13873/11"});
}

TEST_F(English, MarksWithCowsAnywhere) {
    expect_figures("answer = 'marks'\ncows = 'anywhere'",
                   {"17556/12", "13553/7", "13023/6", "12981/6", "13067/7"});
}

TEST_F(English, BullsAndCows) {
    expect_figures("", {"21025/13", "17596/7", "17278/7", "17239/7", "17454/8"});
}

TEST_F(English, Shared) {
    expect_figures("answer = 'shared'",
                   {"28711/18", "25061/11", "24678/11", "24527/11", "26713/21"});
}

TEST_F(English, Bulls) {
    expect_figures("answer = 'bulls'",
                   {"34903/20", "27157/13", "26695/13", "26523/13", "32519/18"});
}

TEST_F(English, TheExampleAssignmentGradesItsClass) {
    if (!has_python()) {
        GTEST_SKIP() << "this machine lacks Python's headers or library";
    }
    fs::copy(source_dir() / "configs/wordle-assignment", path(), fs::copy_options::recursive);
    fs::copy(path() / "assignment.toml", path() / "a.toml");
    fs::copy(path() / "starter.py", path() / "class");
    grade();
    EXPECT_EQ(grades()["student-01"], "100");
    EXPECT_EQ(grades()["starter"], "20");
    EXPECT_EQ(grades("Other rules")["student-03"], "0");
}

} // namespace
} // namespace bullpen::test::word_totals_test
