// The terminal of a program. Many programs print nothing into a pipe before they wait for input.
#pragma once

#include "sandbox/process/descriptor.hpp"

#include <sys/types.h>

#include <array>
#include <string>
#include <string_view>

namespace bullpen::sandbox {

// TCGETS2 and TCSETS2, whose header can't be included together with the C library's.
constexpr unsigned get_whole_settings = 0x802c542a;
constexpr unsigned set_whole_settings = 0x402c542b;

/// It doesn't echo what is typed, and leaves the bytes of the output as they are.
class Terminal {
public:
    Terminal();

    /// The program opens this as its stdin, stdout and stderr.
    const std::string& path() const { return path_; }

    /// A terminal holds no more input than this at once.
    static constexpr std::size_t max_typed_bytes = 4000;
    /// Drops the text if the program has left so much unread that the terminal is full.
    void type(std::string_view text) const;
    bool has_unread_input() const;
    /// Whether the file is this terminal.
    bool is_at(const std::string& path) const;
    /// Returns what the program has printed since the last call. Never waits.
    std::string take_output() const;

    /// Passes typed text on as it comes, and not line by line.
    void use_raw_input() const;

    /// The kernel's termios2. The C library's termios leaves out some that a program can set.
    using Settings = std::array<char, 44>;
    Settings settings() const;
    /// Also drops the input and the output that are left, so nothing passes to another copy.
    void reset_to(const Settings& settings) const;

private:
    Descriptor our_end_;
    Descriptor programs_end_;
    std::string path_;
    dev_t device_ = 0;
};

} // namespace bullpen::sandbox
