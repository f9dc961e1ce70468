// A tree that was read from a file, in the form that is quick to play from.
#pragma once

#include <bullpen/position.hpp>

#include <array>
#include <cstdint>
#include <deque>
#include <string>

namespace bullpen::inline game {

/// An answer as the file spells it, such as "1,2" or "BC--C". The unused characters are zero.
using AnswerKey = std::array<char, BULLPEN_MAX_MARKS>;

/// Only so many characters are kept.
AnswerKey answer_key(std::string_view text);
std::string text_of(const AnswerKey& key);

/// Links are indices into the book. The root is never a child or a sibling, so 0 means none.
struct BookNode {
    Code guess{};
    AnswerKey answer{}; ///< to the parent's guess
    std::uint32_t parent = 0;
    std::uint32_t first_child = 0;
    std::uint32_t next_sibling = 0;
};

/// The root comes first. A deque grows without holding two copies of a large tree.
using Book = std::deque<BookNode>;

/// Throws std::out_of_range if the tree lacks the position.
Code look_up(const Book& tree, const Position& position);

/// The node that follows this answer, or 0.
std::uint32_t child_of(const Book& tree, std::uint32_t node, const AnswerKey& answer);

/// The answers that lead to a node, as in "tree/0,1/2,0". A long path shows only its end.
std::string place_of(const Book& tree, std::uint32_t node);

} // namespace bullpen::inline game
