#pragma once

namespace bullpen {

/// Spares a short process its heap's page faults, which are over half of all in a classic run.
/// Call it once, early. It leaves 2 MiB spare in the heap.
void prepare_heap();

} // namespace bullpen
