// On the classic rules the sieve's mean is 28024/5040 = 5.5603, and entropy's is 5.2429.
#include "harness/course.hpp"

namespace bullpen::test::term_test {
namespace {

using testing::ContainsRegex;
using testing::EndsWith;

const std::string late_policy = R"(
[assignment]
deadline = 2027-03-01T23:59:00+01:00
timezone = "Europe/Paris"
late_penalty = 0.1
)";

/// The sieve earns 40, unless `full` is above its mean, and entropy earns 100.
std::string rubric(const std::string& full = "5.3") {
    return "title = 'Lab'\ncriterion = [{name = 'Solved', metric = 'unsolved', full = 0, points = "
           "40},"
           "{name = 'Average', metric = 'mean', points = 60, full = " +
           full + "}]\n";
}

class Term : public Course {
protected:
    Term() { write("a.toml", rubric() + late_policy); }

    void write_worksheet(const std::string& bo_time) const {
        write("sheet.csv", "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,"
                           "Last modified (submission),Last modified (grade),Feedback comments\n"
                           "Participant 1,Ada King,Submitted,,100.00,Yes,\"Monday, 1 March 2027, "
                           "11:59 PM\",-,Neat.\n"
                           "Participant 2,Bo Chen,Submitted,,100.00,Yes,\"" +
                               bo_time +
                               "\",-,\n"
                               "Participant 3,Cy Diaz,Submitted,,100.00,Yes,\"Sunday, 28 February "
                               "2027, 9:00 AM\",-,\n"
                               "Participant 4,Di Eze,No submission,,100.00,Yes,-,-,\n");
    }

    /// Returns the list of changes, having checked the gradebook against grades.csv and `expected`.
    std::string step(const std::string& arguments, const std::string& expected) const {
        const std::string out =
            grade(arguments + " --gradebook sheet.csv --adjustments adjustments.csv").out;
        std::string entered;
        CsvRow scores = grades();
        for (const CsvRow& row : table("out/gradebook.csv")) {
            entered += '[' + row.at("Grade") + ']';
            EXPECT_EQ(std::stod('0' + row.at("Grade")),
                      std::stod('0' + scores[row.at("Full name")]));
        }
        EXPECT_EQ(entered, expected);
        EXPECT_THAT(read("out/gradebook.csv"), HasSubstr("Neat. [Automatic grading: Score: "));
        return out.substr(std::min(out.find("\n\n"), out.size()));
    }

    std::string others_than(const std::string& student) const {
        return shell("grep -v '^\"" + student +
                     "' out/grades.csv; find out/feedback*/ -type f ! -name '" + student +
                     "*' -printf '%p %i %T@\\n' | sort")
            .out;
    }

