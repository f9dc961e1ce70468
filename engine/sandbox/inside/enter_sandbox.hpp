// The sandbox needs no root and no container. The worker enters it before it loads a plugin,
// because loading already runs the library's constructors. None of these steps can be undone:
//
//   1. Resource limits restrict its memory.
//   2. Landlock lets it open only the policy's files, and stops it from inspecting other processes.
//   3. It gives up root's powers, if it had them, and becomes the policy's user, if there is one.
//   4. A seccomp filter allows a short list of system calls. Any other call ends the worker.
//
// Time and output are limited from outside, by the engine (sandbox/budget.hpp).
#pragma once

#include "sandbox/policy.hpp"
#include "sandbox/protection.hpp"

#include <functional>

namespace bullpen::sandbox {

/// Throws if any part fails, in which case no plugin may be loaded.
void enter_sandbox(const Policy& policy, const Protection& protection);

void restrict_files(const Policy& policy);
void restrict_system_calls(const Policy& policy);

/// Calls `task` on a stack of stack_bytes. That is the usual stack if `ulimit -s` lets it grow so
/// far, and otherwise one that we map ourselves. `task` must end the process, and not return.
[[noreturn]] void run_on_full_stack(const std::function<void()>& task);

} // namespace bullpen::sandbox
