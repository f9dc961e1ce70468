// Codes and answers as the engine passes them around. Only GameRules knows what they mean.
#pragma once

#include <cstdint>

namespace bullpen::inline game {

/// A legal guess. Ids have the same order as their codes, except for codes that are in no list:
/// free guesses among words, and all the codes of a game that is too large to list. Such an id
/// means nothing to another process, so write ids with GameRules::put_code, and order them with
/// GameRules::code_order.
using CodeId = std::uint32_t;

/// The most codes of packed digits that can be listed.
constexpr std::uint64_t max_codes = 10'000'000;

/// An answer. Winning is an answer of its own.
using AnswerId = std::uint16_t;

} // namespace bullpen::inline game