    void hand_in_plain_class() const {
        write("a.toml", rubric());
        hand_in("class/ada.so", "entropy");
        hand_in("class/bo.so", "sieve");
    }
};

TEST_F(Term, NothingThatTheTeacherEnteredIsLostFromTheFirstDeadlineToTheLastAppeal) {
    hand_in("class/Ada King_1_assignsubmission_file/a.so", "entropy");
    hand_in("class/Cy Diaz_3_assignsubmission_file/c.so", "sieve");
    write_worksheet("-");
    std::string adjustments = "student,score,add,deadline,comment\n";
    write("adjustments.csv", adjustments);
    EXPECT_EQ(step("class", "[100.00][][40.00][]"), "");
    const std::string alias = grades("alias")["Cy Diaz"];

    hand_in("class/Bo Chen_2_assignsubmission_file/b.so", "entropy");
    write_worksheet("Wednesday, 3 March 2027, 12:00 AM"); // a day and a minute late
    EXPECT_THAT(
        step("class", "[100.00][80.00][40.00][]"),
        EndsWith("1 grade changed since the last run:\n  Bo Chen: none -> 80: a new submission\n"));

    write("adjustments.csv", adjustments += "bo chen,,,2027-03-02 23:59,Get well.\n");
    EXPECT_THAT(
        step("class", "[100.00][90.00][40.00][]"),
        HasSubstr("Bo Chen: 80 -> 90: late penalty 20 -> 10 (1 day late, after an extension)"));

    write("adjustments.csv",
          adjustments += "1,95,,,The report was missing.\nDi Eze,70,,,Oral exam.\nCy Diaz,,-2.5\n");
    EXPECT_THAT(step("class", "[95.00][90.00][37.50][70.00]"),
                HasSubstr("Ada King: 100 -> 95: adjustment 0 -> -5"));

    write("a.toml", rubric("5.6") + late_policy);
    EXPECT_THAT(step("class", "[95.00][90.00][97.50][70.00]"),
                EndsWith("Cy Diaz: 37.5 -> 97.5: the rubric changed (Average 0 -> 60)\n"));

    const std::string others = others_than("Cy");
    write("appeal.so", "not a library");
    EXPECT_THAT(step("appeal.so --only 3", "[95.00][90.00][0.00][70.00]"),
                HasSubstr("Cy Diaz: 97.5 -> 0: new files"));
    hand_in("appeal.so", "entropy");
    step("appeal.so --only 'Cy Diaz'", "[95.00][90.00][97.50][70.00]");
    EXPECT_EQ(others_than("Cy"), others);

    // The last run forgets both flags, and still keeps the times, the adjustments and the new file.
    write("a.toml", rubric() + late_policy);
    EXPECT_THAT(grade().out, EndsWith("No grade changed since the last run.\n"));
    EXPECT_EQ(grades("alias")["Cy Diaz"], alias);
    EXPECT_EQ(read("adjustments.csv"), adjustments);
    EXPECT_THAT(
        read("out/grades.csv"),
        HasSubstr(
            R"("id","alias","rubric_points","late_penalty","adjustment","days_late","comment")"));
    EXPECT_THAT(read("out/grades.csv"), HasSubstr(R"(,100,10,0,1,"Get well.")"));
    EXPECT_THAT(
        read("out/feedback/Bo Chen.txt"),
        HasSubstr("Score: 90 of 100\nThe criteria give 100 points.\n"
                  "Your deadline was extended to 2027-03-02 23:59 +01:00.\n"
                  "You handed in your work at 2027-03-03 00:00 +01:00, and the deadline was "
                  "2027-03-02 23:59 +01:00, so it counts as 1 day late.\n"
                  "Each day costs 10% of the points earned, so the late penalty is 10 points.\n"
                  "Your teacher's comment: Get well.\n"));
}

TEST_F(Term, AnAppealOutlastsADownloadThatLacksTheStudent) {
    hand_in_plain_class();
    hand_in("part/ada.so", "entropy");
    hand_in("appeal.so", "entropy");
    grade();
    grade("appeal.so --only bo");
    grade("part");
    grade();
    EXPECT_EQ(grades()["bo"], "100");
}

TEST_F(Term, ANamesakeWhoHandsInLaterChangesNothingForTheFirst) {
    write("a.toml", rubric());
    hand_in("class/Jo Doe_1_assignsubmission_file/a.so", "entropy");
    grade();
    const std::string alias = grades("alias")["Jo Doe"];
    hand_in("class/Jo Doe_2_assignsubmission_file/a.so", "sieve");
    EXPECT_THAT(grade().out, HasSubstr("1 grade changed since the last run:\n  Jo Doe (2): none"));
    EXPECT_EQ(grades("alias")["Jo Doe (1)"], alias);
}

TEST_F(Term, AnAdjustmentThatHidesWorkOrReachesNobodyGetsAWarning) {
    hand_in("class/Ada King_1_assignsubmission_file/a.so", "sieve");
    write_worksheet("-");
    write("adjustments.csv", "student,score,comment\nAda King,55,\nDi Eze,,See me.\n");
    EXPECT_THAT(grade("class --gradebook sheet.csv --adjustments adjustments.csv").err,
                HasSubstr("Di Eze handed in nothing, so gets no feedback with your comment"));
    hand_in("new.so", "entropy");
    EXPECT_THAT(grade("new.so --only 1").err, HasSubstr("the score of 55 in your adjustments"));
    write("adjustments.csv", "student,score\nAda King,+5\n");
    EXPECT_THAT(refusal("class"), HasSubstr(R"(to add points, use "add")"));
    write("a.toml", rubric() + "[assignment]\ndeadline = 2027-03-01T23:59+01:00\n");
    EXPECT_THAT(refusal("class"), HasSubstr("with its seconds"));
}

TEST_F(Term, AMemberOfAGroupCanHaveAnAdjustmentOfTheirOwn) {
    write("a.toml", rubric());
    hand_in("class/Team A_7_assignsubmission_file/a.so", "entropy");
    write("sheet.csv",
          "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed\n"
          "Participant 1,Ada King,Submitted,Team A,,100.00,Yes\n"
          "Participant 2,Bo Chen,Submitted,Team A,,100.00,Yes\n");
    write("adjustments.csv", "student,add\nTeam A,-5\nBo Chen,-10\n");
    grade("class --gradebook sheet.csv --adjustments adjustments.csv");
    EXPECT_THAT(read("out/gradebook.csv"),
                ContainsRegex("Ada King,Submitted,Team A,95.00.*Bo Chen,Submitted,Team A,85.00"));
}

TEST_F(Term, OneStudentsFilesMayBeTheClassAFolderOrAZip) {
    hand_in_plain_class();
    grade();
    const std::string others = others_than("bo");
    hand_in("class/ada.so", "sieve"); // This must not be graded.
    hand_in("class/bo.so", "entropy");
    hand_in("mail/mine.so", "sieve");
    hand_in("zipped/mine.so", "entropy");
    shell("cmake -E tar cf mail.zip --format=zip zipped");
    for (const auto& [place, score] :
         {std::pair("class", "100"), {"mail", "40"}, {"mail.zip", "100"}}) {
        grade(place + std::string(" --only bo"));
        EXPECT_EQ(grades()["bo"], score) << place;
        EXPECT_EQ(others_than("bo"), others) << place;
    }
    hand_in("cy.so", "sieve");
    grade("cy.so --only cy");
    EXPECT_EQ(grades(), (CsvRow{{"ada", "100"}, {"bo", "100"}, {"cy", "40"}}));
    hand_in("class/bo.so", "minimax");
    EXPECT_THAT(grade().err, HasSubstr("the submission of bo has changed"));
    EXPECT_EQ(grades(), (CsvRow{{"ada", "40"}, {"bo", "40"}, {"cy", "40"}}));
}

TEST_F(Term, WhatCouldGiveAWrongGradeIsRefusedAndChangesNothing) {
    hand_in_plain_class();
    write("adjustments.csv", "student,add\nada,-1\n");
    grade("class --adjustments adjustments.csv");
    const std::string before = read("out/grades.csv");
    EXPECT_THAT(refusal("class/bo.so --only bob"),
                HasSubstr(R"("bob" matches nobody; did you mean "bo"?)"));
    EXPECT_THAT(refusal("class/bo.so --only ada"), HasSubstr("has work of bo, and none of ada"));
    write("adjustments.csv", "student,add\neve,1\n");
    EXPECT_THAT(refusal("class"), HasSubstr(R"(adjustments.csv:2: "eve" matches nobody)"));
    fs::remove(path() / "adjustments.csv");
    EXPECT_THAT(refusal("class"), HasSubstr("adjustments.csv, which is gone"));
    write("adjustments.csv", "student,add\n");
    write("a.toml", "secrets = 9\n" + rubric());
    EXPECT_THAT(refusal("class --only bo"), HasSubstr("grade the whole class"));
    write("a.toml", rubric() + "[assignment]\ndeadline = 2027-03-01T23:59:00\n");
    EXPECT_THAT(refusal("class"), ContainsRegex("a.toml:4: .*\\+01:00"));
    EXPECT_EQ(read("out/grades.csv"), before);
}

TEST_F(Term, OneStudentIsNotGradedAloneIfAnothersGradeIsOutOfDate) {
    hand_in_plain_class();
    grade();
    write("adjustments.csv", "student,add\nada,-1\n");
    EXPECT_THAT(refusal("class --only bo --adjustments adjustments.csv"),
                HasSubstr("has changed for ada too; grade the whole class"));
    grade("class --only ada --adjustments adjustments.csv");
    EXPECT_EQ(grades(), (CsvRow{{"ada", "99"}, {"bo", "40"}}));
    write("a.toml", rubric("5.6"));
    EXPECT_THAT(refusal("class --only ada"), HasSubstr("has changed for bo too"));
}

TEST_F(Term, PlayingOneStudentAfreshLeavesTheOthersMatches) {
    hand_in_plain_class();
    grade();
    const std::string stamps = "find out/matches -type f -printf '%i %T@\\n' | sort";
    shell(stamps + " > before");
    grade("class --only bo --fresh");
    EXPECT_EQ(shell(stamps + " | comm -13 before - | wc -l").out, "1\n");
}

TEST_F(Term, AFolderThatAnotherAssignmentGradedIsRefused) {
    hand_in_plain_class();
    write("w3/lab.toml", rubric());
    write("w6/lab.toml", rubric("5.6"));
    ASSERT_EQ(shell("bullpen grade w3/lab.toml class").status, 0);
    const std::string before = read("reports/lab/grades.csv");
    const Outcome refused = shell("bullpen grade w6/lab.toml class");
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, ContainsRegex("holds the grades of .*w3/lab.toml.* --out"));
    EXPECT_EQ(read("reports/lab/grades.csv"), before);
    for (const char* command : {"echo '# edited' >> w3/lab.toml; bullpen grade ./w3/lab.toml class",
                                "mv w3 week3; bullpen grade week3/lab.toml class"}) {
        EXPECT_EQ(shell(command).status, 0) << command;
    }
    EXPECT_EQ(shell("bullpen grade w6/lab.toml class").status, 2);
}

