// A match as the bytes of its file. docs/formats.md describes the format.
#pragma once

#include "tournament/match/match.hpp"

namespace bullpen::tournament {

/// `name` is the match's hash. The checksum covers it, so a file can't pass for another match.
std::string encode_match(const Match& match, std::string_view name, const GameRules& rules);

/// Throws Malformed unless the bytes are whole and hold a possible match.
Match decode_match(std::string_view bytes, std::string_view name, const GameRules& rules);

/// The same for what follows the checksum, which a fuzzer could never get past.
Match decode_match_body(std::string_view body, const GameRules& rules, int format = 3);

} // namespace bullpen::tournament
