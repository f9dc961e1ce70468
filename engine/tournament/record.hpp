// An entry's results in a tournament. Text from users and plugins is held as it came, so whatever
// shows it must make it safe.
#pragma once

#include "game/fault.hpp"
#include "game/score.hpp"
#include "players/player_report.hpp"

namespace bullpen::tournament {

struct ReportedFault {
    Fault fault;
    int round = 1;         ///< from 1
    std::string command{}; ///< the `bullpen play` that reproduces it
};

/// An entry's matches, summed up.
struct EntryRecord {
    std::string name{};
    std::string author{};
    std::string description{};
    std::map<std::string, std::string> options{};
    std::string plugin_hash{};
    players::PlayerStatus status = players::PlayerStatus::played;
    std::string reason{};                                         ///< unless played
    languages::BrokenCause cause = languages::BrokenCause::files; ///< if it is broken
    bool random = false;                                          ///< it drew a random number
    bool repeats = true; ///< it gave the same reply whenever a position was asked again
    players::PlayMethod method = players::PlayMethod::plugin;
    std::vector<Score> rounds{};        ///< empty unless played
    std::vector<std::string> matches{}; ///< hashes, by round
    std::vector<ReportedFault> faults{};
    double cpu_seconds = 0;
    std::string tree_hash{}; ///< of its trees in all rounds
    std::vector<int> rounds_with_output{};
    bool ran_out_of_time = false;    ///< it used up the time for one of its matches
    bool has_doubtful_guess = false; ///< Bullpen may have taken the wrong word from its output

    /// A console program has no seed, so it is no fault that its random play doesn't repeat.
    bool is_random_program() const {
        return random && !repeats && method >= players::PlayMethod::copies;
    }
    /// The entry must have played.
    double cpu_seconds_a_match() const { return cpu_seconds / double(rounds.size()); }
    /// Whether the same secrets may give another score in another round.
    bool varies() const { return random || !repeats; }
};

} // namespace bullpen::tournament
