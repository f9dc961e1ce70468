// Some guesses are equivalent: they split the candidates in the same way. A search needs only the
// lowest guess of each such group.
#pragma once

#include "game/digits.hpp"

#include <map>
#include <span>

namespace bullpen::search {

/// Two secrets are of one kind if renaming digits and moving places turns one into the other, in a
/// way that turns every secret into a secret. For example, 1123 and 4544 differ, but 1123 and 5464
/// don't.
std::uint64_t kind_of_secret(const Code& code, const Rules& rules);

/// Three changes to a guess affect neither the sizes of its parts nor whether it is a candidate:
/// - renaming the digits that no guess has used;
/// - exchanging digits that no candidate has;
/// - moving places and renaming digits so that every guess so far stays the same.
class Symmetry {
public:
    /// `codes` are all the legal guesses, and outlive this. If secrets of one kind may be unequally
    /// likely, only the second change is used.
    Symmetry(const Rules& rules, std::span<const PackedCode> codes, bool are_kinds_even = true)
        : rules_(rules), codes_(codes), are_kinds_even_(are_kinds_even) {}

    /// Returns ascending guesses that include the lowest of each group. Valid until the next call.
    std::span<const PackedCode> guesses(std::span<const PackedTurn> history,
                                        std::span<const PackedCode> candidates);

    /// Two disjoint sets, with a bit for each digit: those in no guess, and those in no candidate.
    struct EquivalentDigits {
        unsigned unused = 0;
        unsigned absent = 0;

        friend auto operator<=>(const EquivalentDigits&, const EquivalentDigits&) = default;
    };

private:
    /// The guesses so far are part of the key only if the list has used their symmetry of places.
    using Key = std::pair<EquivalentDigits, std::optional<std::vector<PackedCode>>>;

    std::span<const PackedCode> lowest_under(EquivalentDigits alike);
    std::span<const PackedCode> remember(Key key);

    Rules rules_;
    std::span<const PackedCode> codes_;
    bool are_kinds_even_;
    std::map<Key, std::vector<PackedCode>> lists_;
    std::size_t listed_ = 0;
    std::vector<PackedCode> kept_;
};

} // namespace bullpen::search
