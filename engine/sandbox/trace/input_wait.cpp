#include "sandbox/trace/input_wait.hpp"

#include "sandbox/machine_limits.hpp"

#include <poll.h>
#include <sys/epoll.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <vector>

namespace bullpen::sandbox {

namespace {

InputWait::Kind wait_in_milliseconds(std::uint64_t argument) {
    using enum InputWait::Kind;
    if (int(argument) == 0) {
        return none;
    }
    return int(argument) < 0 ? endless : timed;
}

/// The argument is the address of a timespec or a timeval, which are both two numbers.
InputWait::Kind wait_at(const SystemCall& call, std::uint64_t address) {
    using enum InputWait::Kind;
    if (address == 0) {
        return endless;
    }
    std::array<long, 2> time{};
    call.read(address, time.data(), sizeof time);
    return time == std::array<long, 2>{} ? none : timed;
}

} // namespace

InputWait::Kind InputWait::kind_of(const SystemCall& call) {
    const int first = int(call.argument(0));
    switch (call.number()) {
    case SYS_read:
    case SYS_readv:
        return is_input_(call.thread(), first) ? Kind::endless : Kind::none;
    case SYS_epoll_ctl:
        note_epoll_change(call);
        return Kind::none;
    case SYS_ppoll:
        return polls_input(call) ? wait_at(call, call.argument(2)) : Kind::none;
#ifdef SYS_poll // ARM64 has only the newer forms of these three
    case SYS_poll:
        return polls_input(call) ? wait_in_milliseconds(call.argument(2)) : Kind::none;
    case SYS_select:
        return selects_input(call) ? wait_at(call, call.argument(4)) : Kind::none;
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
        return epoll_watches_input(first) ? wait_in_milliseconds(call.argument(3)) : Kind::none;
    case SYS_pselect6:
        return selects_input(call) ? wait_at(call, call.argument(4)) : Kind::none;
    default:
        return Kind::none;
    }
}

void InputWait::note_epoll_change(const SystemCall& call) {
    const std::pair watch(int(call.argument(0)), int(call.argument(2)));
    std::uint32_t events = 0;
    watched_.erase(watch);
    if (int(call.argument(1)) != EPOLL_CTL_DEL && watched_.size() < open_files &&
        call.read(call.argument(3), &events, sizeof events) && (events & EPOLLIN) != 0 &&
        is_input_(call.thread(), watch.second)) {
        watched_.insert(watch);
    }
}

bool InputWait::epoll_watches_input(int epoll) const {
    return std::ranges::any_of(watched_, [&](const auto& watch) { return watch.first == epoll; });
}

bool InputWait::polls_input(const SystemCall& call) const {
    std::vector<pollfd> sources(std::min<std::uint64_t>(call.argument(1), open_files));
    return call.read(call.argument(0), sources.data(), sources.size() * sizeof(pollfd)) &&
           std::ranges::any_of(sources, [&](const pollfd& source) {
               return (source.events & POLLIN) != 0 && is_input_(call.thread(), source.fd);
           });
}

bool InputWait::selects_input(const SystemCall& call) const {
    const int count = std::clamp(int(call.argument(0)), 0, int(open_files));
    std::vector<std::uint8_t> readers((count + 7) / 8); // a bit for each descriptor
    if (!call.read(call.argument(1), readers.data(), readers.size())) {
        return false;
    }
    for (int descriptor = 0; descriptor < count; ++descriptor) {
        if ((readers[descriptor / 8] >> (descriptor % 8) & 1) != 0 &&
            is_input_(call.thread(), descriptor)) {
            return true;
        }
    }
    return false;
}

} // namespace bullpen::sandbox
