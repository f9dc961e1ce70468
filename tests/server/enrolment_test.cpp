#include "server/classroom/enrolment.hpp"

#include "harness/workspace.hpp"
#include "support/errors.hpp"

namespace bullpen::test::enrolment_test {
namespace {

using testing::ElementsAre;

class Enrolment : public testing::Test, public Workspace {
protected:
    std::vector<std::string> enrol(const std::string& roster) {
        return server::enrol(students, course::read_student_list(write("roster.csv", roster)));
    }

    std::vector<std::string> names() const { return server::distinct_names(students); }

    std::vector<server::Person> students;
};

TEST_F(Enrolment, ARosterAsPeopleSaveItGivesTheSameStudents) {
    for (const std::string roster :
         {"student\nAda Ré\n李 明\n", "\xef\xbb\xbfSTUDENT\r\n\r\n Ada Ré \r\n李 明",
          "Class of 2027\n\nmail;Student\na@x;Ada Ré\n;\nb@x;\"李 明\"\n",
          "Student,\nstudent,id\nAda Re\xcc\x81,s1\n李 明,s2\n",
          "Student,ID,Section\n  Points Possible,,\nAda Ré,1,A\n李 明,2,A\n"}) {
        students.clear();
        EXPECT_THAT(enrol(roster), ElementsAre()) << roster;
        EXPECT_THAT(names(), ElementsAre("Ada Ré", "李 明")) << roster;
    }
}

TEST_F(Enrolment, AnUnclearRosterIsRefusedWithItsCause) {
    for (const auto& refusal : std::map<std::string, std::string>{
             {"name\nAda\n", "no column named \"student\""},
             {"student\n", "no student below"},
             {"student\nAda\nBo\nAda\n", ":4: \"Ada\" is also on line 2"},
             {"student,id\nAda,1\nBo,1\n", ":3: the id 1 is also on line 2"},
             {"student,id\n,1\n", ":2: this row names no student"},
             {"student\nQuill, Ada\n", "needs quotes"},
             {"student\nR\xe9\n", "CSV UTF-8"}}) {
        EXPECT_THAT([&] { enrol(refusal.first); },
                    testing::ThrowsMessage<UsageError>(HasSubstr(refusal.second)));
    }
}

TEST_F(Enrolment, AnIdKeepsTheLinkThroughANewNameAndTheTeacherIsTold) {
    enrol("student,id\nAda,1\nBo,2\n");
    const std::string token = students[1].token;
    EXPECT_THAT(enrol("student,id\nRobert,2\nAda,1\n"),
                ElementsAre(HasSubstr("Robert now has the link and the work of Bo")));
    EXPECT_THAT(names(), ElementsAre("Ada", "Robert"));
    EXPECT_EQ(students[1].token, token);
}

TEST_F(Enrolment, NumberingTheStudentsAgainIsRefused) {
    enrol("student,id\nAda,1\nBo,2\n");
    EXPECT_THAT([&] { enrol("student,id\nAaron,1\nAda,2\nBo,3\n"); },
                testing::ThrowsMessage<UsageError>(HasSubstr("that was the id of Ada")));
}

TEST_F(Enrolment, AGradebookCanReplaceAPlainRosterAndTheOtherWayRound) {
    const std::string plain = "student,id\nJo Doe,007\nJo Doe,7\nBo Ray,s3\n";
    enrol(plain);
    EXPECT_THAT(enrol("Student,ID,SIS User ID,SIS Login ID,Section\n\"Ray, Bo\",9,s3,b,A\n"
                      "\"Doe, Jo\",8,7,j2,A\n\"Doe, Jo\",7,007,j1,A\n\"Student, Test\",10,,t,A\n"),
                ElementsAre());
    EXPECT_THAT(names(), ElementsAre("Doe, Jo (7)", "Doe, Jo (8)", "Ray, Bo"));
    EXPECT_THAT(enrol(plain), ElementsAre());
    EXPECT_THAT(names(), ElementsAre("Jo Doe (007)", "Jo Doe (7)", "Bo Ray"));
}

TEST_F(Enrolment, AListWithASectionKeepsItsIdsAsText) {
    for (const std::string header : {"student,id,section", "Student,ID,Section"}) {
        students.clear();
        enrol(header + "\nAda,007,A\nBo,7,A\n");
        EXPECT_EQ(students.at(0).roster_id + ' ' + students.at(1).roster_id, "007 7");
    }
}

TEST_F(Enrolment, ZerosThatASpreadsheetDroppedChangeNothing) {
    enrol("student,id\nAda,007\nBo,008\n");
    EXPECT_THAT(enrol("student,id\nAda,7\nBo,8\n"), ElementsAre());
    EXPECT_THAT(names(), ElementsAre("Ada", "Bo"));
}

TEST_F(Enrolment, ACorrectedNameWithoutAnIdKeepsTheLink) {
    for (const auto& [wrong, right] : {std::pair("Ada Lovelcae", "Ada Lovelace"),
                                       {"Jonathn Smith", "Jonathan Smith"},
                                       {"King, Ada", "King, Ada Byron"},
                                       {"Ada King", "Ada Byron King"},
                                       {"Иван Кузнецав", "Иван Кузнецов"}}) {
        students.clear();
        enrol(std::string("student\nBo Ray\n\"") + wrong + '"');
        EXPECT_THAT(enrol(std::string("student\nBo Ray\n\"") + right + '"'),
                    ElementsAre(HasSubstr("is taken as a correction")));
        EXPECT_THAT(names(), ElementsAre("Bo Ray", right));
    }
}

TEST_F(Enrolment, ANameThatIsOnlySimilarIsRefusedAndAnotherIsANewStudent) {
    enrol("student\nAda King\nstudent-01\n");
    EXPECT_THAT([&] { enrol("student\nAda Byron\nstudent-01\n"); },
                testing::ThrowsMessage<UsageError>(HasSubstr("If they are one student")));
    enrol("student\nAda King\nstudent-02\n");
    EXPECT_THAT(names(), ElementsAre("Ada King", "student-01", "student-02"));
}

TEST_F(Enrolment, ANameThatMayBeAnotherPersonsWaitsForTheTeachersWord) {
    for (const auto& [old_name, new_name] :
         std::map<std::string, std::string>{{"Li Wei", "Li Lei"},
                                            {"Jan Li", "Jun Li"},
                                            {"Daniel Kim", "Daniela Kim"},
                                            {"Ana Hernandez", "Ana Fernandez"},
                                            {"Eva Ruiz", "Eva Ruiz Gil"},
                                            {"김민준", "김민중"},
                                            {"李伟", "李磊"}}) {
        const std::string header = "student,id\nBo Ray\n";
        const std::string changed = header + new_name;
        students.clear();
        enrol(header + old_name);
        const std::vector<server::Person> before = students;
        EXPECT_THAT([&] { enrol(changed); },
                    testing::ThrowsMessage<UsageError>(HasSubstr("is a new student")));
        enrol(header + old_name + ",1");
        enrol(changed + ",1");
        EXPECT_THAT(names(), ElementsAre("Bo Ray", new_name));
        students = before;
        enrol(header);
        enrol(changed);
        EXPECT_THAT(names(), ElementsAre("Bo Ray", old_name, new_name));
    }
}

TEST_F(Enrolment, ANoBreakSpaceDoesNotTellNamesakesApart) {
    enrol("student,id\nJo Doe,1\nJo\u00a0Doe,2\n");
    EXPECT_THAT(names(), ElementsAre("Jo Doe (1)", testing::EndsWith("Doe (2)")));
    EXPECT_THAT([&] { enrol("student\nJo Doe\nJo\u00a0Doe\n"); },
                testing::ThrowsMessage<UsageError>(HasSubstr("is also on line 2")));
}

TEST_F(Enrolment, NewIdsForTheWholeClassAreRefused) {
    enrol("student,id\nAda,1\nBo,2\n");
    EXPECT_THAT([&] { enrol("student,id\nAda,s1\nBo,s2\n"); },
                testing::ThrowsMessage<UsageError>(HasSubstr("would lose their links")));
}

TEST_F(Enrolment, ANamesakeWithAnotherIdNeverGetsTheWork) {
    enrol("student,id\nAda,1\n");
    EXPECT_THAT(enrol("student,id\nAda,2\n"), ElementsAre(HasSubstr("no longer on the roster")));
    EXPECT_THAT(names(), ElementsAre("Ada (1)", "Ada (2)"));
    EXPECT_NE(students[0].token, students[1].token);
}

} // namespace
} // namespace bullpen::test::enrolment_test
