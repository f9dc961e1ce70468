// Whose fault it is when a build throws, instead of ending with a compiler's verdict.
#pragma once

#include <functional>

namespace bullpen::languages {

/// Runs `build`. If it throws, the machine is blamed only if `build_starter` throws too, and the
/// first exception then goes on. Otherwise `build` gets a second try, since the machine may have
/// been short of something for a moment. A second failure is thrown as a SourceFlaw.
void build_or_blame(const std::function<void()>& build, const std::function<void()>& build_starter);

} // namespace bullpen::languages
