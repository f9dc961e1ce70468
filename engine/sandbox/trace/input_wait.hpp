// Tells from its system calls when a program waits for input.
#pragma once

#include "sandbox/trace/system_call.hpp"

#include <functional>
#include <set>

namespace bullpen::sandbox {

class InputWait {
public:
    /// Whether a thread's descriptor leads to the input. A program may have several that do.
    using IsInput = std::function<bool(pid_t thread, int descriptor)>;

    explicit InputWait(IsInput is_input) : is_input_(std::move(is_input)) {}

    enum class Kind : std::uint8_t {
        none,
        timed,   ///< it waits for input, but goes on by itself if none comes
        endless, ///< it reads the input, or waits for it with no time limit
    };

    Kind kind_of(const SystemCall& call);

private:
    void note_epoll_change(const SystemCall& call);
    bool epoll_watches_input(int epoll) const;
    bool polls_input(const SystemCall& call) const;
    bool selects_input(const SystemCall& call) const;

    IsInput is_input_;
    std::set<std::pair<int, int>> watched_; ///< an epoll descriptor, and the input's descriptor
};

} // namespace bullpen::sandbox
