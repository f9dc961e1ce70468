// Why an entry is broken, as a value. The reason beside it is only for people to read.
#pragma once

#include <cstdint>
#include <string_view>

namespace bullpen::languages {

/// Stored matches hold these numbers, so add at the end, and update `last_broken_cause`.
enum class BrokenCause : std::uint8_t {
    files, ///< they can't be read, are too large, or leave in doubt which of them plays
    language_not_taken,
    program_not_taken,
    no_strategy,
    compile_error,
    compile_timeout,
    load_error,
    load_crash,
    load_timeout,
    load_memory,
};
constexpr BrokenCause last_broken_cause = BrokenCause::load_memory;

/// What to tell a student, who can't change the config, in place of `how_to_admit_programs`.
constexpr std::string_view advice_for_a_program =
    "it is a console program, but this assignment takes a function, so begin with the starter "
    "code, and return each guess instead of printing it";

} // namespace bullpen::languages
