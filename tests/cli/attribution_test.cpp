#include "harness/random_class.hpp"
#include "harness/workspace.hpp"

#include <map>
#include <regex>
#include <tuple>

namespace bullpen::test::attribution_test {
namespace {

/// There are twelve secrets, and each that is solved earns a point.
class Attribution : public testing::Test, public Workspace {
protected:
    Attribution() {
        write("a.toml",
              "title = \"Lab\"\n[limits]\nguesses = 12\n[rules]\nlength = 2\ndigits = \"0-3\"\n"
              "[[criterion]]\nmetric = \"unsolved\"\nfull = 0\nzero = 1\npoints = 12\n");
    }

    static std::string solving(int secrets) {
        return "CODES = [a + b for a in '0123' for b in '0123' if a != b]\n"
               "def guess(position):\n    return CODES[len(position.history()) % " +
               std::to_string(secrets) + "]\n";
    }

    int score_by_check(int secrets) const {
        write("mine.py", solving(secrets));
        const std::string said = shell("bullpen check mine.py --config a.toml").out;
        std::smatch score;
        EXPECT_TRUE(std::regex_search(said, score, std::regex("Score\\D*(\\d+)"))) << said;
        return score.empty() ? -1 : std::stoi(score[1]);
    }

    /// class.zip holds a student's zip, whose helper is found only if its name is read rightly.
    void zip_class(const std::string& encoding, const std::string& student,
                   const std::string& helper) const {
        write("helper.py", solving(12));
        const Outcome made =
            shell("python3 -X utf8 - " + encoding + ' ' + student + ' ' + helper, R"(
import io, sys, zipfile
encoding, student, helper = sys.argv[1:]
def zipped(name, content, marked):
    raw, out = name.encode(encoding), io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("#" * len(raw), content)
        archive.writestr(*marked)
    return out.getvalue().replace(b"#" * len(raw), raw)
code = open("helper.py").read()
inner = zipped(helper + ".py", code.replace("def guess", "def pick"),
               ("main.py", f"import {helper}\ndef guess(p):\n    return {helper}.pick(p)\n"))
open("class.zip", "wb").write(zipped(student + ".zip", inner, ("Zoë.py", code)))
)");
        ASSERT_EQ(made.status, 0) << made.err;
    }
};

TEST_F(Attribution, InRandomClassesEachStudentGetsWhatCheckGaveThemOrAWarningHasIt) {
    std::map<int, int> checked{{0, 0}};
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        const RandomClass made = random_class(seed);
        SCOPED_TRACE(made.gradebook + testing::PrintToString(made.files));
        const std::string folder = "class-" + std::to_string(seed);
        for (const auto& [name, work] : made.files) {
            write(fs::path(folder) / name, solving(work));
            if (!checked.contains(work)) {
                checked[work] = score_by_check(work);
                EXPECT_EQ(checked[work], work);
            }
        }
        write("book.csv", made.gradebook);
        const Outcome outcome =
            bullpen({"grade", "a.toml", folder, "--gradebook", "book.csv", "--out", "out"});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        const std::vector<int> cells = grades_in(read("out/gradebook.csv"));
        for (std::size_t at = 0; at < made.students.size(); ++at) {
            const RandomClass::Student& student = made.students[at];
            const int score = checked.at(student.work);
            if (cells.at(at) != 0 || student.is_findable) {
                EXPECT_EQ(cells[at], score) << student.name;
            } else if (student.work != 0) {
                EXPECT_THAT(outcome.err, HasSubstr("scored " + std::to_string(score) + ", but"));
            }
        }
    }
}

TEST_F(Attribution, TheTeacherNamesTheCodePageOfAllZips) {
    // In CP932, the second byte of 表 is a backslash's.
    for (const auto& [encoding, student, helper] :
         {std::tuple{"CP866", "Иван", "помощник"}, std::tuple{"cp932", "表田", "予定表"}}) {
        zip_class(encoding, student, helper);
        const Outcome outcome =
            bullpen({"grade", "a.toml", "class.zip", "--out", "out", "--zip-encoding", encoding});
        EXPECT_THAT(outcome.out, HasSubstr(std::string("12.00  ") + student + '\n'));
        EXPECT_THAT(outcome.out, HasSubstr("12.00  Zoë\n"));
        EXPECT_THAT(outcome.err, Not(HasSubstr("--zip-encoding")));
    }
}

TEST_F(Attribution, NamesWhoseCodePageWasGuessedGetAWarningThatNamesTheFlag) {
    zip_class("CP866", "ivan", "помощник");
    for (const std::string flag : {"", "--zip-encoding UTF-8"}) {
        const Outcome outcome = shell("bullpen grade a.toml class.zip --out out " + flag);
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err, HasSubstr("name their code page with --zip-encoding"));
        EXPECT_THAT(outcome.out, HasSubstr("none  ivan"));
    }
}

TEST_F(Attribution, AnUnknownCodePageIsAUsageError) {
    write("class/ada.py", solving(1));
    for (const char* name : {"klingon", "UTF-16"}) {
        const Outcome outcome =
            bullpen({"grade", "a.toml", "class", "--out", "out", "--zip-encoding", name});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(std::string(name) + "\" isn't a code page"));
    }
    EXPECT_FALSE(fs::exists(path() / "out"));
}

} // namespace
} // namespace bullpen::test::attribution_test
