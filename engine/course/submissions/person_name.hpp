// Compares names that people and course systems write in different ways.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace bullpen::course {

/// Splits text into words without case, accents or punctuation. Text that isn't UTF-8 has no words.
std::vector<std::string> plain_words(std::string_view text);

/// Gives "King, Ada" the plain words of "Ada King".
std::vector<std::string> words_with_family_name_last(const std::string& name);

/// Names that a reader can't tell apart, as when one has a no-break space, give the same text.
std::string as_it_looks(const std::string& name);

/// Returns the usual orders of a name's words, each without spaces as in Canvas's file names. Two
/// names count as the same if they share a spelling.
std::set<std::string> spellings_of(const std::string& name);

bool share_a_spelling(const std::string& one, const std::string& other);

/// Whether a name, perhaps written without spaces, has a whole word of the other name in it.
bool has_a_word_of(const std::string& name, const std::string& other);

enum class NameLikeness : std::uint8_t {
    corrected, ///< they differ in a middle name, or in one typing mistake inside a long word
    similar,   ///< they may be one person's, or two people's
    different
};

/// Takes the words of two names that share no spelling, with the family name last.
NameLikeness likeness_of(const std::vector<std::string>& one,
                         const std::vector<std::string>& other);

/// Turns "ada (1)" into "ada". `opening` is the text that must come before the digits.
std::string_view without_number_in_brackets(std::string_view name, std::string_view opening);

} // namespace bullpen::course
