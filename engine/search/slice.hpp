// Bit-slicing: a bit for each code, so that one AND or OR works on 256 guesses.
//
// A guess has a bull where it holds a candidate's digit in the candidate's place, and shares a
// digit where it holds it at all. Both are slices that can be made beforehand. Adding them up gives
// a slice for each answer, and ORing those over the candidates tells which answers each guess gets.
#pragma once

#include "game/digits.hpp"

#include <bullpen/code.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace bullpen::search {

constexpr std::size_t slice_size = 256;

/// One fact about each of 256 codes.
struct alignas(slice_size / 8) Slice {
    /// The compiler splits this among as many registers as the instruction set needs.
    using Bits = std::uint64_t __attribute__((vector_size(slice_size / 8)));
    Bits bits{};
};

/// For each place of one candidate, the indices of the slices in a block that score it.
struct SliceProbe {
    std::array<std::uint8_t, max_packed_length> bulls;
    std::array<std::uint8_t, max_packed_length> shared;
};

// These are inlined into kernel.cpp, once for each instruction set. Their loops are unrolled so
// that the slices stay in registers.

/// Slice n of the result marks the guesses for which exactly n of the named slices hold.
template <int Length>
[[gnu::always_inline]] inline std::array<Slice, Length + 1> add_up(const Slice* block,
                                                                   const std::uint8_t* named) {
    std::array<Slice, Length + 1> sums; // at first, "n or more"
    sums[0].bits = ~Slice::Bits{};
#pragma GCC unroll 8
    for (int place = 0; place < Length; ++place) {
#pragma GCC unroll 8
        for (int n = place + 1; n > 0; --n) {
            sums[n].bits |= sums[n - 1].bits & block[named[place]].bits;
        }
    }
#pragma GCC unroll 8
    for (int n = 0; n < Length; ++n) {
        sums[n].bits &= ~sums[n + 1].bits;
    }
    return sums;
}

/// Marks the guesses that get at least `parts` different answers, other than a win, from the
/// candidates. `parts` is from 1 to `Slots`.
template <int Length, int Slots>
[[gnu::always_inline]] inline void mark_enough_parts(const Slice* block,
                                                     std::span<const SliceProbe> candidates,
                                                     int parts, Slice& passed) {
    std::array<Slice, Slots> seen;
    for (const SliceProbe& candidate : candidates) {
        const auto bulls = add_up<Length>(block, candidate.bulls.data());
        const auto shared = add_up<Length>(block, candidate.shared.data());
        int slot = 0;
#pragma GCC unroll 8
        for (int b = 0; b < Length; ++b) {
            const int most_shared = b == Length - 1 ? b : Length;
#pragma GCC unroll 9
            for (int s = b; s <= most_shared; ++s) {
                seen[slot++].bits |= bulls[b].bits & shared[s].bits;
            }
        }
    }
    // A binary counter for each guess, which starts so that it overflows at `parts`.
    constexpr int width = std::bit_width(unsigned{Slots});
    std::array<Slice, width> counter;
#pragma GCC unroll 6
    for (int bit = 0; bit < width; ++bit) {
        counter[bit].bits -= std::uint64_t(-parts >> bit & 1);
    }
    Slice overflowed;
#pragma GCC unroll 43
    for (Slice carry : seen) {
#pragma GCC unroll 6
        for (Slice& bit : counter) {
            bit.bits ^= carry.bits;
            carry.bits &= ~bit.bits;
        }
        overflowed.bits |= carry.bits;
    }
    passed = overflowed;
}

} // namespace bullpen::search
