// Codes and answers as the engine passes them around. Only GameRules knows what they mean.
#pragma once

#include <cstdint>

namespace bullpen::inline game {

/// A legal guess. Ids have the same order as their codes, except those of free guesses that are in
/// no word list. Those mean nothing to another process, so write an id with GameRules::put_code.
using CodeId = std::uint32_t;

constexpr std::uint64_t max_codes = 10'000'000;

/// An answer. Winning is an answer of its own.
using AnswerId = std::uint16_t;

} // namespace bullpen::inline game
