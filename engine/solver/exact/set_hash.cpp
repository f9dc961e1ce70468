#include "solver/exact/set_hash.hpp"

namespace bullpen::solver {
namespace {

/// A quick hash. A poor result can only make two equal sets look different.
constexpr std::uint32_t mixed(std::uint32_t x) {
    x *= 0x9e3779b1;
    return (x ^ x >> 15) * (x | 1);
}

/// The low four bits of each mark are its index, so no two are equal.
template <std::size_t Size>
int rank_of(std::uint32_t mark, const std::array<std::uint32_t, Size>& marks) {
    int rank = 0;
    for (const std::uint32_t other : marks) {
        rank += int(other < mark);
    }
    return rank;
}

} // namespace

SetImage::SetImage(const Rules& rules, std::span<const PackedCode> codes) : length_(rules.length) {
    using ByDigit = std::array<std::uint32_t, 16>;
    std::array<ByDigit, max_packed_length> counts;
    std::fill_n(counts.begin(), length_, ByDigit{});
    for (PackedCode code : codes) {
        for (int place = 0; place < length_; ++place, code >>= 4) {
            ++counts[place][code & 15];
        }
    }
    // Digits and places with equal counts often differ in the company that they keep.
    std::array<ByDigit, max_packed_length> company;
    std::fill_n(company.begin(), length_, ByDigit{});
    for (const PackedCode code : codes) {
        std::uint32_t mark = 0;
        for (int place = 0; place < length_; ++place) {
            const std::uint32_t count = counts[place][code >> (4 * place) & 15];
            mark += count * (count + 37);
        }
        mark = mixed(mark);
        for (int place = 0; place < length_; ++place) {
            company[place][code >> (4 * place) & 15] += mark;
        }
    }
    std::array<std::uint32_t, max_packed_length> place_marks;
    place_marks.fill(UINT32_MAX);
    ByDigit digit_marks{};
    for (int place = 0; place < length_; ++place) {
        for (std::size_t digit = 0; digit < 16; ++digit) {
            digit_marks[digit] += mixed(company[place][digit]);
        }
    }
    for (int place = 0; place < length_; ++place) {
        std::uint32_t mark = 0;
        for (std::size_t digit = 0; digit < 16; ++digit) {
            mark += mixed(company[place][digit] + (3 * digit_marks[digit]));
        }
        place_marks[place] = (mark >> 5 << 4) + 16 + place;
    }
    // If a guess can't begin with 0, that digit and the first place must stay as they are.
    const bool is_zero_special = forbids_leading_zero(guess_rules(rules));
    if (is_zero_special) {
        place_marks[length_ - 1] = UINT32_MAX - 1;
    }
    digit_marks = {};
    for (int place = 0; place < length_; ++place) {
        const int rank = rank_of(place_marks[place], place_marks);
        shifts_[place] = 4 * rank;
        for (std::size_t digit = 0; digit < 16; ++digit) {
            digit_marks[digit] += company[place][digit] * (mixed(rank + 1) | 1);
        }
    }
    for (int digit = 0; digit < 16; ++digit) {
        digit_marks[digit] = digit < rules.lowest || digit > rules.highest ? UINT32_MAX
                             : digit == 0 && is_zero_special
                                 ? 0
                                 : (digit_marks[digit] >> 5 << 4) + 16 + digit;
    }
    for (int digit = rules.lowest; digit <= rules.highest; ++digit) {
        names_[digit] = rules.lowest + rank_of(digit_marks[digit], digit_marks);
    }
}

} // namespace bullpen::solver
