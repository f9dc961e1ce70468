// The vector loops for games from a list. kernel.cpp includes this once for each instruction set,
// so it has no include guard.
#include "search/kernel.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bullpen::search::HWY_NAMESPACE {
namespace lists {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint8_t, block_size>;
using Bytes = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

/// Each lane holds one code. A repeated symbol is a cow if the code has more of it outside the
/// guess's places than the guess's earlier places have used up.
HWY_INLINE Bytes sum_of_marks(const GuessPlace* guess, const MarkWeights& weights, int first_place,
                              int end_place, std::size_t begin) {
    const hn::RebindToSigned<Tag> signs;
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

} // namespace lists

inline ListKernel list_kernel() {
    return {.answers = lists::answers};
}

} // namespace bullpen::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
