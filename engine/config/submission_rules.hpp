// What an assignment's [assignment] table demands of submissions. It does not apply to baselines.
#pragma once

#include "config/value.hpp"
#include "languages/files/source.hpp"
#include "players/plugin/withheld.hpp"

#include <set>

namespace bullpen::config {

struct SubmissionRules {
    players::Withheld withheld = players::Withheld::nothing;
    std::set<std::string> languages{}; ///< their names; empty for any
    /// The Python packages that they may import. It is set for every assignment, and only for one.
    std::optional<std::set<std::string>> packages{};
    /// The teacher's files, which are added to each submission, by their names alone.
    languages::FileMap provided{};
    fs::path driver{}; ///< the one of them that is the program that runs; or empty

    bool allows(const languages::Language& language) const {
        return languages.empty() || languages.contains(language.name);
    }
};

SubmissionRules read_submission_rules(const ConfigValue& table, const languages::Languages& known);

/// Leaves the source only the languages that the rules allow, or a flaw if it is in none of them.
void apply_submission_rules(const SubmissionRules& rules, languages::Source& source);

} // namespace bullpen::config
