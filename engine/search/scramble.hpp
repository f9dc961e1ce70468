#pragma once

#include <cstdint>

namespace bullpen::search {

/// A quick hash of one number: the finaliser of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

} // namespace bullpen::search
