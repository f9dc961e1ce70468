// What the ids are made of in a game of digits. The layers above the solver use GameRules instead.
#pragma once

#include "game/history.hpp"
#include "support/random.hpp"

#include <bullpen/rules.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace bullpen::inline game {

/// Each digit takes four bits, so the code 0123 is 0x0123 and codes compare like numbers.
using PackedCode = CodeId;

constexpr int max_packed_length = 8;

/// Whether the codes are short enough, and have few enough different digits, to be packed.
constexpr bool can_be_packed(const Rules& rules) {
    return rules.length <= max_packed_length && rules.highest - rules.lowest < 16;
}

/// The code's digits, less the offset, must lie within 0-f.
constexpr PackedCode pack(const Code& code, int offset = 0) {
    PackedCode packed = 0;
    for (const int digit : code) {
        packed = packed << 4 | PackedCode(digit - offset);
    }
    return packed;
}

/// Writes eight digits. Filling even the unused places lets the compiler keep them in registers.
constexpr void unpack_digits(PackedCode packed, int length, int offset, int* digits) {
    const std::uint64_t from_the_left = std::uint64_t{packed} << (32 - (4 * length));
#pragma GCC unroll 8
    for (int place = 0; place < max_packed_length; ++place) {
        digits[place] = int(from_the_left >> (28 - (4 * place)) & 15) + offset;
    }
}

constexpr Code unpack(PackedCode packed, int length, int offset = 0) {
    bullpen_code raw{.length = length, .digits = {}};
    unpack_digits(packed, length, offset, raw.digits);
    return Code(raw);
}

/// With up to 8 places, every id of bulls and cows is less than this.
constexpr int bulls_and_cows_ids = 81;

/// Ids are ordered by bulls, and then by cows.
constexpr AnswerId answer_id(Answer answer) {
    return AnswerId((answer.bulls * 9) + answer.cows);
}

constexpr Answer answer_of(AnswerId id) {
    return {.bulls = id / 9, .cows = id % 9};
}

/// If so, 0 is unlike every other digit, and the first place is unlike every other place.
constexpr bool forbids_leading_zero(const Rules& rules) {
    return !rules.leading_zero && rules.lowest == 0;
}

/// Returns the rules whose codes are the legal guesses.
constexpr Rules guess_rules(const Rules& rules) {
    return rules.free_guesses ? Rules{rules.length, rules.lowest, rules.highest, true, true}
                              : rules;
}

/// Whether some legal guess can't be a secret.
constexpr bool has_more_guesses(const Rules& rules) {
    return rules.free_guesses &&
           ((!rules.repeats && rules.length > 1) || forbids_leading_zero(rules));
}

/// Returns 0 if the rules allow no code, and the greatest number if they allow more than that.
std::uint64_t count_codes(const Rules& rules);

/// The codes are in ascending order. The digits must lie within 0-f, for this and the next.
std::vector<PackedCode> all_codes(const Rules& rules);

/// The same as `all_codes(rules)[index]`, without the list.
PackedCode code_at(const Rules& rules, std::uint64_t index);

/// The same for any digits and length.
std::vector<Code> spell_all_codes(const Rules& rules);

/// Each code is equally likely.
Code draw_code(const Rules& rules, RandomStream& stream);

/// Reads a range such as "0-9" or "a-y" into `lowest` and `highest`. Returns whether it is one.
constexpr bool read_digit_range(std::string_view text, Rules& rules) {
    const Code ends(text);
    if (text.size() != 3 || text[1] != '-' || ends[0] < 0 || ends[2] < ends[0] ||
        ends[2] >= detail::first_other_symbol) {
        return false;
    }
    rules.lowest = ends[0];
    rules.highest = ends[2];
    return true;
}

/// Returns a phrase for a message, such as "repeats the digit 1", or nothing if the code is legal.
std::optional<std::string> why_illegal(const Code& code, const Rules& rules);

/// Such as "0-9".
std::string digit_range(const Rules& rules);

/// Such as "4 distinct digits from 0-9".
std::string describe(const Rules& rules);

} // namespace bullpen::inline game
