// The clocks that an entry sees.
//
// A strategy that calls srand(time(0)) plays the same for a whole second, which is time enough for
// many matches. Rather than wait for the clock, the engine sets it ahead in some workers. And the
// clocks of a copy must go on from where its original's stood (sandbox/clock_shift.hpp).
//
// shifted_clock.cpp defines the functions that read a clock or wait for it, which replace the C
// library's. It is part of the worker, and is also the library that programs are made to load.
#pragma once

#include <cstdint>

namespace bullpen::sandbox {

/// Shifts the calendar clock and the monotonic clocks, but not those of CPU time.
void set_clock_ahead(std::int64_t seconds);

/// For a process that the engine traces.
void let_engine_shift_clocks();

} // namespace bullpen::sandbox
