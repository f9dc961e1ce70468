// Before the release, a student sees nothing of the games on private secrets.
#include "harness/course.hpp"
#include "harness/machine.hpp"

namespace bullpen::test::private_secrets_test {
namespace {

using testing::AllOf;

const std::string rules = "rules = {length = 3, digits = '1-6'}\n";
const std::string average =
    "[[criterion]]\nname = 'Average'\nmetric = 'mean'\nfull = 9\npoints = 5\n";

/// It fails on its third guess, and says in every way that it can which games it is in.
const std::string informer = R"(def guess(p):
    left = p.candidates()
    print('saw', *left[:3])
    if len(p.history()) == 2:
        raise ValueError('left ' + ' '.join(map(str, left)))
    return left[0]
)";
const std::string sieve = "def guess(p): return p.candidates()[0]\n";

class PrivateSecrets : public Course {
protected:
    void SetUp() override {
        if (!has_python()) {
            GTEST_SKIP() << "this machine lacks Python's headers or library";
        }
        write("class/fails/mine.py", informer);
        write("class/solves/mine.py", sieve);
    }

    /// All that these students may see early, from `grade` and from Gradescope, but for the figures
    /// of the criteria.
    std::string early_games(const std::string& toml) const {
        fs::remove_all(path() / "out");
        write("a.toml", toml);
        grade();
        std::string seen;
        for (const std::string student : {"fails", "solves"}) {
            for (const char* extension : {".txt", ".html"}) {
                const std::string text = read("out/feedback-public/" + student + extension);
                seen +=
                    text.substr(std::min(text.find("Your points come from"), text.find("With ")));
            }
            seen += gradescope(student).at("output").get<std::string>();
        }
        // An alias is random, and stands at the end of a line.
        return std::regex_replace(seen, std::regex("you are .*"), "");
    }

    json gradescope(const std::string& student) const {
        EXPECT_EQ(bullpen({"autograder", "a.toml", "--grade", "class/" + student}).status, 0);
        return json::parse(read("results.json"));
    }
};

TEST_F(PrivateSecrets, TheEarlyGamesAreTheSameWhateverThePrivateFileHolds) {
    const std::string toml = rules + "secrets.file = 'people.csv'\n" + average;
    write("people.csv", "654,7\n");
    const std::string early = early_games(toml);
    EXPECT_THAT(read("out/feedback/fails.txt"), HasSubstr("with the secret 654"));
    EXPECT_THAT(read("out/feedback/fails.txt"), Not(HasSubstr("only examples")));
    EXPECT_THAT(early, AllOf(HasSubstr("only examples"), HasSubstr("on all 120 secrets"),
                             HasSubstr("ValueError: left"), HasSubstr("Where it loses guesses")));
    write("people.csv", "615,2\n526\n");
    EXPECT_EQ(early_games(toml), early);
}

TEST_F(PrivateSecrets, TheEarlyGamesAreTheStudentsSampleWhateverTheTeachersSeed) {
    const std::string toml = rules + "secrets = 4\nrounds = 2\n" + average;
    const std::string early = early_games("seed = 'one that nobody would guess'\n" + toml);
    const std::string first_final = read("out/feedback/fails.txt");
    EXPECT_EQ(early_games("seed = 'another that nobody would guess'\n" + toml), early);
    EXPECT_NE(read("out/feedback/fails.txt").substr(0, 400), first_final.substr(0, 400));

    shell("bullpen handout a.toml | sed '/^rounds/d' > students.toml");
    const std::string own = bullpen({"check", "class/fails", "--config", "students.toml"}).out;
    std::smatch secret;
    ASSERT_TRUE(std::regex_search(own, secret, std::regex("has (the secret \\d+)"))) << own;
    EXPECT_THAT(early, HasSubstr(secret.str(1)));
}

TEST_F(PrivateSecrets, ACriterionsOwnFileIsPrivateToo) {
    write("people.csv", "654\n");
    const std::string toml =
        rules + "secrets = ['123']\n" + average + "secrets.file = 'people.csv'\n";
    const std::string early = early_games(toml);
    write("people.csv", "526\n");
    EXPECT_EQ(early_games(toml), early);
}

TEST_F(PrivateSecrets, AFileThatStudentsAreGivenIsPublic) {
    write("people.csv", "654\n");
    EXPECT_THAT(early_games(rules +
                            "secrets.file = 'people.csv'\nassignment.provide = ['people.csv']\n" +
                            average),
                AllOf(HasSubstr("with the secret 654"), Not(HasSubstr("only examples"))));
}

TEST_F(PrivateSecrets, WithOnlyHiddenCriteriaNoGameIsShownButABrokenStrategyIsToldWhy) {
    write("people.csv", "654\n");
    write("class/typo/mine.py", "def guess(p)\n");
    write("a.toml", rules + "secrets.file = 'people.csv'\n" + average + "hidden = true\n");
    grade();
    EXPECT_THAT(read("out/feedback-public/fails.txt"),
                Not(testing::ContainsRegex("654|bull|left")));
    EXPECT_THAT(read("out/feedback-public/typo.txt"), HasSubstr("SyntaxError"));
    const json results = gradescope("fails");
    EXPECT_EQ(results["output"], "a\n");
    EXPECT_EQ(results["tests"][0]["visibility"], "after_published");
    EXPECT_THAT(results["tests"][0]["output"], HasSubstr("with the secret 654"));
    EXPECT_THAT(gradescope("typo")["output"], HasSubstr("SyntaxError"));
}

TEST_F(PrivateSecrets, ANoteFromAPrivateGameReachesNoPublicOneEvenWithoutASandbox) {
    const std::string note = (path() / "note").string();
    write("class/spy/mine.py", "import os\nNOTE = '" + note + R"('
def guess(p):
    if len(p.codes()) == 120:
        open(NOTE, 'a').write(str(p.history()))
    elif os.path.exists(NOTE):
        raise ValueError('I took a note')
    return p.candidates()[0]
)");
    write("people.csv", "654\n");
    write("a.toml", rules + "sandbox = 'off'\nsecrets.file = 'people.csv'\n" + average +
                        "hidden = true\n[[criterion]]\nmetric = 'worst'\nfull = 9\npoints = "
                        "1\nrules.length = 2\n");
    EXPECT_THAT(gradescope("spy")["output"], HasSubstr("It solved every game"));
    EXPECT_TRUE(fs::exists(note));
}

} // namespace
} // namespace bullpen::test::private_secrets_test
