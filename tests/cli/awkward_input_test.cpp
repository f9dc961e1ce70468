// Words, lists and files that are odd or far too large.
#include "harness/course.hpp"

namespace bullpen::test::awkward_input_test {
namespace {

class AwkwardInput : public Course {
protected:
    std::string complaint_about(const std::string& list) {
        write("words.txt", list);
        write("a.toml", "[rules]\nwords = 'words.txt'\n");
        const Outcome outcome = bullpen({"run", "sieve", "--config", "a.toml"});
        EXPECT_EQ(outcome.status, 2);
        return outcome.err;
    }
};

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int time = 0; time < times; ++time) {
        all += text;
    }
    return all;
}

TEST_F(AwkwardInput, TheCommandOfAFaultQuotesItsSecret) {
    write("words.txt", "aaaa\n$(x)\n-1*2\n`id`\nb'\"c\n");
    write("a.toml", "[rules]\nwords = 'words.txt'\n[limits]\nguesses = 1\n");
    for (const char* secret : {"$(x)", "-1*2", "`id`", "b'\"c"}) {
        write("one.toml", "secrets = ['''" + std::string(secret) + "''']\n" + read("a.toml"));
        const json results = run({"sieve", "--config", "one.toml"});
        const Outcome again =
            shell(standing(results, "sieve").at("fault_details").at(0).at("command"));
        EXPECT_THAT(again.out + again.err, HasSubstr("1. aaaa")) << secret;
    }
}

TEST_F(AwkwardInput, AHugeRowOfWordsIsRefused) {
    EXPECT_THAT(complaint_about(repeated("crane,", 100'000)), HasSubstr("several words"));
}

TEST_F(AwkwardInput, AHugeRunOfAccentsIsRefused) {
    EXPECT_THAT(complaint_about("abc\nabd\nabe\na" + repeated("\u0301\u0316", 200'000)),
                HasSubstr("words.txt:4:"));
}

TEST_F(AwkwardInput, ResultsKeepFewFaultsOfVeryLongGames) {
    write("stuck.py", "def guess(position): return '0123'\n");
    const auto faults_at = [&](const std::string& limit) {
        const json results = run_config(
            "secrets = ['4567', '0456', '0145', '1045']\n[limits]\nguesses = " + limit + "\n",
            {"stuck.py"});
        EXPECT_EQ(standing(results, "stuck").at("faults").at("out_of_guesses"), 4);
        return standing(results, "stuck").at("fault_details").size();
    };
    EXPECT_EQ(faults_at("50"), 4);
    EXPECT_EQ(faults_at("700"), 2);
}

TEST_F(AwkwardInput, AFileThatADriverCannotIncludeIsToBeRenamed) {
    write("driver.c", "#include BULLPEN_STUDENT_FILE\nint main(void) { return first(); }\n");
    write("a.toml", "[assignment]\nlanguages = ['c']\nprovide = ['driver.c']\nmain = 'driver.c'\n"
                    "[[criterion]]\nmetric = 'unsolved'\nfull = 0\npoints = 1\n");
    write("class/ada/my \"best\" one.c", "int first(void) { return 0; }\n");
    grade();
    EXPECT_THAT(read("out/grades.csv"), HasSubstr("rename your file"));
}

} // namespace
} // namespace bullpen::test::awkward_input_test
