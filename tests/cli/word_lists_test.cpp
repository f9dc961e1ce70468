// Word lists as people save them, and the copies that results and classes keep of them.
#include "harness/word_game.hpp"

#include <fmt/format.h>

namespace bullpen::test::word_lists_test {
namespace {

class WordLists : public WordGame {
protected:
    /// The secrets that a list with this text gives, or else the message.
    std::string secrets_in(const std::string& text, const std::string& rules = "") const {
        write("words.txt", text);
        write("a.toml", "[rules]\nwords = 'words.txt'\n" + rules);
        const Outcome outcome = shell("bullpen run sieve --config a.toml --out out");
        if (outcome.status != 0) {
            return outcome.err;
        }
        const json list = json::parse(read("out/results.json"))["settings"]["rules"]["words"];
        return read("out/lists/" + list.at("fingerprint").get<std::string>() + ".txt");
    }

    void set_assignment() const {
        write("words.txt", read("words.txt") + "hush\nveil\n");
        write("hidden.txt", "vexed\nwaltz\n");
        write("open.txt", "кошка\nмошка\n");
        const std::string criterion = "[[criterion]]\nmetric = 'mean'\nfull = 0\nzero = 10\n"
                                      "points = 100\n";
        set_rules("answer = 'marks'\nlength = 5\n" + criterion + "name = 'usual'\n" + criterion +
                  "name = 'open'\nrules = {words = 'open.txt', hard_mode = 'hints'}\n" + criterion +
                  "name = 'other'\nhidden = true\nrules.words = 'hidden.txt'\n" + criterion +
                  "name = 'short'\nhidden = true\nrules = {length = 4, more_guesses = []}\n");
        hand_in("class/ann.so", "entropy");
    }
};

TEST_F(WordLists, AreReadAsPeopleSaveThem) {
    for (const char* text :
         {"\ufeffCrane\r\n\r\nSLATE \r\ncrane\r\ntrace", "word\ncrane\nslate\ntrace\n",
          "My list\nword;count\ncrane;3\nslate;2\ntrace;1\n", "crane 3\nslate 2\ntrace 1\n",
          "count,word\n7,crane\n12,slate\n3,trace\n", "word,count\ncrane,n/a\nslate,2\ntrace,1\n",
          "1. crane\n2. slate\n3. trace\n", "My list\n1) crane\n2) slate\n3) trace\n",
          "'crane',\n'slate',\n'trace',\n", "id,word\n1,crane\n2,slate\n3,trace\n",
          "\"crane\",\n\"slate\",\n\"trace\",\n"}) {
        EXPECT_EQ(secrets_in(text), "crane\nslate\ntrace\n") << text;
    }
    EXPECT_EQ(secrets_in("Е\u0308ж\nёж\nеж\n"), "еж\nёж\n");
}

TEST_F(WordLists, AFirstLineThatCouldBeAWordIsOne) {
    EXPECT_EQ(secrets_in("words\ncrane\nslate\n"), "crane\nslate\nwords\n");
    EXPECT_EQ(secrets_in("crane\ncat\ndog\n", "length = 5"), "crane\n");
}

TEST_F(WordLists, OneThatCannotBeMeantIsRefusedWithItsLine) {
    EXPECT_THAT(secrets_in("crane\nslate\ncat\ntrace\n"), HasSubstr("words.txt:3:"));
    EXPECT_THAT(secrets_in("crane\ncat\n"), HasSubstr("words.txt:2:"));
    EXPECT_THAT(secrets_in("crane,4\nslate,3\ncat,2\ndog,1\n"), HasSubstr("words.txt:3:"));
    EXPECT_THAT(secrets_in(R"(["crane","slate","trace"])"), HasSubstr("words.txt:1:"));
    EXPECT_THAT(secrets_in("crane slate trace\n"), HasSubstr("words.txt:1:"));
    EXPECT_THAT(secrets_in("crane\nslate\ngr\xf6\xdf!\n"), HasSubstr("words.txt:3:"));
}

TEST_F(WordLists, ARowThatAddsUpTheOthersIsNoWord) {
    EXPECT_THAT(secrets_in("word,count\ncrane,5\nslate,22\nTotal,27\n"),
                HasSubstr("words.txt:4: the row \"Total\" adds up"));
    EXPECT_THAT(secrets_in("кошка;5\nмышка;22\nИтого;27\n"), HasSubstr("words.txt:3:"));
    EXPECT_EQ(secrets_in("cat,5\ndog,22\nTotal,27\n", "length = 3"), "cat\ndog\n");
    EXPECT_EQ(secrets_in("crane,1\nslate,1\ntrace,2\ntotal,3\n"), "crane\nslate\ntotal\ntrace\n");

    write("a.toml", "secrets.file = 'people.csv'\n" + read("a.toml"));
    write("people.csv", "crane,5\nslate,22\nTotal,27\n");
    EXPECT_THAT(shell("bullpen run sieve --config a.toml").err, HasSubstr("people.csv:3:"));
}

TEST_F(WordLists, AGuessThatIsTooLongForThemIsQuotedAsItWasMade) {
    for (const auto& [guess, shown] :
         {std::pair("cranes", "cranes"), {"strategies", "strategi??"}}) {
        write("long.py", "def guess(position):\n    return '" + std::string(guess) + "'\n");
        EXPECT_THAT(shell("bullpen play long.py --config a.toml --secret crane").out,
                    HasSubstr('"' + std::string(shown) + "\" has"));
    }
}

TEST_F(WordLists, AFileOfSecretsMayHaveAHeaderThatLooksLikeAWord) {
    write("a.toml", "secrets.file = 'people.csv'\n" + read("a.toml"));
    for (const char* header : {"", "guess,count\n", "word;times\n", "Top 100 words\nsecret\n"}) {
        const std::string mark = std::string_view(header).starts_with("word;") ? ";" : ",";
        write("people.csv", fmt::format("{0}CRANE{1}2\nslate{1}3\n", header, mark));
        EXPECT_EQ(play_all("sieve").at("games"), 5) << header;
    }
    write("people.csv", "crané\nslate\n");
    EXPECT_THAT(shell("bullpen run sieve --config a.toml").err, HasSubstr("people.csv:1:"));
}

TEST_F(WordLists, EditingAListPlaysAgainAndResultsOpenWithoutIt) {
    const std::string command = "bullpen run sieve --config a.toml --out out";
    ASSERT_EQ(shell(command).status, 0);
    EXPECT_THAT(shell(command).err, HasSubstr("Reused"));
    for (const char* list : {"words.txt", "more.txt"}) {
        write(list, read(list) + (list[0] == 'w' ? "zebra\n" : "zesty\n"));
        EXPECT_THAT(shell(command).err, Not(HasSubstr("Reused"))) << list;
    }
    const Outcome report = shell("rm *.txt a.toml out/report.html; bullpen report out");
    ASSERT_EQ(report.status, 0) << report.err;
    EXPECT_THAT(read("out/report.html"), HasSubstr("a list of 10"));
}

TEST_F(WordLists, FeedbackShowsTheirGamesAsTiles) {
    set_assignment();
    succeed({"grade", "a.toml", "class", "--out", "out"});
    EXPECT_THAT(read("out/feedback/ann.html"),
                HasSubstr("One of its longest:\n    1. <span class=\"tiles\""));
}

TEST_F(WordLists, ShardsGiveTheResultsOfOneRun) {
    write("a.toml", "secrets = 4\nrounds = 3\n" + read("a.toml") +
                        "[[strategy]]\nuse = 'entropy'\n[[strategy]]\nuse = 'random-consistent'\n");
    succeed({"run", "a.toml", "--out", "shared", "--shard", "0/2"});
    succeed({"run", "a.toml", "--out", "shared", "--shard", "1/2"});
    EXPECT_EQ(without_times(run({"a.toml", "--out", "shared"})), without_times(run({"a.toml"})));
}

TEST_F(WordLists, TheStudentsCopyStandsAloneAndLacksTheWordsOfHiddenCriteria) {
    set_assignment();
    grade();
    const std::string copy = succeed({"handout", "a.toml"}).out;
    for (const char* hidden : {"vexed", "hidden", "hush"}) {
        EXPECT_THAT(copy, Not(HasSubstr(hidden)));
    }
    write("student/a.toml", copy);
    const Outcome own = shell("rm *.txt; bullpen grade student/a.toml class --out own");
    ASSERT_EQ(own.status, 0) << own.err;
    for (const char* file : {"results.json", "trial-2/results.json"}) {
        EXPECT_EQ(json::parse(read(fs::path("own") / file))["settings"]["rules"],
                  json::parse(read(fs::path("out") / file))["settings"]["rules"]);
    }
}

TEST_F(WordLists, TheStudentsCopyLacksTheUsualListIfOnlyHiddenCriteriaPlayIt) {
    write("hidden.txt", "vexed\nwaltz\nzonal\n");
    write("open.txt", "cat\ndog\n");
    const std::string criterion = "[[criterion]]\nmetric = 'mean'\nfull = 9\npoints = 1\n";
    for (const std::string secrets : {"'all'", "3", "['waltz']"}) {
        write("a.toml", fmt::format("secrets = {0}\n[rules]\nwords = 'hidden.txt'\nlength = 5\n"
                                    "{1}name = 'other'\nhidden = true\n"
                                    "{1}rules = {{words = 'open.txt', length = 3}}\n",
                                    secrets, criterion));
        const std::string copy = succeed({"handout", "a.toml"}).out;
        EXPECT_THAT(copy, Not(HasSubstr("waltz")));
        write("copy.toml", copy);
        EXPECT_THAT(succeed({"check", "sieve", "--config", "copy.toml"}).out, HasSubstr("1.5"));
    }
}

TEST_F(WordLists, TheAutograderHasEveryList) {
    set_assignment();
    write("a.toml", read("a.toml") + "[assignment]\nlanguages = ['library']\n");
    grade();
    const Outcome graded = shell("bullpen autograder a.toml && rm *.txt &&"
                                 "unzip -q autograder.zip assignment.toml &&"
                                 "bullpen autograder assignment.toml --grade class");
    ASSERT_EQ(graded.status, 0) << graded.err;
    double score = 0;
    const json results = json::parse(read("results.json"));
    for (const json& criterion : results.at("tests")) {
        score += criterion.value("score", 0.0);
    }
    EXPECT_NEAR(score, std::stod(grades()["ann"]), 1e-9);
    EXPECT_GT(score, 300);
}

TEST_F(WordLists, AListAmongTheStrategiesIsNeitherAnEntryNorASubmission) {
    hand_in("class/ann.so", "entropy");
    write("class/words.txt", read("words.txt"));
    write("a.toml", "criterion = [{metric = 'mean', full = 6, points = 1}]\n"
                    "rules.words = 'class/words.txt'\n");
    EXPECT_EQ(run({"class", "--config", "a.toml"}).at("standings").size(), 1);
    grade();
    EXPECT_EQ(grades(), (CsvRow{{"ann", "1"}}));
}

} // namespace
} // namespace bullpen::test::word_lists_test
