#include "game/tree_file/book.hpp"

#include <stdexcept>

namespace bullpen::inline game {
namespace {

AnswerKey key_of_turn(const Position& position, std::size_t turn) {
    const auto [bulls, cows] = position.history()[turn].answer;
    switch (position.rules().answer) {
    case Rules::Answers::marks:
        return answer_key(position.marks()[turn]);
    case Rules::Answers::bulls_cows:
        return answer_key(std::to_string(bulls) + ',' + std::to_string(cows));
    default:
        return answer_key(std::to_string(bulls + cows));
    }
}

} // namespace

AnswerKey answer_key(std::string_view text) {
    AnswerKey key{};
    text.copy(key.data(), key.size());
    return key;
}

std::string text_of(const AnswerKey& key) {
    const std::string text(key.begin(), key.end());
    return text.substr(0, text.find('\0'));
}

Code look_up(const Book& tree, const Position& position) {
    std::uint32_t node = 0;
    for (std::size_t number = 0; const Turn& turn : position.history()) {
        if (turn.guess != tree[node].guess) {
            throw std::out_of_range("the game has left the tree, which guesses " +
                                    tree[node].guess.text() + " at " + place_of(tree, node));
        }
        const AnswerKey key = key_of_turn(position, number++);
        const std::uint32_t child = child_of(tree, node, key);
        if (child == 0) {
            throw std::out_of_range("the tree has no answer \"" + text_of(key) + "\" at " +
                                    place_of(tree, node));
        }
        node = child;
    }
    return tree[node].guess;
}

std::uint32_t child_of(const Book& tree, std::uint32_t node, const AnswerKey& answer) {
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
        place.insert(0, '/' + text_of(tree[node].answer));
    }
    return (node == 0 ? "tree" : "tree/...") + place;
}

} // namespace bullpen::inline game
