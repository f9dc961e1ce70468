#include "players/program/error_reports.hpp"

#include <gmock/gmock.h>

namespace bullpen::error_reports_test {
namespace {

using namespace players;
using testing::HasSubstr;

TEST(ErrorReports, EachRuntimesReportIsRemovedAndNamesItsError) {
    for (const std::string report : {
             "Traceback (most recent call last):\n  File \"a.py\", line 1\n    f(0123)\nOops: 0123",
             "Exception in thread \"main\" Oops: 0123\n\tat A.main(A.java:0123)",
             "java.lang.NumberFormatException: For input string: \"0123\"",
             "Error: 0123\n    at Object.<anonymous> (a.js:0123:7)\n    at node:main:0123",
             "terminate called after throwing an instance of 'E'\n  what():  0123",
             "Assertion `guess != 0123' failed.",
             "thread 'main' panicked at 'no 0123', a.rs:2:5",
             "thread 'main' (7) panicked at a.rs:2:5:\nno 0123\n  left: 0123\n right: 0123",
             "panic: no 0123\n\ngoroutine 1 [running]:\nmain.main()\n\ta.go:0123",
             "Runtime error 201 at $0123\n  $0123",
             "An unhandled exception occurred at $0123:\nEOops: 0123\n  $0123",
         }) {
        const std::string output = "Try 4567\n" + report + '\n';
        EXPECT_THAT(without_error_reports(output),
                    testing::AllOf(HasSubstr("Try 4567\n"), testing::Not(HasSubstr("0123"))));
        referee::Failure failure{Verdict::error, "ended"};
        add_reported_error(failure, output);
        EXPECT_THAT(failure.message, testing::MatchesRegex("ended: [^\n]*0123[^\n]*"));
    }
}

TEST(ErrorReports, AProgramsOwnWordsStay) {
    for (const std::string text : {"Error: type a number. Is it 0123? ", "Don't panic: try 0123\n",
                                   "No exception so far.\n  at last: 0123\n"}) {
        EXPECT_EQ(without_error_reports(text), text);
    }
}

} // namespace
} // namespace bullpen::error_reports_test
