// The vector loops for games from a list. kernel.cpp includes this once for each instruction set,
// after vectors-inl.hpp, so it has no include guard.
#include "search/kernel.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bullpen::search::HWY_NAMESPACE {
namespace lists {

using Signed = hn::RebindToSigned<Tag>;
using Ranks = hn::Vec<Signed>;
constexpr Signed signs;

/// Each lane holds one code. A repeated symbol is a cow if the code has more of it outside the
/// guess's places than the guess's earlier places have used up.
HWY_INLINE Bytes sum_of_marks(const GuessPlace* guess, const MarkWeights& weights, int first_place,
                              int end_place, std::size_t begin) {
    Bytes sum = hn::Zero(tag);
    for (int place = first_place; place < end_place; ++place) {
        const Bytes held = hn::LoadU(tag, guess[place].column + begin);
        const unsigned same = guess[place].same;
        Bytes cow = hn::Load(tag, weights.cow[place].data());
        if ((same & (same - 1)) == 0) {
            cow = hn::IfThenZeroElse(hn::Eq(held, hn::Zero(tag)), cow);
        } else {
            const Bytes spare = hn::AndNot(hn::Set(tag, std::uint8_t(same)), held);
            const Bytes used =
                hn::AndNot(held, hn::Set(tag, std::uint8_t(same & ((1U << place) - 1))));
            const auto is_left = hn::Gt(hn::BitCast(signs, hn::PopulationCount(spare)),
                                        hn::BitCast(signs, hn::PopulationCount(used)));
            cow = hn::IfThenElseZero(hn::RebindMask(tag, is_left), cow);
        }
        const auto is_bull = hn::TestBit(held, hn::Load(tag, weights.bit[place].data()));
        sum = hn::Add(sum, hn::IfThenElse(is_bull, hn::Load(tag, weights.bull[place].data()), cow));
    }
    return sum;
}

inline void answers(const GuessPlace* guess, const MarkWeights& weights, std::size_t count,
                    AnswerId* ids) {
    const hn::CappedTag<AnswerId, block_size> wide;
    const hn::Rebind<std::uint8_t, decltype(wide)> narrow;
    alignas(block_size) std::array<std::uint8_t, lanes> low;
    alignas(block_size) std::array<std::uint8_t, lanes> high;
    const int high_places = weights.high_places;
    for (std::size_t begin = 0; begin < count; begin += lanes) {
        hn::Store(sum_of_marks(guess, weights, high_places, weights.length, begin), tag,
                  low.data());
        if (high_places > 0) {
            hn::Store(sum_of_marks(guess, weights, 0, high_places, begin), tag, high.data());
        }
#pragma GCC unroll 2
        for (std::size_t lane = 0; lane < lanes; lane += hn::MaxLanes(wide)) {
            auto id = hn::PromoteTo(wide, hn::Load(narrow, &low[lane]));
            if (high_places > 0) {
                id = hn::Add(id, hn::Mul(hn::PromoteTo(wide, hn::Load(narrow, &high[lane])),
                                         hn::Set(wide, MarkWeights::high_weight)));
            }
            hn::StoreU(id, wide, ids + begin + lane);
        }
    }
}

HWY_INLINE Ranks rank_vector(int rank) {
    return hn::Set(signs, std::int8_t(rank - rank_bias));
}

HWY_INLINE bool has_any(Bytes merit, Bytes too_few) {
    return !hn::AllTrue(tag, hn::Eq(hn::SaturatedSub(merit, too_few), hn::Zero(tag)));
}

// In the next two, each lane holds one guess. They start from more than its merit, and lower that
// step by step. They give up as soon as every lane has too few.

/// Takes 1 from the merit for each candidate that gives the same answer as an earlier one.
HWY_INLINE Bytes merits_by_pairs(std::span<const std::int8_t* const> rows, std::size_t column,
                                 Bytes merit, Bytes too_few) {
    constexpr std::size_t group = 4;
    const auto at = [&](std::size_t row) HWY_ATTR { return hn::Load(signs, rows[row] + column); };
    const auto same = [](Ranks a, Ranks b)
                          HWY_ATTR { return hn::VecFromMask(signs, hn::Eq(a, b)); };
    const auto lower = [&](Ranks own, Ranks repeats) HWY_ATTR {
        const Ranks counted = hn::AndNot(same(own, rank_vector(rare_rank)), repeats);
        merit = hn::SaturatedSub(merit, hn::BitCast(tag, hn::Abs(counted)));
    };
    std::size_t done = 0;
    for (; done + group <= rows.size(); done += group) {
        const Ranks a = at(done);
        const Ranks b = at(done + 1);
        const Ranks c = at(done + 2);
        const Ranks d = at(done + 3);
        Ranks repeats_a = hn::Zero(signs);
        Ranks repeats_b = same(b, a);
        Ranks repeats_c = hn::Or(same(c, a), same(c, b));
        Ranks repeats_d = hn::Or(hn::Or(same(d, a), same(d, b)), same(d, c));
#pragma GCC unroll 4
        for (std::size_t earlier = 0; earlier < done; ++earlier) {
            const Ranks other = at(earlier);
            repeats_a = hn::Or(repeats_a, same(a, other));
            repeats_b = hn::Or(repeats_b, same(b, other));
            repeats_c = hn::Or(repeats_c, same(c, other));
            repeats_d = hn::Or(repeats_d, same(d, other));
        }
        lower(a, repeats_a);
        lower(b, repeats_b);
        lower(c, repeats_c);
        lower(d, repeats_d);
        if (done > 0 && !has_any(merit, too_few)) {
            return merit;
        }
    }
    for (; done < rows.size(); ++done) {
        const Ranks own = at(done);
        Ranks repeats = hn::Zero(signs);
        for (std::size_t earlier = 0; earlier < done; ++earlier) {
            repeats = hn::Or(repeats, same(own, at(earlier)));
        }
        lower(own, repeats);
    }
    return merit;
}

/// Each pass finds which of the next 32 ranks occur, with a bit for each. A candidate of a later
/// rank counts as a part of its own until then.
HWY_INLINE Bytes merits_by_ranks(std::span<const std::int8_t* const> rows, std::size_t column,
                                 Bytes certain, Bytes is_legal, Bytes too_few) {
    alignas(16) static constexpr std::array<DigitTable, 2> bits{
        {{1, 2, 4, 8, 16, 32, 64, 128}, {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128}}};
    constexpr int ranks_in_pass = 32;
    for (int first = 0;; first += ranks_in_pass) {
        // NOLINTNEXTLINE(modernize-avoid-c-arrays)
        Bytes seen[4] = {hn::Zero(tag), hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
        Ranks later = rank_vector(0);
        const Ranks last = rank_vector(first + ranks_in_pass - 1);
        for (const std::int8_t* row : rows) {
            const Ranks ranks = hn::Load(signs, row + column);
            const Bytes low = window(hn::BitCast(tag, ranks), first + rank_bias);
            const Bytes high = window(hn::BitCast(tag, ranks), first + rank_bias + 16);
            seen[0] = hn::Or(seen[0], look_up(bits[0].data(), low));
            seen[1] = hn::Or(seen[1], look_up(bits[1].data(), low));
            seen[2] = hn::Or(seen[2], look_up(bits[0].data(), high));
            seen[3] = hn::Or(seen[3], look_up(bits[1].data(), high));
            later = hn::SaturatedSub(later, hn::VecFromMask(signs, hn::Gt(ranks, last)));
        }
#pragma GCC unroll 4
        for (const Bytes& each : seen) {
            certain = hn::Add(certain, hn::PopulationCount(each));
        }
        const Bytes unsure = hn::And(is_legal, hn::BitCast(tag, hn::Sub(later, rank_vector(0))));
        const Bytes merit = hn::And(is_legal, hn::SaturatedAdd(certain, unsure));
        if (first + ranks_in_pass == rare_rank ||
            !has_any(hn::IfThenZeroElse(hn::Eq(unsure, hn::Zero(tag)), merit), too_few)) {
            return merit;
        }
    }
}

inline std::size_t find_merits(const MeritScan& scan, std::size_t begin, std::size_t end,
                               int needed, MeritBlock& found) {
    constexpr std::size_t most_for_pairs = 36;
    const Bytes too_few = hn::Set(tag, std::uint8_t(needed - 1));
    const Bytes size = hn::Set(tag, std::uint8_t(scan.rows.size()));
    for (std::size_t block = begin; block < end; ++block) {
        if (scan.legal[block] == 0) {
            continue;
        }
        bool has_passed = false;
        for (std::size_t lane = 0; lane < block_size; lane += lanes) {
            const std::size_t column = (block * block_size) + lane;
            const std::uint64_t bits = scan.legal[block] >> lane;
            const Bytes is_legal = hn::VecFromMask(
                tag, hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&bits)));
            const Bytes bonus = hn::LoadU(tag, scan.is_candidate + column);
            const Bytes merit =
                scan.rows.size() <= most_for_pairs
                    ? merits_by_pairs(scan.rows, column, hn::And(is_legal, hn::Add(size, bonus)),
                                      too_few)
                    : merits_by_ranks(scan.rows, column, bonus, is_legal, too_few);
            const auto is_too_few = hn::Eq(hn::SaturatedSub(merit, too_few), hn::Zero(tag));
            hn::Store(hn::IfThenZeroElse(is_too_few, merit), tag, &found.merits[lane]);
            has_passed |= !hn::AllTrue(tag, is_too_few);
        }
        if (has_passed) {
            return block;
        }
    }
    return end;
}

} // namespace lists

inline ListKernel list_kernel() {
    return {.answers = lists::answers, .find_merits = lists::find_merits};
}

} // namespace bullpen::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
