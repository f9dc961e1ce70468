// The least totals of positions that took some work to solve. They are kept in a file.
#pragma once

#include "game/history.hpp"
#include "game/rules.hpp"
#include "solver/objective.hpp"
#include "support/files.hpp"

#include <mutex>
#include <unordered_map>

namespace bullpen::solver {

struct SolvedPosition {
    Cost cost = 0;
    CodeId best = 0;
};

/// Returns a text that is the same only for the same rules and the same counts.
std::string game_key(const GameRules& rules, const std::optional<CountedSecrets>& secrets);

/// It is for the game with one game_key(). Any number of threads and processes may share the file.
/// If that can't be read or written, solving only takes longer.
class SolvedPositions {
public:
    SolvedPositions(GameRules rules, const std::optional<CountedSecrets>& secrets,
                    const fs::path& folder);

    std::optional<SolvedPosition> find(const PackedHistory& history) const;
    void add(const PackedHistory& history, SolvedPosition solved);
    /// This isn't written to the file, and it goes before what the file says.
    void assume(const PackedHistory& history, SolvedPosition solved);

private:
    std::string key_of(const PackedHistory& history) const;

    GameRules rules_;
    std::string game_;
    fs::path file_;
    mutable std::mutex mutex_;
    std::unordered_map<std::string, SolvedPosition> known_;
};

} // namespace bullpen::solver
