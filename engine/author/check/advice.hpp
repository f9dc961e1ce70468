// Turns a diagnosis into advice that each reader can follow. Students are told what to change in
// their code. Only the command line hears of configs, flags and commands.
#pragma once

#include "author/check/diagnosis.hpp"
#include "author/check/feedback.hpp"

namespace bullpen::author {

struct Reason {
    std::string text{}; ///< its first line sums it up; it is not yet printable
    Readers readers = all_readers();
};

/// Why an entry didn't play. There is one for each reader.
std::vector<Reason> reasons_not_played(const tournament::EntryRecord& record,
                                       const Diagnosis& diagnosis);

/// For an entry that played. It is empty if nothing was found.
Feedback advice_on_play(const Diagnosis& diagnosis, const GameRules& rules);

FeedbackPart command_line_hint(std::string lines);

} // namespace bullpen::author
