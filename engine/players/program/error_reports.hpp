// What a language's runtime prints about an exception, a panic or a failed assertion. It reaches
// the same terminal as the program's prompts, and it may hold a code that is no guess.
#pragma once

#include "referee/player.hpp"

namespace bullpen::players {

/// The text, less each such report.
std::string without_error_reports(std::string text);

/// For a program that has ended with this failure: adds the error that its last output names. An
/// uncaught C++ exception ends with a signal, but gets the verdict of any other exception.
void add_reported_error(referee::Failure& failure, const std::string& output);

} // namespace bullpen::players
