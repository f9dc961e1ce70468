// Each line of the file has a key, a cost, a guess and a checksum. Lines are only ever added, and a
// line that was cut short or damaged is skipped.
#include "solver/review/solved_positions.hpp"

#include "support/bytes.hpp"
#include "support/hash.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace bullpen::solver {
namespace {

/// Every review reads all of the file, so it must stay small.
constexpr std::size_t max_kept_positions = 200'000;
constexpr std::size_t hash_digits = 24;

std::string line_of(const std::string& key, SolvedPosition solved) {
    const std::string fields = fmt::format("{} {} {}", key, solved.cost, solved.best);
    return fields + ' ' + hex(hash_fields({fields})).substr(0, hash_digits);
}

} // namespace

std::string game_key(const GameRules& rules, const std::optional<CountedSecrets>& secrets) {
    if (!secrets) {
        return rules.full_description();
    }
    std::string counts;
    for (std::size_t index = 0; index < secrets->codes.size(); ++index) {
        put(counts, secrets->codes[index]);
        put(counts, secrets->counts[index]);
    }
    return hex(hash_fields({rules.full_description(), counts}));
}

SolvedPositions::SolvedPositions(GameRules rules, const std::optional<CountedSecrets>& secrets,
                                 const fs::path& folder)
    : rules_(std::move(rules)), game_(game_key(rules_, secrets)),
      file_(folder / ("positions-" + key_of({}))) {
    std::error_code read_only;
    fs::create_directories(folder, read_only);
    std::ifstream file(file_);
    for (std::string line; std::getline(file, line);) {
        std::string key;
        SolvedPosition solved;
        if (std::istringstream(line) >> key >> solved.cost >> solved.best &&
            line == line_of(key, solved)) {
            known_[key] = solved;
        }
    }
}

std::string SolvedPositions::key_of(const PackedHistory& history) const {
    std::string turns;
    for (const PackedTurn turn : history) {
        rules_.put_turn(turns, turn);
    }
    return hex(hash_fields({"position 1", game_, turns})).substr(0, hash_digits);
}

std::optional<SolvedPosition> SolvedPositions::find(const PackedHistory& history) const {
    const std::string key = key_of(history);
    const std::scoped_lock lock(mutex_);
    const auto found = known_.find(key);
    return found == known_.end() ? std::nullopt : std::optional(found->second);
}

void SolvedPositions::add(const PackedHistory& history, SolvedPosition solved) {
    const std::string key = key_of(history);
    const std::scoped_lock lock(mutex_);
    if (known_.size() < max_kept_positions && known_.emplace(key, solved).second) {
        // The line break comes first, so that it also ends a line that another run left unfinished.
        std::ofstream(file_, std::ios::app) << '\n' + line_of(key, solved);
    }
}

void SolvedPositions::assume(const PackedHistory& history, SolvedPosition solved) {
    const std::string key = key_of(history);
    const std::scoped_lock lock(mutex_);
    known_[key] = solved;
}

} // namespace bullpen::solver
