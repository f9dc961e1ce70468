// Codes and answers as the engine passes them around. Only GameRules knows what they mean.
#pragma once

#include <cstdint>

namespace bullpen::inline game {

/// A legal guess. Ids have the same order as their codes.
using CodeId = std::uint32_t;

constexpr std::uint64_t max_codes = 10'000'000;

/// An answer. Winning is an answer of its own.
using AnswerId = std::uint8_t;

/// Every AnswerId is less than this.
constexpr int answer_ids = 81;

} // namespace bullpen::inline game
