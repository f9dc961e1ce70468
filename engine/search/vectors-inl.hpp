// What the vector loops share. kernel.cpp includes this once for each instruction set, so it has no
// include guard.
#include "search/kernel.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bullpen::search::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint8_t, block_size>;
using Bytes = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

/// An index must be below 16, or else have its top bit set, which gives zero.
HWY_INLINE Bytes look_up(const std::uint8_t* table, Bytes index) {
#if HWY_TARGET == HWY_SCALAR
    return hn::Set(tag, hn::GetLane(index) < 16 ? table[hn::GetLane(index)] : 0);
#else
    return hn::TableLookupBytesOr0(hn::LoadDup128(tag, table), index);
#endif
}

/// An index for `look_up` that gives zero outside the sixteen values from `first`.
HWY_INLINE Bytes window(Bytes value, int first) {
    const Bytes index = hn::Sub(value, hn::Set(tag, std::uint8_t(first)));
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
    // This shuffle ignores bits 4 to 6, so any of them can be carried into the top bit.
    return hn::SaturatedAdd(index, hn::Set(tag, 0x70));
#else
    return hn::Or(index, hn::VecFromMask(tag, hn::Gt(index, hn::Set(tag, 15))));
#endif
}

} // namespace bullpen::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
