// For the commands that need a strategy's guesses for every secret that counts.
#pragma once

#include "cli/terminal.hpp"
#include "config/selection.hpp"
#include "tournament/match/match.hpp"

namespace bullpen::cli {

enum class CachedMatches : std::uint8_t { none, reuse, replace };

/// A sample is always replaced with all the secrets.
enum class ListedSecrets : std::uint8_t { play, ignore };

struct WholeTrees {
    WholeTrees(const config::Selection& selection, ListedSecrets listed);

    /// Throws unless the entry plays, and its games form one tree.
    tournament::Match play(const config::Entry& entry, int round, CachedMatches cached);

    config::Config config;
    ProgressBar bar;
    languages::Builder builder;
};

} // namespace bullpen::cli
