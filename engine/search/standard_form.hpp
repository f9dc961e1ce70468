// Two positions are equally hard if one becomes the other when the places are moved and the digits
// are renamed. All such positions have the same standard form, so only one has to be solved.
#pragma once

#include "game/digits.hpp"
#include "game/history.hpp"

#include <array>

namespace bullpen::search {

class StandardForm {
public:
    /// Finds the change that makes the guesses lowest, in their order. For long codes it only
    /// renames.
    StandardForm(const Rules& rules, const PackedHistory& history);

    const PackedHistory& history() const { return history_; }
    PackedCode to_standard(PackedCode code) const;
    PackedCode from_standard(PackedCode code) const;

private:
    /// Place p of a standard code holds the new name of the digit at place `sources[p]`.
    struct Change {
        std::array<int, max_packed_length> sources{};
        std::array<PackedCode, 16> names{};
    };

    PackedCode apply(const Change& change, PackedCode code) const;
    void name_digits(Change& change, const Rules& rules, const PackedHistory& history) const;

    int length_;
    Change forward_;
    Change backward_;
    PackedHistory history_;
};

} // namespace bullpen::search
