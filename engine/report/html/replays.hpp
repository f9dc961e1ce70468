// The trees of the rounds, as text that page/tree.js reads.
//
// The text lists a tree's nodes in breadth-first order. A node is its guess, or "!" and the number
// of its verdict. The shape isn't stored, because the page finds it by playing the secrets again.
// In a reviewed tree, "*LOSS:BEST" comes before a node that has a loss, and "?" before one whose
// loss is unknown.
// If the games form several trees, each has a line: its secrets, a space, and its nodes.
// A code is its text. A word's symbols !, *, ?, % and < are percent-encoded, so that no word looks
// like one of these signs, and none ends the page's <script> element.
#pragma once

#include "game/tree.hpp"
#include "standings/results.hpp"
#include "tournament/match/match_store.hpp"

namespace bullpen::report {

struct ReplayBudget {
    std::size_t bytes = 10'000'000;   ///< This limits all the trees together.
    std::size_t whole = 100'000;      ///< A tree with more secrets is always cut down.
    std::size_t cut_down_to = 10'000; ///< Such a tree keeps at most this many secrets.
    int rounds = 50;                  ///< Later rounds are left out.
};

struct Replay {
    std::string tree{}; ///< It is empty if there is no room even for one game.
    /// The tree holds the games of every `stride`th secret, and of `extra`. The stride is a power
    /// of two, so that any two trees have games in common.
    std::size_t stride = 1;
    std::vector<HardSecret> hardest{}; ///< These were solved, and the hardest is first.
    std::vector<CodeId> extra{};       ///< These are the hardest, and one for each large loss.
    std::vector<PackedHistory> largest_losses{}; ///< These are the positions of the listed losses.
    bool repeats_first_round = false; ///< It played only one match, so this replay is empty.
};

/// The page lists this many of an entry's losses.
constexpr std::size_t losses_listed = 5;

/// One round.
struct Replays {
    std::vector<Replay> entries{}; ///< Each entry that played has one.
    std::string secrets{};         ///< It is empty if all the codes are secrets.
    std::size_t stride = 1;        ///< `secrets` joins every `stride`th secret, without spaces.

    bool is_cut_down() const;
    std::size_t bytes() const;
};

Replays replays_of(const standings::Results& results, const tournament::MatchStore& store,
                   const ReplayBudget& budget = {}, int round = 1);

/// The first round may take the whole budget. Later ones follow while they fit into what is left.
std::vector<Replays> replays_of_rounds(const standings::Results& results,
                                       const tournament::MatchStore& store,
                                       const ReplayBudget& budget = {});

} // namespace bullpen::report
