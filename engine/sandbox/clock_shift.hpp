// The CPU clock of a copy starts at zero, and the other clocks run on while it waits for its turn.
// The engine can't answer every reading of a clock, as some programs make millions. So the process
// adds these amounts itself (inside/shifted_clock.hpp), and the engine changes them in its memory.
#pragma once

#include <cstdint>

namespace bullpen::sandbox {

struct ClockShift {
    std::int64_t cpu_nanoseconds = 0;
    std::int64_t other_nanoseconds = 0;
};

/// A process tells the engine the address of its ClockShift with this option of prctl, which the
/// kernel doesn't know.
constexpr int clock_shift_option = 0x62756c6c;

/// A program finds the library of shifted clocks at this descriptor, because LD_PRELOAD can't hold
/// a path with a space. It is the highest that the sandbox allows.
constexpr int clock_library_descriptor = 255;

} // namespace bullpen::sandbox
