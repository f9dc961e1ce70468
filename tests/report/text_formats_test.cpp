#include "example.hpp"
#include "harness/turns.hpp"
#include "report/formats.hpp"
#include "report/text/csv_writer.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace bullpen::test::text_formats_test {
namespace {

using namespace config;
using namespace tournament;
using namespace standings;
using namespace report;

using testing::HasSubstr;
using testing::Not;

TEST(Table, ShowsNumbersReasonsAndTheFirstFaultOfEachVerdict) {
    EXPECT_EQ(as_table(example()),
              R"(Rank  Strategy    Mean  95% interval  Worst  Unsolved  CPU time
   1  first     1.7500         exact      2         0    0.25 s
   2  dice      2.0000      ± 0.5000      2         0    0.00 s
   3  shaky     8.0000       unknown     10         3   12.00 s
   -  typo      broken: no main

Where an interval is unknown, raise "rounds" in the config.

Unsolved by shaky: 3 games (1 out_of_guesses, 2 error)
  error after 0123 (0B 1C): no idea
    bullpen play shaky --secret 1456
)");
}

TEST(Table, AlignsNamesOfAnyScript) {
    const std::string table =
        as_table({.standings = {winner("公牛和母牛"), winner("бык"), winner("Zoe\u0308")}});
    EXPECT_THAT(table, HasSubstr("   1  公牛和母牛  1.7500"));
    EXPECT_THAT(table, HasSubstr("   1  бык         1.7500"));
    EXPECT_THAT(table, HasSubstr("   1  Zoe\u0308         1.7500"));
}

TEST(Table, OneHugeNameDoesNotWidenTheOtherRows) {
    const std::string huge(5000, 'x');
    const std::string table = as_table({.standings = {winner(huge), winner("short")}});
    EXPECT_THAT(table, HasSubstr(huge + "  1.7500"));
    EXPECT_THAT(table, HasSubstr("   1  short     1.7500"));
}

TEST(Table, ATinyIntervalDoesNotReadAsZero) {
    Standing standing = winner("steady");
    standing.precision = Precision::estimated;
    standing.interval = Interval{1.749999, 1.750001};
    EXPECT_THAT(as_table(only(standing)), HasSubstr("± 0.0001"));
}

TEST(Table, AFaultInTheOpeningSaysSo) {
    Standing standing = faulty();
    standing.record.faults[0].fault.history.clear();
    EXPECT_THAT(as_table(only(standing)), HasSubstr("error at the first guess: no idea\n"));
}

TEST(Table, AFaultLateInAGameShowsTheLastTurns) {
    Standing standing = faulty();
    PackedHistory& history = standing.record.faults[0].fault.history;
    history.assign(1000, pack_turn({Code("4567"), {1, 2}}));
    history.back().guess = pack(Code("9876"));
    const std::string table = as_table(only(standing));
    EXPECT_THAT(table, HasSubstr("error after 992 earlier guesses, 4567 (1B 2C), "));
    EXPECT_THAT(table, HasSubstr(", 9876 (1B 2C): no idea\n"));
}

Results close_results() {
    return {.standings = {winner("a"), winner("b"), winner("c"), winner("d")},
            .analysis = {.gaps = {{Significance::insignificant, 0.01, 0.4, 120},
                                  {Significance::significant, 0.5, 0.001},
                                  {Significance::unknown, 0.1}},
                         .twins = {{1, 3}}}};
}

TEST(Table, MarksUncertainGapsAndTwins) {
    EXPECT_EQ(as_table(close_results()),
              R"(Rank  Strategy    Mean  95% interval  Worst  Unsolved  CPU time  Note
   1  a         1.7500         exact      2         0    0.25 s  gap to next not significant
   1  b         1.7500         exact      2         0    0.25 s
   1  c         1.7500         exact      2         0    0.25 s  gap to next unknown
   1  d         1.7500         exact      2         0    0.25 s  twin of b

The gap between the means of a and b isn't significant (p = 0.40); about 120 rounds would show whether it is real.
The gap between the means of c and d can't be judged; play more rounds.
The entries b and d are twins: they play exactly the same tree.
)");
}

TEST(Markdown, MarksUncertainGapsAndTwins) {
    const std::string text = as_markdown(close_results());
    EXPECT_THAT(text, HasSubstr("| 0.25 s | gap to next not significant |\n"));
    EXPECT_THAT(text, HasSubstr("| 0.25 s | twin of b |\n"));
    EXPECT_THAT(text, HasSubstr("\n\nThe entries b and d are twins"));
}

TEST(Table, DoesNotAdviseMoreRoundsThanAreAllowed) {
    Results results = close_results();
    results.analysis.gaps[0].rounds_needed = 10'001;
    EXPECT_THAT(as_table(results),
                HasSubstr("even 10000 rounds might not show whether it is real."));
}

TEST(Table, KeepsItsRemarksShortWhenThereAreManyEntries) {
    Results results{.standings = std::vector(300, winner("a"))};
    results.analysis.gaps.assign(299, {Significance::insignificant, 0.01, 0.4, 120});
    for (std::size_t place = 0; place < 300; place += 2) {
        results.analysis.twins.push_back({place, place + 1});
    }
    const std::string table = as_table(results);
    EXPECT_EQ(std::ranges::count(table, '\n'), 1 + 300 + 1 + 6 + 6);
    EXPECT_THAT(table, HasSubstr("all 299 uncertain gaps"));
    EXPECT_THAT(table, HasSubstr("all 150 groups of twins"));
}

TEST(TextFormats, ShowTheDuelScoreWhereItDecidesTheRanks) {
    Results results = example();
    results.settings.rank_by = RankBy::duel;
    EXPECT_THAT(as_table(results), HasSubstr("Strategy  Duel score    Mean"));
    EXPECT_THAT(as_table(results), HasSubstr("first         0.7500  1.7500"));
    EXPECT_THAT(as_markdown(results), HasSubstr("| 1 | first | 0.7500 | 1.7500 |"));
    EXPECT_THAT(as_markdown(results), HasSubstr("| - | typo | broken |  |  |  |  |  |\n"));
}

TEST(TextFormats, PassNoControlCharacterOrBrokenByteFromAUser) {
    const std::string hostile = "a\x1b\xff\a\rz\nforged";
    Results results = example();
    results.analysis = {.gaps = {{Significance::unknown}}, .twins = {{0, 1}}};
    for (Standing& standing : results.standings) {
        EntryRecord& record = standing.record;
        record.name = record.author = record.reason = hostile;
        for (ReportedFault& reported : record.faults) {
            reported.command = reported.fault.message = hostile;
        }
    }
    for (const auto format : {as_table, as_csv, as_markdown}) {
        const std::string text = format(results);
        EXPECT_EQ(text.find_first_of("\x1b\xff\a\r"), std::string::npos) << text;
        EXPECT_THAT(text, Not(HasSubstr("\nforged")));
        EXPECT_THAT(text, HasSubstr("x1b"));
    }
}

TEST(Markdown, HasTheTableAndThenTheNotes) {
    EXPECT_EQ(as_markdown(example()),
              R"(| Rank | Strategy | Mean | 95% interval | Worst | Unsolved | CPU time |
| ---: | :--- | ---: | ---: | ---: | ---: | ---: |
| 1 | first | 1.7500 | exact | 2 | 0 | 0.25 s |
| 2 | dice | 2.0000 | ± 0.5000 | 2 | 0 | 0.00 s |
| 3 | shaky | 8.0000 | unknown | 10 | 3 | 12.00 s |
| - | typo | broken |  |  |  |  |

Where an interval is unknown, raise "rounds" in the config.

Not ranked: typo is broken: no main

Unsolved by shaky: 3 games (1 out\_of\_guesses, 2 error)

- error after 0123 (0B 1C): no idea

      bullpen play shaky --secret 1456
)");
}

TEST(Markdown, MarkupInANameStaysText) {
    const std::map<std::string, std::string> shown_as{
        {R"(a|b\|c)", R"(a\|b\\\|c)"},
        {"<b>&amp;", "&lt;b&gt;&amp;amp;"},
        {"*a* _b_ `c` ~d~ $e$", R"(\*a\* \_b\_ \`c\` \~d\~ \$e\$)"},
        {"![a](b)", R"(!\[a\](b))"},
        {"https://www.example.org", R"(https\://www\.example.org)"},
        {"two-stage-sieve.v2", "two-stage-sieve.v2"}};
    for (const auto& [name, cell] : shown_as) {
        EXPECT_THAT(as_markdown(only(winner(name))), HasSubstr("| 1 | " + cell + " | 1.7500 |"));
    }
}

TEST(Markdown, MarkupInANoteStaysText) {
    Results results = example();
    results.standings[2].record.name = results.standings[3].record.name = "<i>";
    results.standings[2].record.faults[0].fault.message = "<img>";
    results.analysis = {.gaps = {{}, {Significance::unknown}}, .twins = {{2, 1}}};
    results.standings[3].record.reason = "vector<int>";
    EXPECT_THAT(as_markdown(results), Not(HasSubstr("<")));
}

TEST(Csv, HasARowForEachStandingAndBlanksForMissingFigures) {
    EXPECT_EQ(
        as_csv(example()),
        R"("rank","name","author","status","rounds","games","unsolved","total","mean",)"
        R"("precision","interval_low","interval_high","worst","cpu_seconds","reason","duel_score",)"
        R"("above_optimum","game_score","game_score_low","game_score_high"
1,"first","Team 1","played",1,4,0,7,1.75,"exact",,,2,0.25,"",0.75,,,,
2,"dice","","played",2,8,0,16,2,"estimated",1.5,2.5,2,0,"",0,,,,
3,"shaky","","played",1,4,3,32,8,"unknown",,,10,12,"",0,,,,
,"typo","","broken",,,,,,,,,,,"no main",,,,,
)");
}

TEST(TextFormats, AWordGameNamesItsListsAndItsWordsStayText) {
    Standing shaky = faulty();
    shaky.record.faults.resize(1);
    const GameRules rules({}, CodeList({Code("*a*<b")}, {Code("1+2=3")}));
    shaky.record.faults.front().fault.history = {{rules.guess_id(Code("*a*<b")).value(), 0}};
    Results results = only(shaky);
    results.settings.rules = rules;
    const CodeList& list = *results.settings.rules.list();
    const std::string sentences = "The secrets are a list of 1 word, with the fingerprint " +
                                  list.secrets_fingerprint() +
                                  ". The guesses are a list of 2 words, with the fingerprint " +
                                  list.guesses_fingerprint() + ".\n";
    EXPECT_THAT(as_table(results), testing::HasSubstr(sentences));
    EXPECT_THAT(as_markdown(results), testing::HasSubstr(sentences));
    EXPECT_THAT(as_markdown(results), testing::HasSubstr(R"(after \*a\*&lt;b (0B 0C))"));
}

std::string cell(std::string_view text) {
    return CsvWriter().text(text).content();
}

TEST(CsvWriter, QuotesAsRfc4180Asks) {
    EXPECT_EQ(cell(R"(a,"b"; 公牛)"), R"("a,""b""; 公牛")");
    EXPECT_EQ(cell(""), R"("")");
}

TEST(CsvWriter, AFormulaStaysText) {
    for (const std::string formula : {"=1+1", "+1", "-1", "@SUM(A1)", "  =1", "＝1"}) {
        EXPECT_EQ(cell(formula), "\"'" + formula + '"');
    }
    EXPECT_EQ(cell("\t=1"), R"("\x09=1")");
    EXPECT_EQ(cell("a=1"), R"("a=1")");
}

TEST(CsvWriter, NumbersStayNumbersWithAllTheirDigits) {
    EXPECT_EQ(CsvWriter().number(-2).number(26424.0 / 5040).content(), "-2,5.242857142857143");
}

} // namespace
} // namespace bullpen::test::text_formats_test
