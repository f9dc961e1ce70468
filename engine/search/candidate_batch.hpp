// Codes turned into lookup tables, so that a vector of other codes can be scored against them.
#pragma once

#include "game/digits.hpp"

#include <array>
#include <span>

namespace bullpen::search {

/// A byte for each digit. One shuffle instruction can look up a whole vector of digits in it.
using DigitTable = std::array<std::uint8_t, 16>;

/// One code as lookup tables. Another code's score against it is shared digits + weight * bulls.
struct alignas(sizeof(DigitTable)) Probe {
    /// The score of each digit in each place, starting from the last place. With repeats, this
    /// counts only the bulls, and `counts` gives the shared digits.
    std::array<DigitTable, max_packed_length> places;
    DigitTable counts;
    /// False if the previous probe has the same counts, so that its shared digits can be reused.
    bool new_counts;

    void assign(PackedCode code, int length, bool repeats, int bull_weight);
};

/// A group of candidates that is small enough for the size of any part to fit in a byte.
class CandidateBatch {
public:
    static constexpr std::size_t capacity = 255;

    /// The kernels give each answer its own slot if the bull weight is the length.
    CandidateBatch(const Rules& rules, int bull_weight)
        : rules_(rules), bull_weight_(bull_weight) {}

    void assign(std::span<const PackedCode> candidates);

    std::span<const Probe> probes() const { return {probes_.data(), size_}; }
    bool repeats() const { return rules_.repeats; }

private:
    Rules rules_;
    int bull_weight_;
    std::vector<Probe> probes_;
    std::size_t size_ = 0;
    std::vector<std::pair<std::uint64_t, PackedCode>> by_counts_;
};

} // namespace bullpen::search
