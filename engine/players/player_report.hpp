#pragma once

#include "languages/broken_cause.hpp"
#include "players/dialogue_advice.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace bullpen::players {

/// Whether a strategy took part.
enum class PlayerStatus : std::uint8_t {
    played,
    unsupported, ///< it declined the rules
    broken,      ///< it didn't compile or load
    /// Its total is one that no honest strategy reaches. The standings decide this, and no match
    /// holds it.
    disqualified,
};

constexpr std::array<std::string_view, 4> status_names{"played", "unsupported", "broken",
                                                       "disqualified"};

constexpr std::string_view name_of(PlayerStatus status) {
    return status_names.at(static_cast<std::size_t>(status));
}

/// How an entry's games were played. Stored matches hold these numbers, so add at the end.
enum class PlayMethod : std::uint8_t {
    plugin,
    position_server,
    copies, ///< a process was copied at each answer
    process_per_game,
};

constexpr std::array<std::string_view, 4> method_names{"plugin", "position_server", "copies",
                                                       "process_per_game"};

/// Why such a plugin is unsupported.
constexpr std::string_view too_large_to_list =
    "this game is too large to list, so it has no candidates, codes, guesses, parts or best_guess; "
    "use position.sample(n), which finds up to n candidates";

/// What a plugin prints in one match is kept up to this many bytes.
constexpr std::size_t max_output = std::size_t{64} * 1024;

/// What a plugin did in a match, apart from guessing. The texts are untrusted bytes.
struct PlayerReport {
    PlayerStatus status = PlayerStatus::played;
    std::string reason{};                                         ///< why it didn't play
    languages::BrokenCause cause = languages::BrokenCause::files; ///< if it is broken
    std::string description{};
    bool drew_random = false;
    bool repeats = true; ///< false once it has given two replies to one position
    std::set<std::string> options_read{};
    std::string output{};
    double cpu_seconds = 0;
    PlayMethod method = PlayMethod::plugin;
    bool ran_out_of_time = false;         ///< it used up the time for the whole match
    std::vector<DialogueAdvice> advice{}; ///< the first of each cause that was seen
    /// A plugin in the loop form, which can also play a game at a time. This is not stored.
    bool is_loop = false;
    /// It failed because it asked for a list in a game that is too large. Nor is this stored.
    bool needs_list = false;

    bool has_doubtful_guess() const {
        return std::ranges::count(advice, DialogueAdvice::Cause::doubtful_word,
                                  &DialogueAdvice::cause) > 0;
    }

    friend bool operator==(const PlayerReport&, const PlayerReport&) = default;
};

} // namespace bullpen::players
