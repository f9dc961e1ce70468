#pragma once

namespace bullpen {

/// Spares a short process most of its page faults, which take longer than a classic match's search.
/// Call it once, early. It leaves 2 MiB spare in the heap.
void prepare_heap();

} // namespace bullpen
