// System calls that the worker answers in place of the kernel, for a plugin.
//
// Landlock doesn't cover stat, so a plugin could read the size and the times of any file, such as a
// log that grows with what it printed in an earlier round. And seccomp can't look at a path. So the
// filter lets no stat by path through, and the worker answers these calls itself, by opening the
// file. A plugin that replaced this code would gain nothing, as Landlock judges the opening.
#pragma once

namespace bullpen::sandbox {

/// Handles SIGSYS for stat, lstat and fstatat, and passes other calls on to the present handler.
/// A file that the process may not read shows only its kind: its size and times are zero.
/// It also answers getrusage and sysinfo (sandbox/hidden_state.hpp), and fcntl's questions about
/// locks, to which it always says that there is none.
void answer_trapped_calls();

} // namespace bullpen::sandbox
