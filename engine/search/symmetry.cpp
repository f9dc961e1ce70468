#include "search/symmetry.hpp"

#include "search/scramble.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace bullpen::search {
namespace {

using EquivalentDigits = Symmetry::EquivalentDigits;

/// The lists kept for later positions are dropped once they hold this many codes.
constexpr std::size_t max_listed = std::size_t{1} << 21;
/// The extra memory that each list needs, measured in codes.
constexpr std::size_t entry_size = 32;

/// With fewer candidates, counting a guess's parts is quicker than moving its places.
constexpr std::size_t many_candidates = 80;

unsigned lowest_bit(unsigned digits) {
    return digits & -digits;
}

PackedCode digit_at(PackedCode code, int place, int length) {
    return code >> (4 * (length - 1 - place)) & 15;
}

unsigned all_digits(const Rules& rules) {
    return (2U << rules.highest) - (1U << rules.lowest);
}

EquivalentDigits find_equivalent_digits(const Rules& rules, std::span<const PackedTurn> history,
                                        std::span<const PackedCode> candidates) {
    const unsigned digits = all_digits(rules) & ~unsigned(forbids_leading_zero(rules));
    EquivalentDigits alike{.unused = digits, .absent = digits};
    for (std::size_t i = 0; i < candidates.size() && alike.absent != 0; ++i) {
        for (int shift = 0; shift < 4 * rules.length; shift += 4) {
            alike.absent &= ~(1U << (candidates[i] >> shift & 15));
        }
    }
    for (const PackedTurn turn : history) {
        for (int place = 0; place < rules.length; ++place) {
            alike.unused &= ~(1U << digit_at(turn.guess, place, rules.length));
        }
    }
    alike.unused &= ~alike.absent;
    // A digit that is alone in its set has nothing to be exchanged with.
    return {.unused = std::has_single_bit(alike.unused) ? 0 : alike.unused,
            .absent = std::has_single_bit(alike.absent) ? 0 : alike.absent};
}

/// Lists the codes that use the digits of each set from the lowest up. With repeats, the lowest
/// absent digit stands for all the absent digits.
class LowestCodes {
public:
    LowestCodes(const Rules& rules, EquivalentDigits alike, std::vector<PackedCode>& codes)
        : rules_(guess_rules(rules)), alike_(alike),
          other_digits_(all_digits(rules) & ~alike.unused & ~alike.absent), codes_(codes) {}

    void list(int place, PackedCode prefix, unsigned taken) {
        unsigned digits = choices(taken) & ~unsigned(place == 0 && forbids_leading_zero(rules_));
        if (place + 1 == rules_.length) {
            end_with(prefix, digits);
            return;
        }
        for (; digits != 0; digits &= digits - 1) {
            const PackedCode longer = prefix << 4 | PackedCode(std::countr_zero(digits));
            if (place + 2 == rules_.length) {
                end_with(longer, choices(taken | lowest_bit(digits)));
            } else {
                list(place + 1, longer, taken | lowest_bit(digits));
            }
        }
    }

private:
    unsigned choices(unsigned taken) const {
        const unsigned digits = other_digits_ | lowest_bit(alike_.unused & ~taken);
        return rules_.repeats ? digits | lowest_bit(alike_.absent) | taken
                              : (digits | lowest_bit(alike_.absent & ~taken)) & ~taken;
    }

    void end_with(PackedCode prefix, unsigned digits) {
        for (; digits != 0; digits &= digits - 1) {
            codes_.push_back(prefix << 4 | PackedCode(std::countr_zero(digits)));
        }
    }

