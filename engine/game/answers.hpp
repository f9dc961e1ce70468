// The kinds of answer: what a guess is told, its id, its words, and what a hard mode asks after it.
#pragma once

#include "game/ids.hpp"

#include <bullpen/marks.hpp>
#include <bullpen/rules.hpp>

#include <optional>
#include <string>

namespace bullpen::inline game {

enum class AnswerForm : std::uint8_t {
    words, ///< "1 bull, 2 cows", "BC--C", "3 in common" or "2 bulls"
    brief, ///< "1B 2C", "BC--C", "3" or "2B"
    key,   ///< "1,2", "BC--C", "3" or "2", which names an answer in JSON
};

/// Every answer's id is less than this. The id of marks reads them as a number in base 3, with a
/// miss as 0 and a bull as 2. Any other answer has the id 9 * bulls + cows, with
/// the length + 1 in place of 9 if that is more.
int count_answer_ids(const Rules& rules);

/// The codes must have the length of the rules.
AnswerId answer_between(const Code& guess, const Code& secret, const Rules& rules);

/// For any answer but marks.
AnswerId id_of_counts(Answer answer, const Rules& rules);

AnswerId winning_answer_of(const Rules& rules);

/// The answer as the SDK gives it.
Answer counts_of(AnswerId answer, const Rules& rules);

/// The rules' answer must be marks.
Marks marks_of(AnswerId answer, const Rules& rules);
/// Returns nothing unless the text has a B, a C or a - for each place.
std::optional<AnswerId> id_of_marks(std::string_view marks, const Rules& rules);

std::string spell_answer(AnswerId answer, AnswerForm form, const Rules& rules);
/// Such as "1 bull, 2 cows".
std::string in_words(Answer answer);

/// Whether a hard mode allows a code after `guess` got the answer `given`. That depends only on
/// `own`, the answer that `guess` would get if the code were the secret.
bool keeps_to_answer(const Code& guess, AnswerId given, AnswerId own, const Rules& rules);

/// If it doesn't, a phrase that says what the code ignores.
std::string what_is_ignored(const Code& guess, AnswerId given, AnswerId own, const Rules& rules);

} // namespace bullpen::inline game
