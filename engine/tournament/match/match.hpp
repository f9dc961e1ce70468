// One strategy in one round.
#pragma once

#include "referee/walk.hpp"
#include "tournament/match/player_setup.hpp"

namespace bullpen::tournament {

/// A position that got two different replies.
struct InconsistentGuess {
    /// Stored matches hold these numbers.
    enum class Cause : std::uint8_t {
        order,  ///< it repeats in the same order: state kept between calls, as rand() also keeps
        chance, ///< it doesn't even then: the clock, or the system's random numbers
    };
    Cause cause;
    PackedHistory history;
    std::optional<CodeId> first; ///< the guess in the tree; none if it gave no legal one
    std::optional<CodeId> second;

    friend bool operator==(const InconsistentGuess&, const InconsistentGuess&) = default;
};

struct Match {
    players::PlayerReport player_report{};
    /// There are none unless it played. Only games that were played apart can form several.
    std::vector<Tree> trees{};
    /// If there are several trees, the index of each secret's, in the order of the secrets.
    std::vector<std::uint32_t> tree_of_secret{};
    std::vector<Fault> faults{}; ///< the first `faults_kept` of each verdict
    /// The evidence that its play doesn't repeat.
    std::optional<InconsistentGuess> inconsistent_guess{};

    Score score(int guess_limit) const;
    /// Up to `count` of the solved secrets: most guesses first, and among equals the lowest.
    std::vector<HardSecret> hardest_secrets(std::size_t count, const GameRules& rules) const;
};

struct MatchPlan {
    const config::Entry& entry;
    const config::Settings& settings;
    int round = 1;
    const players::PlayerReport* first_round = nullptr; ///< given in the later rounds of a run
    bool stop_at_timeout = false;
    referee::GamesEnded games_ended{};
    std::function<void(const std::string&)> warn = [](const std::string&) {};
};

/// Commands call find_or_play, and not this. In the first round it also tests whether the play
/// repeats, unless the strategy is bundled. Throws, rather than blame the entry, if the machine is
/// at fault.
Match play_match(const MatchPlan& plan, languages::Builder& builder);

/// One, if after the first the others could only repeat it.
int rounds_to_play(const config::Settings& settings, const players::PlayerReport& first);

/// For a command about one strategy: throws if it is broken or declined the rules, and says why.
void require_played(const std::string& name, const players::PlayerReport& player_report);

} // namespace bullpen::tournament
