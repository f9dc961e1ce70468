#include "game/tree_file/book.hpp"

#include <stdexcept>

namespace bullpen::inline game {
namespace {

std::string key_of(Answer answer) {
    return std::to_string(answer.bulls) + ',' + std::to_string(answer.cows);
}

} // namespace

Code look_up(const Book& tree, View<Turn> history) {
    std::uint32_t node = 0;
    for (const Turn& turn : history) {
        if (turn.guess != tree[node].guess) {
            throw std::out_of_range("the game has left the tree, which guesses " +
                                    tree[node].guess.text() + " at " + place_of(tree, node));
        }
        const std::uint32_t child = child_of(tree, node, turn.answer);
        if (child == 0) {
            throw std::out_of_range("the tree has no answer \"" + key_of(turn.answer) + "\" at " +
                                    place_of(tree, node));
        }
        node = child;
    }
    return tree[node].guess;
}

std::uint32_t child_of(const Book& tree, std::uint32_t node, Answer answer) {
    std::uint32_t child = tree[node].first_child;
    while (child != 0 && tree[child].answer != answer) {
        child = tree[child].next_sibling;
    }
    return child;
}

std::string place_of(const Book& tree, std::uint32_t node) {
    constexpr int most_shown = 12;
    std::string place;
    for (int shown = 0; node != 0 && shown < most_shown; ++shown, node = tree[node].parent) {
        place.insert(0, '/' + key_of(tree[node].answer));
    }
    return (node == 0 ? "tree" : "tree/...") + place;
}

} // namespace bullpen::inline game