TEST_F(Term, AnotherAssignmentIsRefusedEvenIfTheFirstOneHasMoved) {
    hand_in("class/ada.so", "sieve");
    const auto status_of = [&](const std::string& folder, const std::string& title, int digit,
                               int full) {
        shell("rm -rf w?");
        write(folder + "/lab.toml",
              "title = '" + title + "'\nrules = {length = 2, digits = '0-" + std::to_string(digit) +
                  "'}\ncriterion = [{metric = 'worst', points = 9, full = " + std::to_string(full) +
                  "}]");
        return shell("bullpen grade " + folder + "/lab.toml class").status;
    };
    ASSERT_EQ(status_of("w1", "One", 3, 5), 0);
    EXPECT_EQ(status_of("w2", "Two", 4, 5), 2);
    EXPECT_EQ(status_of("w2", "One", 4, 6), 2);
    EXPECT_EQ(status_of("w1", "Two", 4, 6), 0); // It is only edited.
    EXPECT_EQ(status_of("w2", "Two", 3, 6), 0); // It has the same title and rubric.
    EXPECT_EQ(status_of("w3", "One", 3, 5), 0); // It has the same games.
}

TEST_F(Term, AStateWithoutTheLaterFieldsStillOpens) {
    hand_in_plain_class();
    grade();
    hand_in("appeal.so", "entropy");
    grade("appeal.so --only bo");
    json state = json::parse(read("out/grading.json"));
    state.erase("config");
    state.erase("title");
    for (json& row : state["rows"]) {
        row.erase("pending");
        row.erase("is_marked_late");
        row["submission"].erase("other_ids");
        row["submission"].erase("doubt");
        row["submission"]["extension"] = nullptr;
    }
    write("out/grading.json", state.dump());
    EXPECT_THAT(grade().out, EndsWith("No grade changed since the last run.\n"));
}

