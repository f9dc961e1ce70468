// The class is made up. docs/grades.md describes it.
#include "harness/course.hpp"

#include <fmt/format.h>

#include <set>

namespace bullpen::test::copying_test {
namespace {

/// Each is the body of guess(), where `c` is the list of candidates and `p` the position.
const std::vector<std::string> textbook_methods{
    "return c[0]",
    "return c[-1]",
    "return c[len(c) // 2]",
    "return next((x for x in c if x[0] != 0), c[0])",
    "return c[p.random(len(c))]",
    "return p.best_guess(max_of(lambda n: n))",
    "return p.best_guess(sum_of(lambda n: n * n))",
    "return p.best_guess(sum_of(lambda n: n * math.log2(n)))",
    "return p.best_guess(sum_of(lambda n: -1))",
    "return min(c, key=lambda g: max(p.parts(g)))",
    "return min(reversed(c), key=lambda g: max(p.parts(g)))",
    "return max(c, key=lambda g: len(p.parts(g)))",
    "return max(c, key=lambda g: -sum(n / len(c) * math.log(n / len(c)) for n in p.parts(g)))",
    "return min(c, key=lambda g: sum(n * n for n in p.parts(g)) / len(c))"};

std::string in_python(const std::string& opening, const std::string& body) {
    return fmt::format("import math\nfrom bullpen import *\ndef guess(p):\n    c = p.candidates()\n"
                       "    if not p.history(): return '{}'\n    {}\n",
                       opening, body);
}

std::string in_cpp(const std::string& body) {
    return "#include <bullpen/strategy.hpp>\nbullpen::Code pick(const bullpen::Position& state) {\n"
           "const auto left = state.candidates();\nif (state.history().empty()) return "
           "bullpen::Code(\"0123\");\n" +
           body + "\n}\nBULLPEN_STRATEGY(pick)\n";
}

class Copying : public Course {
protected:
    Copying() { write("a.toml", "criterion = [{metric = 'unsolved', full = 0, points = 1}]"); }

    std::set<std::string> near_twins() const {
        std::set<std::string> pairs;
        for (const CsvRow& row : table("out/near-twins.csv")) {
            pairs.insert(row.at("student") + " and " + row.at("other"));
        }
        return pairs;
    }
};

TEST_F(Copying, FiveDisguisedCopiesAreFoundInAClassOfAHundredAndNobodyElse) {
    const std::vector<std::string> openings{"0123", "1234", "0123", "9876", "0123", "1234"};
    for (std::size_t k = 0; k < 84; ++k) {
        write(fmt::format("class/textbook{}.py", k),
              in_python(openings[k / textbook_methods.size()],
                        textbook_methods[k % textbook_methods.size()]));
    }
    for (int k = 0; k < 6; ++k) {
        write(fmt::format("class/inventor{}.py", k),
              in_python("0123", fmt::format("return c[len(c) * {} // 13]", (2 * k) + 1)));
    }
    const std::vector<std::string> originals{
        "return c[len(c) // 3]", "return c[(7 * len(p.history()) + 3) % len(c)]",
        "return max(c, key=lambda g: (sum(g), g))",
        "return min(c[::3], key=lambda g: max(p.parts(g)))",
        "return min(c, key=lambda g: tuple(reversed(tuple(g))))"};
    for (std::size_t k = 0; k < originals.size(); ++k) {
        write(fmt::format("class/author{}.py", k), in_python("0123", originals[k]));
    }
    write("class/renamed.py",
          in_python("0123", "left = c; third = len(left) // 3; return left[third]"));
    write("class/translated.cpp",
          in_cpp("return left[(3 + state.history().size() * 7) % left.size()];"));
    write("class/new_ending.py",
          in_python("0123", "if len(c) < 12: return c[0]\n    " + originals[2]));
    write("class/some_branches.py",
          in_python("0123",
                    "if p.history()[0].answer.bulls == 1: return c[-1]\n    " + originals[3]));
    write("class/new_second_guess.py",
          in_python("0123", "if len(c) == 1440: return '1456'\n    " + originals[4]));
    grade();
    EXPECT_EQ(near_twins(),
              (std::set<std::string>{"author0 and renamed", "author1 and translated",
                                     "author2 and new_ending", "author3 and some_branches",
                                     "author4 and new_second_guess"}));
    const CsvRow scores = grades();
    EXPECT_EQ(std::ranges::count(scores, "1", &CsvRow::value_type::second), 100);
    EXPECT_THAT(grades("notes")["translated"], HasSubstr("near-twin of author1"));
    EXPECT_EQ(shell("grep -rl twin out/feedback*/ out/leader* 2>&1").out, "");
}

TEST_F(Copying, TheEvidenceIsShownAndABaselineIsNoSignOfCopying) {
    const std::string unusual = in_python("0123", "return c[len(c) // 3]");
    write("class/ada.py", unusual);
    write("class/bo.py", in_python("0123", "return c[0]"));
    grade();
    write("again.py", unusual + "# mine\n");
    grade("again.py --only bo");
    EXPECT_THAT(read("out/near-twins.csv"),
                HasSubstr("after 0123 (0 bulls, 2 cows), with 1260 candidates, both guess "));
    EXPECT_THAT(near_twins(), testing::ElementsAre("ada and bo"));
    write("taught.py", unusual);
    write("a.toml", read("a.toml") + "\nstrategy = [{use = 'taught.py'}]");
    grade();
    EXPECT_THAT(near_twins(), testing::IsEmpty());
}

TEST_F(Copying, TheSourcesAreLaidOutForToolsThatCompareThem) {
    write("class/Ada King_1_assignsubmission_file/src/a.py", in_python("0123", "return c[0]"));
    write("class/Ada King_1_assignsubmission_file/report.pdf", "%PDF");
    hand_in("class/Bo Chen_2_assignsubmission_file/b.so", "sieve");
    write("out/source-comparison/base/lecture.py", "");
    grade();
    EXPECT_EQ(
        shell("cd out/source-comparison; find . -type f | sort").out,
        "./base/bullpen-starter.py\n./base/lecture.py\n./info.csv\n./students/Ada King/src/a.py\n");
    EXPECT_THAT(table("out/source-comparison/info.csv"),
                testing::ElementsAre(
                    CsvRow{{"filename", "students/Ada King/src/a.py"}, {"full_name", "Ada King"}}));
}

} // namespace
} // namespace bullpen::test::copying_test
