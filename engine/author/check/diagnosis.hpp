// The likely causes of a strategy's faults, as far as one match shows them.
#pragma once

#include "author/check/wrong_language.hpp"
#include "tournament/match/match.hpp"
#include "tournament/record.hpp"

namespace bullpen::author {

/// Text from the strategy is not made printable here.
struct Diagnosis {
    std::optional<WrongLanguage> wrong_language{};
    std::optional<players::DialogueAdvice> dialogue{}; ///< why a console program lost games
    std::string guess_pattern{};                       ///< the console key "guess"
    std::optional<tournament::InconsistentGuess> inconsistent_guess{};
    /// That of a plugin with an inconsistent guess. A position server has none.
    std::optional<languages::PluginKind> language{};
};

/// `first` is the record's match in the first round.
Diagnosis diagnose(const config::Entry& entry, const tournament::EntryRecord& record,
                   const tournament::Match& first);

/// Returns the kinds of finding that `known` lacks, and adds them to it. So advice that holds for
/// several trials is given once.
Diagnosis take_new(Diagnosis found, Diagnosis& known);

} // namespace bullpen::author
