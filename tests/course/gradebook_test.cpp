#include "course/gradebook/gradebook.hpp"
#include "support/errors.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace bullpen::gradebook_test {
namespace {

using namespace course;

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Assignment lab(const std::string& title = "Lab 3") {
    return {.config = {.settings = {.title = title}}, .rubric = {{.points = 100}}};
}

GradeRow grade(const std::string& student, const std::string& id, double score) {
    return {.submission = {.student = student, .identity = {id.empty() ? student : "", id}},
            .final_score = {.score = score}};
}

const std::vector<GradeRow> ada_and_emile{grade("ada", "11", 87.5), grade("emile", "12", 0)};

FilledGradebook fill(const std::string& bytes, const std::vector<GradeRow>& grades = ada_and_emile,
                     const std::optional<std::string>& column = {},
                     const Assignment& assignment = lab()) {
    const TemporaryFolder folder;
    write_atomically(folder.path() / "book.csv", bytes);
    return fill_gradebook(folder.path() / "book.csv", column, assignment, grades);
}

/// With no grades, as before the class is played.
std::string refusal(const std::string& bytes, const std::optional<std::string>& column = {},
                    const Assignment& assignment = lab()) {
    try {
        fill(bytes, {}, column, assignment);
    } catch (const UsageError& error) {
        return error.what();
    }
    return "accepted";
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// <A> and <E> mark the cells for Ada's and Émile's grades.
std::string with(const std::string& form, std::string_view ada = "", std::string_view emile = "") {
    return replaced(replaced(form, "<A>", ada), "<E>", emile);
}

const std::string canvas = "Student,ID,SIS Login ID,Section,Quiz (7),Lab 3 (1234),Final Score\n"
                           ",,,,Manual Posting,,\n"
                           "    Points Possible,,,,10.00,100.00,(read only)\n"
                           "\"Lovelace, Ada\",11,ada, \"A \"\"1\"\"\" ,9.00,<A>,90.00\n"
                           "\"Zola, Émile\",12,=1+1,\"B\nC\",,<E>,\n";

const std::string moodle =
    "Identifier,\"Full name\",Status,Grade,\"Maximum grade\",\"Grade can be changed\","
    "\"Last modified (grade)\"\n"
    "\"Participant 11\",\"Ada Lovelace\",Submitted,<A>,100.00,Yes,-\n"
    "\"Participant 12\",\"Émile Zola\",Submitted,<E>,100.00,Yes,\"Monday, 2 March\"\n";

TEST(Gradebook, OnlyTheGradesChangeHoweverTheFileWasSaved) {
    for (const std::string& form : {canvas, moodle}) {
        EXPECT_THAT(fill(with(form)).warnings, IsEmpty());
        for (const std::string& saved :
             {form, "\xef\xbb\xbf" + form, replaced(form, "\n", "\r\n"), replaced(form, "\n", "\r"),
              replaced(form, ",", ";"), replaced(form, ",", "\t"), replaced(form, "É", "\xc9"),
              replaced(form, ",11,", ",011.0,"), form.substr(0, form.size() - 1),
              form + "\n,,,\n\n", replaced(form, "<A>", "\"<A>\"")}) {
            EXPECT_EQ(fill(with(saved)).content, with(saved, "87.50", "0.00"));
        }
    }
}

TEST(Gradebook, DecimalCommasAreKeptAndQuotedWhereCommasSeparate) {
    for (const std::string& form : {canvas, moodle}) {
        const std::string semicolons = replaced(replaced(form, ",", ";"), ".00", ",00");
        EXPECT_EQ(fill(with(semicolons)).content, with(semicolons, "87,50", "0,00"));
        const std::string commas = replaced(form, "100.00", "\"100,00\"");
        EXPECT_EQ(fill(with(commas)).content, with(commas, "\"87,50\"", "\"0,00\""));
    }
}

TEST(Gradebook, WhatStandsAboveTheHeaderIsLeftOutWithAWarning) {
    for (const std::string& form : {canvas, moodle}) {
        for (const char* above : {"sep=,\n", "Lab 3,,,,,,\n,,,,,,\n", "\r\n"}) {
            const FilledGradebook filled = fill(above + with(form));
            EXPECT_EQ(filled.content, with(form, "87.50", "0.00"));
            EXPECT_THAT(filled.warnings, ElementsAre(HasSubstr("above the gradebook's header")));
        }
    }
}

TEST(Gradebook, AFormatThatTheUploadMayRejectGetsAWarning) {
    EXPECT_THAT(fill(replaced(with(canvas), ",", "\t")).warnings, ElementsAre(HasSubstr("tabs")));
    EXPECT_THAT(fill(replaced(with(moodle), ",", ";")).warnings,
                ElementsAre(HasSubstr("semicolon")));
    for (const std::string& form : {canvas, moodle}) {
        EXPECT_THAT(fill(replaced(with(form), "É", "\xc9")).warnings,
                    ElementsAre(HasSubstr("isn't UTF-8")));
    }
}

TEST(Gradebook, AFileThatCantBeFilledIsRefusedWithItsCause) {
    const std::string book = with(canvas);
    EXPECT_THAT(refusal("PK\3\4"), HasSubstr(".xlsx"));
    EXPECT_THAT(refusal(std::string("\xff\xfeS\0t\0", 6)), HasSubstr("UTF-16"));
    EXPECT_THAT(refusal(""), HasSubstr("neither a Canvas gradebook"));
    EXPECT_THAT(refusal("name,score\nada,3\n"), HasSubstr("neither a Canvas gradebook"));
    EXPECT_THAT(refusal(replaced(book, ",11,", ",1.23E+05,")),
                HasSubstr(":4: the ID \"1.23E+05\""));
    EXPECT_THAT(refusal(replaced(book, ",12,", ",11,")),
                HasSubstr(":5: the id 11 is also on line 4"));
    EXPECT_THAT(refusal(book + "\"Open,13\n"), HasSubstr(":7: a quotation mark"));
    EXPECT_THAT(refusal(book + "Last, First,13,x,A,1,2,3\n"),
                HasSubstr(":7: this row has 8 cells"));
    EXPECT_THAT(refusal(with(moodle) + "Total,,,\n"),
                HasSubstr(":4: \"Total\" isn't an identifier"));
}

TEST(Gradebook, AFilePastALimitIsRefused) {
    EXPECT_THAT(refusal(std::string((16 << 20) + 1, 'x')), HasSubstr("limit of 16384 KiB"));
    EXPECT_THAT(refusal(std::string(2'000'001, ',')), HasSubstr("more cells than the limit"));
    EXPECT_THAT(refusal("Student,ID" + std::string(5000, ',')), HasSubstr("more columns"));
}

TEST(Gradebook, StudentsOnOneSideOnlyAreListedAndTheirCellsStay) {
    for (const std::string& form : {canvas, moodle}) {
        const FilledGradebook filled =
            fill(with(form, "", "55"), {grade("ada", "11", 1), grade("Émile Zola\x1b", "99", 2)});
        EXPECT_EQ(filled.content, with(form, "1.00", "55"));
        EXPECT_THAT(filled.warnings,
                    ElementsAre(HasSubstr("Zola\\x1b (id 99) scored 2, but isn't in the gradebook"),
                                HasSubstr("has no submission")));
    }
}

TEST(Gradebook, AnEarlierGradeIsReplacedWithAWarningButAnExcusedStudentStaysExcused) {
    const FilledGradebook filled = fill(with(canvas, "50", "EX"));
    EXPECT_EQ(filled.content, with(canvas, "87.50", "EX"));
    EXPECT_THAT(filled.warnings, ElementsAre(HasSubstr("had 50, and now has 87.50"),
                                             HasSubstr("is marked EX, which stays")));
    EXPECT_THAT(fill(with(moodle, "87.5", "3")).warnings,
                ElementsAre(HasSubstr("modified more recently")));
}

TEST(Gradebook, WithoutAnIdANameMatchesInAnyOrderCaseOrAccents) {
    for (const std::string& form : {canvas, moodle}) {
        for (const char* name : {"emile_zola", "ZOLA, ÉMILE", "E\u0301mile Zola", "emilezola"}) {
            EXPECT_EQ(fill(with(form), {grade(name, "", 5)}).content, with(form, "", "5.00"))
                << name;
        }
        EXPECT_EQ(fill(with(form), {grade("zola", "", 5)}).content, with(form));
    }
}

TEST(Gradebook, ANameInDoubtMatchesNobody) {
    const std::string twice = with(canvas) + "\"Lovelace, ADA\",13,,,,,\n";
    const FilledGradebook same_name = fill(twice, {grade("ada lovelace", "", 5)});
    EXPECT_EQ(same_name.content, twice);
    EXPECT_THAT(same_name.warnings, Contains(HasSubstr("several students")));

    const GradeRow by_name = grade("ada-lovelace", "", 5);
    EXPECT_EQ(fill(with(canvas), {by_name, grade("Lovelace Ada", "", 6)}).content, with(canvas));
    EXPECT_EQ(fill(with(canvas), {by_name, grade("x", "11", 6)}).content, with(canvas, "6.00"));
}

TEST(Canvas, TheColumnIsTheOneAskedForOrTheTitlesOrTheOnlyOne) {
    const std::string two = "Student,ID,Section,Quiz (7),LAB 3 (8)\nAda,11,A,<A>,<E>\n";
    EXPECT_EQ(fill(with(two)).content, with(two, "", "87.50"));
    EXPECT_EQ(fill(with(two), ada_and_emile, "quiz").content, with(two, "87.50"));
    EXPECT_EQ(fill(with(two), ada_and_emile, "Quiz (7)").content, with(two, "87.50"));

    const std::string one = "LastName,FirstName,ID,Section,Notes,Quiz (7),Final Score (2026)\n"
                            "Lovelace,Ada,11,A,,<A>,\n";
    const FilledGradebook filled = fill(with(one), {grade("Ada Lovelace", "", 4)});
    EXPECT_EQ(filled.content, with(one, "4.00"));
    EXPECT_THAT(filled.warnings, ElementsAre(HasSubstr("only assignment's, \"Quiz (7)\"")));
    EXPECT_THAT(refusal(with(one, "9")), HasSubstr("already has grades"));
}

TEST(Canvas, AColumnIsAddedWithItsPointsWhereNoneFits) {
    EXPECT_EQ(fill("Student,ID,Section,A (1),B (2)\nPoints Possible,,,5,5\nAda,11,A\nBo,13,A,1,2\n")
                  .content,
              "Student,ID,Section,A (1),B (2),Lab 3\nPoints Possible,,,5,5,100\n"
              "Ada,11,A,,,87.50\nBo,13,A,1,2,\n");
    EXPECT_EQ(fill("Student,ID,Section\r\nAda,11,A", ada_and_emile, {}, lab("Bulls, cows")).content,
              "Student,ID,Section,\"Bulls, cows\"\r\nPoints Possible,,,100\r\nAda,11,A,87.50");
    for (const char* title : {"=1+1", "Lab (2026)", "Final Score"}) {
        EXPECT_THAT(refusal("Student,ID,Section\n", {}, lab(title)),
                    HasSubstr("can't head a new one"));
    }
}

TEST(Canvas, AColumnThatIsReadOnlyMissingOrAmbiguousIsRefused) {
    EXPECT_THAT(refusal(with(canvas), "Final Score"), HasSubstr("is read-only"));
    EXPECT_THAT(refusal(with(canvas), "ID"), HasSubstr("is read-only"));
    EXPECT_THAT(refusal(replaced(with(canvas), "100.00", "(nur lesen)")),
                HasSubstr("is read-only"));
    EXPECT_THAT(refusal(replaced(with(canvas), "100.00", "（只读）")), HasSubstr("is read-only"));
    EXPECT_THAT(refusal(with(canvas), "Lab 4"), HasSubstr("\"Quiz (7)\", \"Lab 3 (1234)\""));
    EXPECT_THAT(refusal(replaced(with(canvas), "Quiz", "Lab 3")), HasSubstr("several columns"));
}

TEST(Canvas, PointsPossibleThatIsNotANumberIsRefusedWithThatCause) {
    for (const std::string cell : {"NaN", "n/a", "#REF!", "inf", "１００"}) {
        EXPECT_THAT(refusal(replaced(with(canvas), "100.00", cell)),
                    HasSubstr(":3: Points Possible for \"Lab 3 (1234)\" is \"" + cell +
                              "\", which isn't a number"));
        const std::string other_column = replaced(canvas, "10.00", cell);
        EXPECT_EQ(fill(with(other_column)).content, with(other_column, "87.50", "0.00"));
    }
}

TEST(Canvas, PointsPossibleWithNonBreakingSpacesIsNotAStudent) {
    for (const char* heading :
         {"Points\u00a0Possible", "\u00a0 Points Possible", "Points\xa0Possible"}) {
        const std::string form =
            replaced(replaced(canvas, "Points Possible", heading), "100.00", "50");
        EXPECT_THAT(refusal(with(form)), HasSubstr("maximum is 50"));
        const std::string same = replaced(canvas, "Points Possible", heading);
        const FilledGradebook filled = fill(with(same));
        EXPECT_EQ(filled.content, with(same, "87.50", "0.00"));
        EXPECT_THAT(filled.warnings, Not(Contains(HasSubstr("has no submission"))));
    }
}

TEST(Gradebook, AnotherMaximumIsRefusedUnlessTheAssignmentNamesIt) {
    Assignment assignment = lab();
    assignment.gradebook_points = 120;
    for (const std::string& form : {canvas, moodle}) {
        const std::string higher = replaced(form, "100.00", "120.00");
        EXPECT_THAT(refusal(with(higher)), HasSubstr("gradebook_points = 120"));
        EXPECT_EQ(fill(with(higher), ada_and_emile, {}, assignment).content,
                  with(higher, "87.50", "0.00"));
    }
}

TEST(Canvas, ARostersIdsAreFoundAmongTheSisIdsAndNeverTakenForCanvassOwn) {
    const std::string book =
        "Student,ID,SIS User ID,Section,Lab 3 (8)\n"
        "\"Doe, Jo\",7,007,A,<A>\n\"Doe, Jo\",8,7,A,<E>\n"
        "\"Ray, Bo\",9,s3,A,<B>\n\"Fox, Al\",10,s4,A,\n\"Student, Test\",11,,A,\n";
    std::vector<GradeRow> grades{grade("Jo Doe", "007", 1), grade("Jo Doe", "7", 2),
                                 grade("Bo Ray", "s3", 3), grade("Cy Poe", "10", 4)};
    for (GradeRow& row : grades) {
        row.submission.identity.name = row.submission.student;
    }
    const FilledGradebook filled = fill(with(replaced(book, "<B>", "")), grades);
    EXPECT_EQ(filled.content, with(replaced(book, "<B>", "3.00"), "1.00", "2.00"));
    EXPECT_THAT(filled.warnings, ElementsAre(HasSubstr("Cy Poe"), HasSubstr("Fox, Al")));
}

TEST(Moodle, TheGradesColumnIsFoundInAnyLanguage) {
    const std::string german =
        "ID;Vollständiger Name;Telefon;Matrikelnummer;Status;Bewerter/in;Bewertung;Bestwertung;"
        "Bewertung kann geändert werden;Zuletzt geändert (Bewertung);Feedback\n"
        "Teilnehmer/in11;Ada Lovelace;;4711;Abgegeben;;<A>;100,00;Ja;-;\n";
    EXPECT_EQ(fill(with(german)).content, with(german, "87,50"));
    EXPECT_EQ(fill(with(german, "100,00")).content, with(german, "87,50"));

    const std::string anonymous =
        "ID,状態,評点,最大評点,変更可,最終更新\n参加者 11,提出済み,<A>,100,Yes,-\n"
        "参加者 13,提出なし,,100,Yes,-\n";
    const FilledGradebook filled = fill(with(anonymous));
    EXPECT_EQ(filled.content, with(anonymous, "87.50"));
    EXPECT_THAT(filled.warnings, Contains(HasSubstr("参加者 13 (line 3")));
}

TEST(Moodle, ColumnsWithEnglishHeadingsMayBeMoved) {
    const std::string moved =
        "Maximum grade,Full name,Identifier,Grade\n100,Ada Lovelace,Participant 11,<A>\n";
    EXPECT_EQ(fill(with(moved)).content, with(moved, "87.50"));
    EXPECT_EQ(fill(with(moved), {grade("Lovelace, Ada", "", 3)}).content, with(moved, "3.00"));
}

TEST(Moodle, AScaleOrTooLowAMaximumIsRefused) {
    const std::string scale = replaced(with(moodle, "Pass"), "100.00", "\"Fail\nPass\"");
    EXPECT_THAT(refusal(replaced(scale, "Maximum grade", "Scale")), HasSubstr("has a scale"));
    EXPECT_THAT(refusal(replaced(with(moodle), "100.00", "10.00")), HasSubstr("maximum of 10.00"));
    EXPECT_THAT(refusal(replaced(with(moodle), "100.00", "#N/A")), HasSubstr("isn't a number"));
    EXPECT_THAT(refusal(replaced(with(moodle), "100.00", "inf")), HasSubstr("isn't a number"));
    EXPECT_THAT(refusal(with(moodle), "Grade"), HasSubstr("leave out --column"));
}

const std::string worksheet_with_times =
    "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
    "Participant 11,Ada Lovelace,Submitted,,100.00,Yes,\"Monday, 1 March 2027, 11:59 PM\",-,Neat!\n"
    "Participant 12,Émile Zola,No submission,,100.00,Yes,-\n";

TEST(Gradebook, OurCommentFollowsTheTeachersAndIsReplacedNextTime) {
    std::vector<GradeRow> grades = ada_and_emile;
    grades[0].summary = "<b>[1]</b>";
    grades[1].summary = "=1+1";
    const std::string once = fill(worksheet_with_times, grades).content;
    EXPECT_THAT(
        once,
        HasSubstr(",2027-03-01T23:59:00,Neat! [Automatic grading: &lt;b&gt;(1)&lt;/b&gt;]\n"));
    EXPECT_THAT(once, HasSubstr(",0.00,100.00,Yes,-,,[Automatic grading: =1+1]\n"));
    grades[0].summary = "new";
    EXPECT_THAT(fill(once, grades).content,
                HasSubstr(",2027-03-01T23:59:00,Neat! [Automatic grading: new]\n"));
}

TEST(Gradebook, MoodlesTimesAreInTheAssignmentsZoneInAnyLanguage) {
    using namespace std::chrono;
    Assignment assignment = lab();
    assignment.late_policy.deadline = Instant();
    const auto handed_in = [&](const std::string& bytes) {
        const TemporaryFolder folder;
        write_atomically(folder.path() / "book.csv", bytes);
        return read_gradebook(folder.path() / "book.csv", {}, assignment, {})
            .front()
            .record.handed_in;
    };
    EXPECT_THAT([&] { handed_in(worksheet_with_times); },
                testing::ThrowsMessage<UsageError>(HasSubstr("timezone = ")));
    assignment.late_policy.zone = TimeZone::find("Europe/Paris");
    const Instant expected = sys_days(2027y / March / 1) + 22h + 59min;
    EXPECT_EQ(handed_in(worksheet_with_times), expected);
    EXPECT_EQ(
        handed_in(
            "Identifiant,Nom complet,Statut,Note,Note maximale,La note peut être modifiée,"
            "Dernière modification (travail remis),Dernière modification (note),Commentaires\n"
            "Participant11,Ada,Remis,,\"100,00\",Oui,\"lundi 1 mars 2027, 23:59\",-,\n"),
        expected);
}

} // namespace
} // namespace bullpen::gradebook_test