TEST_F(Term, ANewColumnGivesWayToACriterionOfItsName) {
    hand_in_plain_class();
    write("a.toml", "criterion = [{name = 'Adjustment', metric = 'worst', full = 8, points = 3}]");
    write("adjustments.csv", "student,add,comment\nbo,1,=1+1\n");
    grade("class --adjustments adjustments.csv");
    EXPECT_EQ(grades("Adjustment"), (CsvRow{{"ada", "3"}, {"bo", "0"}}));
    EXPECT_EQ(grades("bullpen_adjustment"), (CsvRow{{"ada", "0"}, {"bo", "1"}}));
    EXPECT_EQ(grades("comment")["bo"], "'=1+1");
}

TEST_F(Term, AFolderWithoutItsStateKeepsItsAliasesAndStillListsTheChanges) {
    hand_in_plain_class();
    write("out/grades.csv", "\"student\",\"score\",\"alias\"\r\n\"ada\",100,\"jade ibex "
                            "4\"\r\n\"bo\",7,\"teal wren 9\"\r\n");
    EXPECT_THAT(refusal("class --only bo"), HasSubstr("grade the whole class once"));
    EXPECT_THAT(grade().out, HasSubstr("1 grade changed since the last run:\n  bo: 7 -> 40"));
    EXPECT_EQ(grades("alias")["ada"], "jade ibex 4");
}

TEST_F(Term, AnAliasKeyKeepsAliasesFromOneFolderToTheNext) {
    hand_in_plain_class();
    const auto aliases_in_a_new_folder = [&] {
        fs::remove_all(path() / "out");
        grade();
        return grades("alias");
    };
    EXPECT_NE(aliases_in_a_new_folder(), aliases_in_a_new_folder());
    write("a.toml", rubric() + "[assignment]\nalias_key = 'a long private text'\n");
    const CsvRow first = aliases_in_a_new_folder();
    hand_in("class/bo.so", "minimax");
    EXPECT_EQ(aliases_in_a_new_folder(), first);
    EXPECT_THAT(succeed({"handout", "a.toml"}).out, Not(HasSubstr("private")));
    write("a.toml", rubric() + "[assignment]\nalias_key = 'change me'\n");
    EXPECT_NE(aliases_in_a_new_folder(), aliases_in_a_new_folder());
}

} // namespace
} // namespace bullpen::test::term_test
