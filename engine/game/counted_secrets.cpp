#include "game/counted_secrets.hpp"

#include <algorithm>
#include <numeric>

namespace bullpen::inline game {

std::uint64_t CountedSecrets::count_of(CodeId code) const {
    const auto found = std::ranges::lower_bound(codes, code);
    return found != codes.end() && *found == code ? counts[found - codes.begin()] : 0;
}

std::uint64_t CountedSecrets::games() const {
    return std::reduce(counts.begin(), counts.end());
}

std::uint64_t CountedSecrets::games_of(std::span<const CodeId> some) const {
    std::uint64_t sum = 0;
    for (const CodeId code : some) {
        sum += count_of(code);
    }
    return sum;
}

} // namespace bullpen::inline game
