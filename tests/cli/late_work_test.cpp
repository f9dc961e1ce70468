// The worksheets here have the form of those from Moodle 4.5.6.
#include "harness/course.hpp"

#include <fmt/format.h>

namespace bullpen::test::late_work_test {
namespace {

using testing::ContainsRegex;

const std::string due = "Sunday, 20 December 2020, 11:59 PM";
const std::string on_time = "Sunday, 20 December 2020, 9:59 PM";
const std::string submitted = "Submitted for grading";

struct Participant {
    std::string name{};
    std::string time = on_time;
    std::string status = submitted;
    std::string due_date = due;
    std::string group{};
    std::string graded = "-";
};

class LateWork : public Course {
protected:
    LateWork() { assign(); }

    /// The sieve earns 100.
    void assign(const std::string& deadline = "2020-12-20T23:59:00+01:00",
                const std::string& zone = "Europe/Paris",
                const std::string& more = "late_penalty = 0.1") const {
        write("a.toml",
              fmt::format("title = 'Lab'\nrules = {{length = 2, digits = '0-3'}}\n"
                          "criterion = [{{metric = 'unsolved', full = 0, points = 100}}]\n"
                          "[assignment]\ndeadline = {}\ntimezone = '{}'\n{}\n",
                          deadline, zone, more));
    }

    void hand_in_to_moodle(const std::string& prefix) const {
        hand_in("class/" + prefix + "_assignsubmission_file/a.so", "sieve");
    }

    /// They are participants 1, 2 and so on. Each who is in no group hands in, unless reopened.
    void enrol(const std::vector<Participant>& participants, bool has_due_dates = true) const {
        const bool has_groups = !participants.front().group.empty();
        std::string text = fmt::format(
            "Identifier,Full name,Status,{}{}Grade,Maximum grade,Grade can be changed,"
            "Last modified (submission),Last modified (grade),Feedback comments\n",
            has_groups ? "Group," : "", has_due_dates ? "Allow submissions from,Due date," : "");
        for (int id = 0; const Participant& it : participants) {
            text +=
                fmt::format("Participant {},{},\"{} -  - \",{}{},100.00,Yes,\"{}\",\"{}\",\n", ++id,
                            it.name, it.status, has_groups ? it.group + ',' : "",
                            has_due_dates ? ",\"" + it.due_date + "\"," : "", it.time, it.graded);
            if (!has_groups && !it.status.starts_with("Reopened")) {
                hand_in_to_moodle(fmt::format("{}_{}", it.name, id));
            }
        }
        write("sheet.csv", text);
    }

    Outcome grade_with_sheet() const { return grade("class --gradebook sheet.csv"); }

