// Plays the tree in a file, such as one that `bullpen tree` or `bullpen solve` wrote:
// `options = { tree = "best.json" }`. docs/formats.md has the format. If the file has the mix
// of an equilibrium, each round plays one tree that is drawn from it.
#include "game/tree_file/reader.hpp"

#include <bullpen/strategy.hpp>

#include <array>
#include <filesystem>
#include <fstream>
#include <numeric>

namespace {

constexpr std::uintmax_t largest_file_mib = 256;

bullpen::Book tree;

std::ifstream open_tree(const std::string& path) {
    std::error_code error;
    const std::uintmax_t bytes = std::filesystem::file_size(path, error);
    if (error) {
        throw std::runtime_error("cannot read " + path + ": " + error.message() +
                                 "; for an entry of a config, paths start from its folder");
    }
    if (bytes > largest_file_mib << 20) {
        throw std::runtime_error(path + " is over the limit of " +
                                 std::to_string(largest_file_mib) + " MiB");
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + path + "; check its permissions");
    }
    return file;
}

/// Renames the digits and moves the places, so that no secret is harder than others of its kind.
void relabel_at_random(bullpen::Book& own, const bullpen::Position& start) {
    const bullpen::Rules& rules = start.rules();
    const auto shuffled = [&](int first, int last) {
        std::array<int, 36> order{};
        std::iota(order.begin(), order.end(), 0);
        for (int end = last; end > first; --end) {
            std::swap(order.at(end), order.at(first + start.random(end - first + 1)));
        }
        return order;
    };
    // If a secret can't begin with 0, that digit and the first place are unlike the others.
    const int fixed = rules.lowest == 0 && !rules.leading_zero ? 1 : 0;
    const auto names = shuffled(rules.lowest + fixed, rules.highest);
    const auto places = shuffled(fixed, rules.length - 1);
    for (bullpen::BookNode& node : own) {
        const bullpen::Code before = node.guess;
        for (int place = 0; place < rules.length; ++place) {
            node.guess[place] = names.at(before[places.at(place)]);
        }
    }
}

void prepare(const bullpen::Position& start) {
    const std::string path = start.option("tree", "");
    if (path.empty()) {
        throw bullpen::Unsupported("needs a tree file, as in --option tree=best.json");
    }
    std::ifstream file = open_tree(path);
    bullpen::CodebreakerFile content = bullpen::read_codebreaker_file(file, path, start.rules());
    if (content.mix.empty()) {
        tree = std::move(content.tree);
        return;
    }
    // The starting position gives every worker of a round the same random numbers.
    constexpr std::uint64_t steps = std::uint64_t{1} << 52;
    double drawn = double(start.random(steps)) / steps;
    auto chosen = content.mix.begin();
    while ((drawn -= chosen->first) >= 0 && chosen + 1 != content.mix.end()) {
        ++chosen;
    }
    tree = std::move(chosen->second);
    if (!start.rules().words) { // The words of a list have no symmetry.
        relabel_at_random(tree, start);
    }
}

bullpen::Code guess(const bullpen::Position& position) {
    return bullpen::look_up(tree, position);
}

} // namespace

BULLPEN_STRATEGY(guess, .description = "Plays the tree file that its option \"tree\" names",
                 .prepare = prepare)
