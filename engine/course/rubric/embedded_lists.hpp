// Writes the words of an assignment's lists into a copy of its config, so that the copy needs no
// other file. Only the words that a trial plays are written, and nothing else from the teacher's
// files.
#pragma once

#include "course/rubric/assignment.hpp"

#include <toml++/toml.h>

namespace bullpen::course {

enum class BundledLists : std::uint8_t { named, embedded };

/// `top` holds the assignment's file. The words of each criterion go into that criterion's table.
void embed_word_lists(toml::table& top, const Assignment& assignment, BundledLists bundled);

/// If no public criterion plays the lists of `[rules]`, those of a public criterion take their
/// place. Call this after embed_word_lists().
void hide_usual_lists(toml::table& top, const Assignment& assignment);

/// Returns the text of a copy. Throws UsageError if it is too large to be read as a config.
std::string checked_for_size(std::string copy, const Assignment& assignment);

} // namespace bullpen::course
