#include "course/grading/fault_causes.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <array>
#include <set>

namespace bullpen::course {
namespace {

constexpr std::array<std::string_view, std::size_t(languages::last_broken_cause) + 1>
    broken_cause_names{"its files are missing, damaged, too large or ambiguous",
                       "the assignment doesn't take its language",
                       "it is a console program, and the config has no [console] table",
                       "it defines no strategy",
                       "it doesn't compile",
                       "the compiler ran out of time",
                       "an error while loading",
                       "a crash while loading",
                       "a timeout while loading",
                       "it ran out of memory while loading"};

/// Such as " (SyntaxError)". Python, Java and JavaScript give an exception's type only as text.
std::string exception_named_in(const std::string& message) {
    static const RE2 type(R"((?m)\b([A-Z]\w{1,60}(?:Error|Exception))(?::|\r?$))", RE2::Latin1);
    std::string name;
    return RE2::PartialMatch(message, type, &name) ? " (" + name + ')' : "";
}

std::string why_broken(const TrialResult& result) {
    const EntryRecord& record = result.record;
    return fmt::format("broken: {}{}", broken_cause_names.at(std::size_t(record.cause)),
                       record.cause == languages::BrokenCause::load_error
                           ? exception_named_in(record.reason)
                           : "");
}

} // namespace

std::vector<std::string> fault_causes(const Grade& grade) {
    std::set<std::string> causes;
    for (const TrialResult& result : grade.trial_results) {
        const EntryRecord& record = result.record;
        if (result.diagnosis.wrong_language) {
            return {"its code is not in the language of its file's name"};
        }
        if (record.status == PlayerStatus::broken) {
            causes.insert(why_broken(result));
        } else if (record.status == PlayerStatus::unsupported) {
            causes.insert("declined the rules of a trial");
        } else if (record.status == PlayerStatus::disqualified) {
            causes.insert("disqualified for a total below the optimum");
        }
        if (result.diagnosis.inconsistent_guess) {
            causes.insert("its play doesn't repeat");
        }
        for (const tournament::ReportedFault& reported : record.faults) {
            const Fault& fault = reported.fault;
            if (fault.verdict != Verdict::abandoned) { // That only follows from other faults.
                causes.insert(fmt::format(
                    "games lost with the verdict {}{}", name_of(fault.verdict),
                    fault.verdict == Verdict::error ? exception_named_in(fault.message) : ""));
            }
        }
    }
    return {causes.begin(), causes.end()};
}

} // namespace bullpen::course
