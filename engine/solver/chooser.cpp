#include "solver/chooser.hpp"

#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>

namespace bullpen {

std::vector<Reply> Chooser::ask(std::span<const Path> positions) {
    std::vector<Reply> replies;
    std::vector<std::pair<std::size_t, std::vector<Packed>>> open; // by place in the batch
    for (const Path& path : positions) {
        const std::span<const Packed> left = candidates_.at(path);
        if (left.size() > 2) {
            open.emplace_back(replies.size(), std::vector(left.begin(), left.end()));
        }
        replies.emplace_back(unpack(left.front(), length_));
    }
    std::atomic<std::size_t> next = 0;
    parallel_for(std::min<std::size_t>(jobs_, open.size()), jobs_, [&](std::size_t job) {
        for (std::size_t index = next++; index < open.size(); index = next++) {
            const auto& [place, left] = open[index];
            const Packed guess = choice_(job, turns_of(positions[place], length_), left);
            replies[place] = unpack(guess, length_);
        }
    });
    return replies;
}

} // namespace bullpen