    std::string filled(const std::string& column = "Grade") const {
        std::string cells;
        for (const CsvRow& row : table("out/gradebook.csv")) {
            cells += '[' + row.at(column) + ']';
        }
        return cells;
    }
};

TEST_F(LateWork, MoodlesOverridesAndExtensionsAreTheStudentsDeadlines) {
    const std::string extended =
        " - Extension granted until: Wednesday, 23 December 2020, 11:59 PM";
    enrol({{"Ada"},
           {"Otto", "Thursday, 24 December 2020, 5:59 PM", submitted,
            "Friday, 25 December 2020, 11:59 PM"},
           {"Eve", "Wednesday, 23 December 2020, 1:59 AM", submitted + extended},
           {"Eli", "Thursday, 24 December 2020, 1:59 AM", submitted + " - 2 hours late" + extended},
           {"Lena", "Tuesday, 22 December 2020, 12:59 AM", submitted + " - 1 day 1 hour late"},
           {"Sid", due, submitted + " - 31 secs late"},
           {"Erl", on_time, submitted + " - 22 hours late", "Saturday, 19 December 2020, 11:59 PM"},
           {"Nev", "Thursday, 24 December 2020, 1:59 AM", submitted, ""}});
    grade_with_sheet();
    EXPECT_EQ(filled(), "[100.00][100.00][100.00][90.00][80.00][90.00][90.00][100.00]");
    EXPECT_THAT(read("out/feedback/Eve.txt"), HasSubstr("extended to 2020-12-23 23:59 +01:00"));
}

TEST_F(LateWork, AWorksheetInAnotherLanguageHasThemToo) {
    write(
        "sheet.csv",
        "Identifiant,Nom complet,Statut,Début,Date limite,Fin,Note,Note "
        "maximale,Modifiable,Remis,Noté,Commentaires\n"
        R"(Participant1,Ada,"Remis - En retard de 1 jour 1 heure -  - ",,"dimanche 20 décembre 2020, 23:59",,,100,Oui,"mardi 22 décembre 2020, 00:59",-,
Participant2,Eve,"Remis - Prolongation accordée jusqu'au : mercredi 23 décembre 2020, 23:59 -  - ",,"dimanche 20 décembre 2020, 23:59",,,100,Oui,"mardi 22 décembre 2020, 00:59",-,
Participant3,Otto,"Brouillon -  - ",,"vendredi 25 décembre 2020, 23:59",,,100,Oui,"mardi 22 décembre 2020, 00:59",-,
)");
    for (const char* prefix : {"Ada_1", "Eve_2", "Otto_3"}) {
        hand_in_to_moodle(prefix);
    }
    grade_with_sheet();
    EXPECT_EQ(filled("Note"), "[80.00][100.00][100.00]");
    EXPECT_THAT(grades("notes")["Otto"], HasSubstr("Brouillon"));
}

TEST_F(LateWork, ATimezoneOrDeadlineThatMoodleContradictsIsRefused) {
    // An account in New York downloaded these.
    const std::string due_there = "Sunday, 20 December 2020, 5:59 PM";
    for (const bool has_due_dates : {true, false}) {
        assign();
        enrol({{"Ada", "Sunday, 20 December 2020, 3:59 PM", submitted, due_there},
               {"Lena", "Monday, 21 December 2020, 6:59 PM", submitted + " - 1 day 1 hour late",
                due_there}},
              has_due_dates);
        EXPECT_THAT(refusal("class --gradebook sheet.csv"),
                    testing::AllOf(ContainsRegex("sheet.csv:[23]: .*UTC-05:00.*\"timezone\""),
                                   testing::Not(HasSubstr("deadline_differs_from_moodle"))));
        assign("2020-12-20T23:59:00+01:00", "America/New_York");
        grade_with_sheet();
        EXPECT_EQ(filled(), "[100.00][80.00]");
    }
}

TEST_F(LateWork, ATeacherCanMeanAnotherDeadlineThanMoodles) {
    enrol({{"Ada"},
           {"Bo"},
           {"Otto", "Thursday, 24 December 2020, 5:59 PM", submitted,
            "Friday, 25 December 2020, 11:59 PM"}});
    assign("2020-12-20T12:00:00+01:00");
    EXPECT_THAT(refusal("class --gradebook sheet.csv"), HasSubstr("Moodle's due date"));
    assign("2020-12-20T12:00:00+01:00", "Europe/Paris",
           "late_penalty = 0.1\ndeadline_differs_from_moodle = true");
    grade_with_sheet();
    EXPECT_EQ(filled(), "[90.00][90.00][100.00]");
}

TEST_F(LateWork, AnOverrideThatMostStudentsHaveIsNotMoodlesOwnDueDate) {
    const std::string time = "Thursday, 24 December 2020, 12:59 AM";
    const std::string later = "Friday, 25 December 2020, 11:59 PM";
    enrol({{"Ann", time, submitted, later},
           {"Bob", time, submitted, later},
           {"Di", "Monday, 21 December 2020, 1:59 AM", submitted + " - 2 hours late"}});
    assign("2020-12-21T23:59:00+01:00");
    EXPECT_THAT(refusal("class --gradebook sheet.csv"),
                ContainsRegex("due date reads as 2020-12-20 23:59.*deadline_differs_from_moodle"));
    const std::string differs = "late_penalty = 0.1\ndeadline_differs_from_moodle = ";
    assign("2020-12-21T23:59:00+01:00", "Europe/Paris", differs + "true");
    grade_with_sheet();
    EXPECT_EQ(filled(), "[100.00][100.00][100.00]");

    const std::string near_later = "2020-12-23T23:59:00+01:00";
    assign(near_later, "Europe/Paris", differs + "true");
    EXPECT_THAT(refusal("class --gradebook sheet.csv"), HasSubstr("say which it is"));
    assign(near_later, "Europe/Paris", differs + "2020-12-24T23:59:00+01:00");
    EXPECT_THAT(refusal("class --gradebook sheet.csv"), HasSubstr("nobody has that due date"));
    assign(near_later, "Europe/Paris", differs + "2020-12-25T23:59:00+01:00");
    grade_with_sheet();
    EXPECT_EQ(filled(), "[90.00][90.00][90.00]");
}

TEST_F(LateWork, WordsInAnyScriptAreNotTakenForMissingDates) {
    hand_in_to_moodle("Иван_1");
    for (const char* yes : {"Да", "はい", "是"}) {
        write("sheet.csv",
              fmt::format("Номер,Имя,Статус,Оценка,Максимум,Можно,Ответ,Оценено,Отзыв\n"
                          "Участник1,Иван,Отправлено - 1 дн. 1 ч. опоздание -  - ,,100,{},"
                          "\"вторник, 22 декабря 2020, 00:59\",-,Хорошо\n",
                          yes));
        grade_with_sheet();
        EXPECT_EQ(filled("Оценка") + filled("Оценено"), "[80.00][2020-12-22T00:59:00+01:00]");
    }
}

TEST_F(LateWork, FewerDaysLateAreNotCalledAnExtension) {
    hand_in("class/bo.so", "sieve");
    write("adjustments.csv", "student,Days late\nbo,2\n");
    grade("class --adjustments adjustments.csv");
    write("adjustments.csv", "student,days-late\nbo,0\n");
    EXPECT_THAT(grade().out, HasSubstr("late penalty 20 -> 0 (0 days late)"));
}

TEST_F(LateWork, ADeadlineWithTheOtherSeasonsOffsetIsRefused) {
    enrol({{"Ada"}});
    assign("2026-11-01T20:00:00-04:00", "America/New_York");
    EXPECT_THAT(refusal("class"), ContainsRegex("a.toml:5: .*timezone.*2026-11-01T20:00:00-05:00"));
}

TEST_F(LateWork, TheWorksheetGetsTimesThatMoodleImportsAfterFeedbackFiles) {
    enrol({{"Ada"}, {.name = "Bo", .graded = "Monday, 21 December 2020, 8:00 AM"}});
    grade_with_sheet();
    EXPECT_EQ(filled("Last modified (grade)"),
              "[2020-12-20T21:59:00+01:00][2020-12-21T08:00:00+01:00]");
}

TEST_F(LateWork, DraftsAndReopenedWorkAreNotedAndReopeningMakesNobodyLate) {
    enrol({{"Dan", on_time, "Draft (not submitted)"}, {"Rita"}});
    grade_with_sheet();
    EXPECT_THAT(grades("notes")["Dan"], HasSubstr("only a draft"));
    enrol({{"Dan"},
           {"Rita", "Wednesday, 30 December 2020, 7:41 AM", "Reopened - 9 days 7 hours late"}});
    grade_with_sheet();
    EXPECT_EQ(filled(), "[100.00][100.00]");
    fs::remove_all(path() / "class/Rita_2_assignsubmission_file");
    EXPECT_THAT(grade_with_sheet().err, ContainsRegex("Rita \\(id 2\\) .*reopened"));
}

TEST_F(LateWork, GroupsHaveTheWorksheetsNamesAndAMemberKeepsTheirOwnDeadline) {
    const std::string time = "Monday, 21 December 2020, 1:59 AM";
    enrol({{"Eve", time, submitted + " - 2 hours late", due, "Late & Co/2"},
           {"Otto", time, submitted, "Friday, 25 December 2020, 11:59 PM", "Late & Co/2"},
           {.name = "Dan", .group = "Default group"}});
    hand_in_to_moodle("Late amp; Co2_3");
    hand_in_to_moodle("Default group");
    EXPECT_THAT(grade_with_sheet().err,
                HasSubstr("can't take feedback files for \"Default group\""));
    EXPECT_EQ(grades(), (CsvRow{{"Default group", "100"}, {"Late & Co/2", "90"}, {"Otto", "100"}}));
    EXPECT_EQ(filled(), "[90.00][100.00][100.00]");
}

TEST_F(LateWork, WorkThatFailsInAZipWithoutFoldersGetsThatReasonAndNoGrade) {
    enrol({{"Sue"}});
    fs::remove_all(path() / "class");
    write("class/Sue_1_assignsubmission_file_main.py", "from parts.helper import guess\n");
    write("class/Sue_1_assignsubmission_file_helper.py", "def pick(p):\n    return '01'\n");
    grade_with_sheet();
    EXPECT_THAT(grades("reason")["Sue"], HasSubstr("zip without folders loses subfolders"));
    EXPECT_EQ(filled(), "[]");
}

TEST_F(LateWork, WorkThatFailsWithoutAFileThatLookedLikeAnOldUploadGetsNoGrade) {
    write("class/kingada_1_91_part-1.py", "def guess(p):\n    return min(p.candidates())\n");
    write("class/kingada_1_92_part-2.py", "NOTES = 1\n");
    EXPECT_THAT(grade().err, HasSubstr("two files were taken for uploads of one"));
    EXPECT_EQ(grades()["kingada"], "");
}

TEST_F(LateWork, NewFilesAreNeverGradedWithTheTimeOfTheOldOnes) {
    enrol({{"Ada"}, {"Bo"}});
    grade_with_sheet();
    hand_in("class/Bo_2_assignsubmission_file/a.so", "entropy");
    EXPECT_THAT(refusal("class"), HasSubstr("Bo has new files"));
    enrol({{"Ada"}, {"Bo", "Monday, 21 December 2020, 1:59 AM", submitted + " - 2 hours late"}});
    grade("class --gradebook sheet.csv --only Ada");
    EXPECT_EQ(filled(), "[100.00][100.00]");
}

TEST_F(LateWork, CanvassLateWorkGetsNoGradeUntilTheTeacherSaysHowLate) {
    for (const char* file : {"kingada_LATE_1_91_a.so", "chenbo_LATE_2_92_b.so", "diazcy_3_93_c.so",
                             "studenttest_4_94_d.so"}) {
        hand_in(fs::path("class") / file, "sieve");
    }
    write("sheet.csv", "Student,ID,Section,Lab (9)\nAda King,1,A,\nBo Chen,2,A,\nCy Diaz,3,A,\n");
    write("adjustments.csv", "student,deadline\nAda King,2020-12-01\n"); // This is no extension.
    EXPECT_THAT(grade("class --gradebook sheet.csv --adjustments adjustments.csv").err,
                ContainsRegex("no grade is filled in for chenbo, kingada, .*days_late"));
    EXPECT_EQ(grades(), (CsvRow{{"chenbo", ""}, {"diazcy", "100"}, {"kingada", ""}}));
    EXPECT_EQ(filled("Lab (9)"), "[][][100.00]");
    EXPECT_THAT(read("out/feedback/chenbo.txt"), HasSubstr("not final"));

    write("adjustments.csv", "student,deadline,days_late\nAda King,,3\nBo Chen,2020-12-22,\n");
    EXPECT_THAT(grade().out, HasSubstr("kingada: none -> 70"));
    EXPECT_EQ(filled("Lab (9)"), "[70.00][100.00][100.00]");
    EXPECT_THAT(read("out/feedback-public/kingada.txt"), HasSubstr("3 days late"));
    hand_in("new.so", "entropy");
    grade("new.so --only 'Ada King'");
    EXPECT_EQ(grades()["kingada"], "70");

    write("adjustments.csv", "student,days_late\n");
    assign("2020-12-20T23:59:00+01:00", "Europe/Paris", "");
    grade();
    EXPECT_EQ(filled("Lab (9)"), "[100.00][100.00][100.00]");
}

TEST_F(LateWork, WorkWithoutATimeIsNeverTakenToBeOnTime) {
    hand_in("class/ada.so", "sieve");
    hand_in("class/bo.so", "sieve");
    EXPECT_THAT(refusal("class"), HasSubstr("nothing says when the work was handed in"));
    write("adjustments.csv", "student,days_late\nbo,2\n");
    grade("class --adjustments adjustments.csv");
    EXPECT_EQ(grades(), (CsvRow{{"ada", "100"}, {"bo", "80"}}));

    shell("rm -r class out");
    enrol({{"Ada"}, {"Bo", "-", "No submission"}});
    grade_with_sheet();
    EXPECT_EQ(filled(), "[100.00][]");
}

} // namespace
} // namespace bullpen::test::late_work_test
