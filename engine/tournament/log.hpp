// tournament.log
#pragma once

#include "support/files.hpp"

#include <functional>
#include <memory>

namespace spdlog {
class logger; // NOLINT(readability-identifier-naming)
}

namespace bullpen::tournament {

/// Safe to use from several threads. Each message is made printable, so it stays on one line.
class Log {
public:
    using Tell = std::function<void(const std::string&)>;

    /// Appends to the file. `tell` gets the messages that the user should see at once. If
    /// there is a `tell_warning`, that gets the warnings among them.
    Log(const fs::path& file, Tell tell, Tell tell_warning = {});

    void info(std::string_view message) const;
    /// These two also tell the user.
    void notice(std::string_view message) const;
    void warn(std::string_view message) const;

private:
    std::shared_ptr<spdlog::logger> logger_;
    Tell tell_;
    Tell tell_warning_;
};

} // namespace bullpen::tournament
