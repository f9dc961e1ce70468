// Lets another thread end a long piece of work, such as a match. The work doesn't pass a token
// around: the token belongs to its thread, and to the threads of any parallel_for inside it.
#pragma once

#include <exception>
#include <stop_token>

namespace bullpen::inline support {

/// It is no std::runtime_error, so that nothing takes it for a failure of the work.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "the work was cancelled"; }
};

/// While this lives, the token can cancel what this thread does.
class CancellableWork {
public:
    explicit CancellableWork(std::stop_token token);
    ~CancellableWork();
    CancellableWork(const CancellableWork&) = delete;
    CancellableWork& operator=(const CancellableWork&) = delete;

private:
    std::stop_token outer_;
};

/// The token of this thread's work. Outside a CancellableWork, it never asks to stop.
std::stop_token cancellation_token();

void throw_if_cancelled();

} // namespace bullpen::inline support