    Rules rules_;
    EquivalentDigits alike_;
    unsigned other_digits_;
    std::vector<PackedCode>& codes_;
};

/// Moves places and renames digits. Place p of the result (the image) holds the new name of the
/// digit at place `from[p]`.
struct Permutation {
    std::array<std::uint8_t, max_packed_length> from{};
    std::array<std::uint8_t, 16> names{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    unsigned named = 0;
    unsigned moved = 0;

    /// False if a digit would need two names.
    bool take(std::span<const PackedTurn> history, int length, int place, int source) {
        from[place] = std::uint8_t(source);
        moved |= 1U << source;
        return std::ranges::all_of(history, [&](PackedTurn turn) {
            const PackedCode digit = digit_at(turn.guess, source, length);
            const auto name = std::uint8_t(digit_at(turn.guess, place, length));
            if ((named >> digit & 1U) == 0) {
                named |= 1U << digit;
                names[digit] = name;
            }
            return names[digit] == name;
        });
    }
};

/// Completes a permutation in every way that leaves the history unchanged. Its names then map the
/// used digits onto themselves, so no two share a name. The first one found is the identity.
void find_permutations(std::span<const PackedTurn> history, int length, int place,
                       const Permutation& partial, std::vector<Permutation>& permutations) {
    if (place == length) {
        permutations.push_back(partial);
        return;
    }
    for (int source = 0; source < length; ++source) {
        Permutation permutation = partial;
        if ((partial.moved >> source & 1U) == 0 &&
            permutation.take(history, length, place, source)) {
            find_permutations(history, length, place + 1, permutation, permutations);
        }
    }
}

std::vector<Permutation> find_permutations(const Rules& rules,
                                           std::span<const PackedTurn> history) {
    Permutation start;
    const bool no_leading_zero = forbids_leading_zero(rules);
    if (no_leading_zero) {
        start.named = 1;
        start.take(history, rules.length, 0, 0);
    }
    std::vector<Permutation> permutations;
    find_permutations(history, rules.length, no_leading_zero ? 1 : 0, start, permutations);
    permutations.erase(permutations.begin());
    return permutations;
}

/// Whether the image is lower, once its unused digits are renamed from the lowest up.
bool gives_lower_code(const Permutation& permutation, PackedCode code, int length,
                      unsigned unused) {
    std::array<std::uint8_t, 16> names = permutation.names;
    unsigned spare = unused;
    for (int place = 0; place < length; ++place) {
        const PackedCode digit = digit_at(code, permutation.from[place], length);
        if ((unused >> digit & 1U) != 0) {
            names[digit] = std::uint8_t(std::countr_zero(spare));
            spare &= spare - 1;
            unused &= ~(1U << digit);
        }
        if (const PackedCode own = digit_at(code, place, length); names[digit] != own) {
            return names[digit] < own;
        }
    }
    return false;
}

} // namespace

std::uint64_t kind_of_secret(const Code& code, const Rules& rules) {
    std::uint64_t kind = 0; // It stands for how many digits occur once, twice, and so on.
    for (int digit = rules.lowest; digit <= rules.highest; ++digit) {
        kind += scramble(code.count(digit));
    }
    return forbids_leading_zero(rules) ? kind + (code.count(0) << 8 | code.count(code[0])) : kind;
}

std::span<const PackedCode> Symmetry::guesses(std::span<const PackedTurn> history,
                                              std::span<const PackedCode> candidates) {
    if (listed_ > max_listed) {
        lists_.clear();
        listed_ = 0;
    }
    const EquivalentDigits alike = find_equivalent_digits(rules_, history, candidates);
    if (!are_kinds_even_) {
        return lowest_under({.absent = alike.absent});
    }
    Key key{alike, std::vector<PackedCode>()};
    for (const PackedTurn turn : history) {
        key.second->push_back(turn.guess);
    }
    if (const auto known = lists_.find(key); known != lists_.end()) {
        return known->second;
    }
    const std::span<const PackedCode> codes = lowest_under(alike);
    if (candidates.size() < many_candidates) {
        return codes;
    }
    const std::vector<Permutation> permutations = find_permutations(rules_, history);
    if (permutations.empty()) {
        return codes;
    }
    kept_.clear();
    std::ranges::copy_if(codes, std::back_inserter(kept_), [&](PackedCode code) {
        return std::ranges::none_of(permutations, [&](const Permutation& permutation) {
            return gives_lower_code(permutation, code, rules_.length, alike.unused);
        });
    });
    return remember(std::move(key));
}

std::span<const PackedCode> Symmetry::lowest_under(EquivalentDigits alike) {
    if (alike == EquivalentDigits{}) {
        return codes_;
    }
    if (const auto known = lists_.find({alike, std::nullopt}); known != lists_.end()) {
        return known->second;
    }
    kept_.clear();
    LowestCodes(rules_, alike, kept_).list(0, 0, 0);
    return remember({alike, std::nullopt});
}

std::span<const PackedCode> Symmetry::remember(Key key) {
    listed_ += kept_.size() + entry_size;
    return lists_.emplace(std::move(key), kept_).first->second;
}

} // namespace bullpen::search
