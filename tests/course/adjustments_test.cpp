#include "course/adjustments/final_score.hpp"
#include "support/errors.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace bullpen::adjustments_test {
namespace {

using namespace course;
using namespace std::chrono;

using testing::ElementsAre;
using testing::HasSubstr;

const Instant deadline = sys_days(2027y / March / 1) + 22h + 59min; // 23:59 in Paris
const LatePolicy in_paris{
    .deadline = deadline, .penalty = 0.1, .zone = TimeZone::find("Europe/Paris")};

Adjustments read(const std::string& bytes, const LatePolicy& policy = in_paris) {
    const StudentMatcher students({{"Zola, Émile", "12"}, {"Kim Lee", "17"}, {"Kim Lee", "18"}});
    const TemporaryFolder folder;
    write_atomically(folder.path() / "a.csv", bytes);
    return read_adjustments(folder.path() / "a.csv",
                            {.rubric = {{.points = 100}}, .late_policy = policy}, students);
}

std::string refusal(const std::string& bytes, const LatePolicy& policy = in_paris) {
    try {
        read(bytes, policy);
    } catch (const UsageError& error) {
        return error.what();
    }
    return "accepted";
}

TEST(Adjustments, AFileAsPeopleSaveItMeansTheSame) {
    for (const char* bytes :
         {"student,score,add,comment\n12,87.5,-2.25,Good\n",
          "\xef\xbb\xbf"
          "Student;Score;ADD;Comment\r\nemile zola;87,5;−2,25;Good\r\n",
          "Lab 3, appeals\n\ncomment\tadd\tstudent\tscore\n\t\t\t\n Good \t-2.25\tÉMILE "
          "ZOLA\t87.50",
          "student,score,add,comment\nzolaemile,\"87,5\",+1\n12,,-3.25,Good\n"}) {
        const Adjustment found = read(bytes).by_student.at(0);
        EXPECT_EQ(std::tuple(found.score, found.add, found.comment),
                  std::tuple(87.5, -2.25, "Good"))
            << bytes;
    }
}

TEST(Adjustments, ADeadlineMayBeSpelledInAnyWayThatHasOneMeaning) {
    for (const std::string text :
         {"2027-03-13T23:59:00+01:00", "2027-03-13 22:59Z", "2027-03-13 23:59", "2027/3/13 23:59",
          "13/03/2027 23:59", "3/13/2027 11:59 PM", "13.03.2027 23:59", "13 March 2027 23:59",
          "Mar 13, 2027, 11:59 pm", "samedi 13 mars 2027, 23:59", "13 марта 2027, 23:59",
          "2027-03-13 17:59 -05:00"}) {
        EXPECT_EQ(read("student;deadline\n12;" + text).by_student.at(0).deadline,
                  deadline + days(12))
            << text;
    }
    EXPECT_EQ(read("student,deadline\n12,2027-03-13").by_student.at(0).deadline,
              deadline + days(12) + 59s);
    EXPECT_EQ(read("student,deadline\n12,2027-04-01 23:59").by_student.at(0).deadline,
              deadline + days(31) - 1h); // in summer time
}

TEST(Adjustments, AnIdThatTwoStudentsHaveInDifferentColumnsNamesNeither) {
    const StudentMatcher students({{"Doe, Jo", "12", {"900"}, NameOrigin::canvas},
                                   {"Doe, Jo", "500", {"12"}, NameOrigin::canvas}});
    EXPECT_EQ(students.match({"Jo Doe", "12"}).kind, StudentMatch::Kind::several);
    EXPECT_EQ(students.match({"doejo", "12", {}, NameOrigin::canvas}).kind,
              StudentMatch::Kind::id_and_name);
    EXPECT_THAT(students.explain_failure("12"), HasSubstr(R"(write "900" or "500")"));
}

TEST(Adjustments, WhatIsUnclearIsRefusedWithItsLineAndCause) {
    const std::map<std::string, std::string> causes{
        {"student,add\nAda,1", R"(a.csv:2: "Ada" matches nobody)"},
        {"student,add\n\nkim lee,1",
         "a.csv:3: \"kim lee\" matches several students: Kim Lee (id 17), Kim Lee (id 18)"},
        {"student,add\n,1", "names no student"},
        {"student,add\n12,two", "isn't a number"},
        {"student,add\n12,1.2.3", "isn't a number"},
        {"student,add\n12,10%", "isn't a number"},
        {"student,add\n12,2,5", "has 3 cells"},
        {"student,add,comment\n12,2,5", "decimal comma"},
        {"student,score\n12,-1", "below 0"},
        {"student,score\n12,1\nZola Emile,2", "a.csv:3: an earlier row"},
        {"student,dealine\n12,", R"(did you mean "deadline")"},
        {"student,add,add\n12,1,1", "two columns"},
        {"name,add\n12,1", "no header"},
        {"student,add\n\xc9mile Zola,1", "CSV UTF-8"},
        {"student,deadline\n12,03/04/2027 12:00", "two ways"},
        {"student,deadline\n12,2027-04-02 12:00 +01:00", "write 2027-04-02T12:00:00+02:00"},
        {"student,days_late\n12,1.5", "whole number of days"},
        {"student,days_late\n12,-1", "whole number of days"},
        {"student,days_late\n12,1\n12,2", "another days_late"},
        {"student,day late\n12,1", R"(did you mean "days_late")"},
        {"student,deadline\n12,2027-02-30", "2027-02-30"},
        {"student,deadline\n12,2027-10-31 02:30", "clocks change"}};
    for (const auto& [bytes, cause] : causes) {
        EXPECT_THAT(refusal(bytes), HasSubstr(cause)) << bytes;
    }
    EXPECT_THAT(refusal("student,deadline\n12,2027-03-13 23:59", {}),
                testing::ContainsRegex("no time zone; .* 2027-03-04 17:00 \\+01:00"));
}

TEST(Adjustments, WhatHasNoEffectGetsAWarning) {
    EXPECT_THAT(
        read("student,deadline,why\n17,2026-03-13,ill").warnings,
        ElementsAre(HasSubstr("\"why\", is ignored"), HasSubstr("is before the assignment's")));
}

TEST(FinalScore, EachDayThatHasBegunCostsItsShare) {
    const auto score = [](seconds after) {
        return calculate_final_score(80, in_paris, {.handed_in = deadline + after}).score;
    };
    EXPECT_EQ(score(0s), 80);
    EXPECT_EQ(score(1s), 72);
    EXPECT_EQ(score(24h), 72);
    EXPECT_EQ(score(24h + 1s), 64);
    EXPECT_EQ(score(days(40)), 0);
}

TEST(FinalScore, ALateDayEndsAtTheSameTimeOnTheClock) {
    const std::optional<TimeZone> new_york = TimeZone::find("America/New_York");
    const Instant autumn = sys_days(2026y / November / 1); // 20:00 on the day before
    EXPECT_EQ(days_late(autumn + 25h, autumn, new_york), 1);
    EXPECT_EQ(days_late(autumn + 25h + 1s, autumn, new_york), 2);
    EXPECT_EQ(days_late(autumn + 25h, autumn, std::nullopt), 2);
    const Instant spring = sys_days(2027y / March / 14) + 1h; // the same
    EXPECT_EQ(days_late(spring + 23h, spring, new_york), 1);
    EXPECT_EQ(days_late(spring + 23h + 1s, spring, new_york), 2);
}

TEST(FinalScore, CanvassMarkLeavesItUndecidedUntilTheTeacherSaysHowLate) {
    const auto score = [](const Adjustment& adjustment, const LatePolicy& policy = in_paris) {
        const FinalScore found =
            calculate_final_score(80, policy, {.is_marked_late = true, .adjustment = adjustment});
        return found.is_final() ? std::optional(found.score) : std::nullopt;
    };
    EXPECT_EQ(score({}), std::nullopt);
    EXPECT_EQ(score({.add = 5}), std::nullopt);
    EXPECT_EQ(score({.deadline = deadline + 1s}), 80);
    EXPECT_EQ(score({.days_late = 0}), 80);
    EXPECT_EQ(score({.days_late = 3}), 56);
    EXPECT_EQ(score({.score = 50}), 50);
    EXPECT_EQ(score({}, {.deadline = deadline}), 80);
}

TEST(FinalScore, ItsPartsAddUpAndItIsNeverNegative) {
    const auto parts = [](const Adjustment& adjustment) {
        const FinalScore score = calculate_final_score(
            80, in_paris, {.handed_in = deadline + 1h, .adjustment = adjustment});
        return std::tuple(score.late_penalty, score.adjustment, score.score);
    };
    EXPECT_EQ(parts({.add = 5}), std::tuple(8, 5, 77));
    EXPECT_EQ(parts({.score = 90}), std::tuple(8, 18, 90));
    EXPECT_EQ(parts({.score = 90, .add = -1}), std::tuple(8, 17, 89));
    EXPECT_EQ(parts({.add = -99}), std::tuple(8, -72, 0));
}

} // namespace
} // namespace bullpen::adjustments_test
