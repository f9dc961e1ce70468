#include "support/cancellation.hpp"

#include <utility>

namespace bullpen::inline support {
namespace {

thread_local std::stop_token token_of_thread;

} // namespace

CancellableWork::CancellableWork(std::stop_token token)
    : outer_(std::exchange(token_of_thread, std::move(token))) {}

CancellableWork::~CancellableWork() {
    token_of_thread = std::move(outer_);
}

std::stop_token cancellation_token() {
    return token_of_thread;
}

void throw_if_cancelled() {
    if (token_of_thread.stop_requested()) {
        throw Cancelled();
    }
}

} // namespace bullpen::inline support
