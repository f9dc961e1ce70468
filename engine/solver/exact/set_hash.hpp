// The names under which the table knows sets of candidates.
#pragma once

#include "game/digits.hpp"
#include "search/scramble.hpp"

#include <array>
#include <bit>
#include <span>

namespace bullpen::solver {

/// Two independent hashes. One picks the table's bucket and the other is compared, so two sets are
/// confused about once in 2^62 look-ups. The order of the items doesn't matter.
struct SetHash {
    std::uint64_t place = 0;
    std::uint64_t check = 0;

    static constexpr SetHash empty(std::uint64_t salt) {
        return {search::scramble(salt), search::scramble(salt)};
    }

    constexpr void add(std::uint64_t item) {
        const std::uint64_t hash = search::scramble(item + 0x9e3779b97f4a7c15);
        check += hash;
        place ^= std::rotl(hash, 32);
    }
};

/// Renames the digits and moves the places of a set, in a way that depends on how often each digit
/// stands in each place. Two sets that differ only by such a change have the same cost, and nearly
/// always get the same image. Where they don't, the search only solves both.
class SetImage {
public:
    SetImage(const Rules& rules, std::span<const PackedCode> codes);

    PackedCode of(PackedCode code) const {
        PackedCode image = 0;
        for (int place = 0; place < length_; ++place, code >>= 4) {
            image |= names_[code & 15] << shifts_[place];
        }
        return image;
    }

private:
    int length_;
    std::array<PackedCode, 16> names_{};
    std::array<int, max_packed_length> shifts_{}; ///< by place, from the last
};

} // namespace bullpen::solver
