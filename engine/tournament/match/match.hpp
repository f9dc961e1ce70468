// One strategy in one round.
#pragma once

#include "referee/walk.hpp"
#include "tournament/match/player_setup.hpp"
#include "tournament/match/repeat_check.hpp"

namespace bullpen::tournament {

struct Match {
    players::PlayerReport player_report{};
    referee::Walk walk{}; ///< empty unless it played
    /// Games that were played apart need not form one tree. Then `walk` has the first tree and all
    /// the faults, and `tree_of_secret` has an index of `trees()` for each secret, in their order.
    std::vector<Tree> other_trees{};
    std::vector<std::uint32_t> tree_of_secret{};
    /// The evidence that its play doesn't repeat.
    std::optional<InconsistentGuess> inconsistent_guess{};

    std::vector<const Tree*> trees() const;
    Score score(int guess_limit) const;
    /// Up to `count` of the solved secrets: most guesses first, and among equals the lowest.
    std::vector<HardSecret> hardest_secrets(std::size_t count) const;
};

struct MatchPlan {
    const config::Entry& entry;
    const config::Settings& settings;
    std::span<const PackedCode> codes; ///< all_codes(settings.rules)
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
