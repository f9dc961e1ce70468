// A table of fixed size that stores what is known about each set of candidates. Threads share it.
#pragma once

#include "game/rules.hpp"
#include "solver/exact/set_hash.hpp"
#include "solver/objective.hpp"
#include "support/bytes.hpp"
#include "support/large_buffer.hpp"

#include <atomic>
#include <optional>

namespace bullpen::solver {

struct CostBound {
    Cost least = 0;     ///< a proven lower bound
    bool exact = false; ///< some strategy has exactly this cost

    /// The greater one says more.
    friend auto operator<=>(const CostBound&, const CostBound&) = default;
};

/// How large a table to use for this game.
std::size_t usual_table_slots(const GameRules& rules);

class TranspositionTable {
public:
    /// Takes up to 16 bytes a slot.
    explicit TranspositionTable(std::size_t slots);

    std::optional<CostBound> find(SetHash key) const;
    void prefetch(SetHash key) const { __builtin_prefetch(&bucket_of(key)); }
    /// A full bucket forgets its smallest set, which is the quickest to solve again.
    void store(SetHash key, const CostBound& known, std::size_t set_size);

    /// Appends the largest sets, but no more than `most`. Other threads may go on storing.
    void save(std::string& bytes, std::size_t most) const;
    /// Adds what a table of the same size saved. Throws Malformed.
    void load(ByteReader& reader);

private:
    /// There is no lock. `checksum` is the key's check XOR the data, so if two threads each write
    /// half of a slot, it matches no key (Hyatt and Mann's lockless transposition table).
    struct Slot {
        std::uint64_t checksum;
        std::uint64_t data;
    };
    using Bucket = std::array<Slot, 4>;

    Bucket& bucket_of(SetHash key) const { return buckets_.as<Bucket>()[key.place & mask_]; }
    void store_data(SetHash key, std::uint64_t data);

    std::size_t mask_;
    LargeBuffer buckets_;
};

} // namespace bullpen::solver
