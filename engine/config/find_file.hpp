// The files that a config or a command line names.
#pragma once

#include "config/value.hpp"
#include "support/errors.hpp"

namespace bullpen::config {

/// An empty path stands for the current folder.
fs::path absolute_folder(const fs::path& folder);

/// In "plugins\new.so", TOML has already turned the backslash and the n into a line break.
bool had_backslash(const std::string& path);

/// The absolute path of a regular file, given relative to `folder`. Throws UsageError if it is
/// none.
fs::path find_file(const std::string& path, const fs::path& folder);

constexpr std::size_t max_path_bytes = 4096;

/// Calls `find` with the value's text and the config's folder. Its UsageError gets the value's
/// line.
template <class Find> auto look_up(const ConfigValue& value, const Find& find) {
    const std::string text = value.text(max_path_bytes);
    try {
        return find(text, value.file().parent_path());
    } catch (const UsageError& error) {
        value.fail(error.what());
    }
}

} // namespace bullpen::config
