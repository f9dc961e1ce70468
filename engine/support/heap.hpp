#pragma once

namespace bullpen {

/// Spares a short process most of its page faults, which take longer than a classic match's search.
/// Call it once, first thing. It changes nothing but speed, and only with glibc's malloc.
void prepare_heap();

} // namespace bullpen
