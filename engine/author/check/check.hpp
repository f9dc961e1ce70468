// Builds and plays one strategy, and collects what its author should know.
#pragma once

#include "author/check/crash_site.hpp"
#include "author/check/diagnosis.hpp"
#include "author/check/useless_guesses.hpp"
#include "author/review/mistake.hpp"
#include "standings/results.hpp"
#include "tournament/match/match_store.hpp"

namespace bullpen::author {

/// What a check found. Text from users and plugins is not escaped yet.
struct CheckResult {
    config::Settings settings{};
    languages::PluginKind language = languages::PluginKind::library;
    bool is_program = false;
    fs::path played_file{}; ///< the one with its strategy or its main function, if it was built
    fs::path driver{};      ///< the teacher's file that runs it, if there is one
    bool stops_at_timeout = true;
    std::string compiler_warnings{};
    std::string output{}; ///< what it printed in the first round
    standings::Standing standing{};
    Diagnosis diagnosis{};

    // The rest is empty unless it played.
    std::vector<standings::Standing> ranking{}; ///< with the bundled strategies; names are distinct
    std::vector<std::string> left_out{};        ///< bundled strategies too slow for these settings
    std::vector<HardSecret> hardest{};
    std::vector<tournament::ReportedFault> faults{}; ///< the shortest of each verdict
    std::optional<CrashSite> crash_site{};
    std::optional<UselessGuesses> useless_guesses{};
    std::optional<ShortReview> review{};
    std::vector<std::string> unread_options{};

    /// Declining the rules is not a fault, and neither is a useless guess.
    bool at_fault() const {
        return standing.record.status == players::PlayerStatus::broken ||
               standing.record.status == players::PlayerStatus::disqualified || !faults.empty() ||
               diagnosis.inconsistent_guess.has_value();
    }
};

/// Called from any thread with the fraction of the strategy's games that have ended.
using Progress = std::function<void(double)>;

using Warn = std::function<void(const std::string&)>;

/// Checks the first entry of the config. Without a store, it stops at the first timeout, and writes
/// only to the cache. With one, it uses the same matches as a tournament does.
CheckResult check_strategy(const config::Config& config, languages::Builder& builder,
                           const Progress& progress, const Warn& warn,
                           const tournament::MatchStore* store = nullptr);

} // namespace bullpen::author
