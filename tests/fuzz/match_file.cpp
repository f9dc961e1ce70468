// Whatever a match file holds, it is refused, or it is a match that can be scored and traced.
#include "tournament/match/match_file.hpp"

#include "support/bytes.hpp"

#include <algorithm>
#include <cstdlib>

namespace bullpen {
namespace {

using namespace sandbox;
using namespace tournament;

void trace(const Tree& tree) {
    const Score score = score_tree(tree, max_guesses);
    if (score.games() != tree.front().games) {
        std::abort();
    }
    PackedHistory path;
    for (std::uint32_t node = 0; node < tree.size(); ++node) {
        history_of_node(tree, node, path);
        if (tree[node].solves && score.histogram.at(path.size()) == 0) {
            std::abort();
        }
    }
}

void use(const Match& match) {
    std::ranges::for_each(match.trees, trace);
    const Match again = decode_match(encode_match(match, "name", GameRules()), "name", GameRules());
    if (again.player_report != match.player_report || again.trees != match.trees ||
        again.faults != match.faults) {
        std::abort();
    }
}

} // namespace
} // namespace bullpen

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    bullpen::Match match;
    try {
        match = bullpen::decode_match_body({reinterpret_cast<const char*>(data), size},
                                           bullpen::GameRules());
    } catch (const bullpen::Malformed&) {
        return 0;
    }
    bullpen::use(match);
    return 0;
}
