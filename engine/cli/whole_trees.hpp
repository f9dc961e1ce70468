// For the commands that need a strategy's guesses for every secret that counts.
#pragma once

#include "cli/terminal.hpp"
#include "config/selection.hpp"
#include "tournament/match/match.hpp"

namespace bullpen::cli {

enum class CachedMatches : std::uint8_t { none, reuse, replace };

/// A sample is replaced with all the secrets. A game that is too large to list always plays the
/// config's secrets.
enum class ListedSecrets : std::uint8_t { play, ignore };

struct WholeTrees {
    WholeTrees(const config::Selection& selection, ListedSecrets listed, int round_to_play);

    /// Throws unless the entry plays, and its games form one tree.
    tournament::Match play(const config::Entry& entry, CachedMatches cached);

    config::Config config;
    ProgressBar bar;
    languages::Builder builder;
    int round;
};

} // namespace bullpen::cli
