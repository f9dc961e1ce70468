#include "config/find_file.hpp"

#include "config/syntax.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::config {
namespace {

std::string advice_on_missing(const std::string& path, const fs::path& folder) {
    if (had_backslash(path)) {
        return "write paths with /, not with a backslash";
    }
    if (path.starts_with('~')) {
        return "write the home folder in full, not as ~";
    }
    return path.starts_with('/') ? "check the path"
                                 : "paths start from " + printable(folder.string());
}

} // namespace

fs::path absolute_folder(const fs::path& folder) {
    return fs::weakly_canonical(folder.empty() ? fs::current_path() : fs::absolute(folder));
}

bool had_backslash(const std::string& path) {
    return path.find_first_of("\\\b\t\n\f\r") != std::string::npos;
}

fs::path find_file(const std::string& path, const fs::path& folder) {
    const fs::path base = absolute_folder(folder);
    const fs::path file = base / path;
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found) {
        throw UsageError(
            fmt::format("there is no file {}; {}", excerpt(path), advice_on_missing(path, base)));
    }
    if (error) {
        throw UsageError(fmt::format("cannot read {}: {}", excerpt(path), error.message()));
    }
    if (!fs::is_regular_file(status)) {
        throw UsageError(fmt::format("{} is {}", excerpt(path),
                                     fs::is_directory(status) ? "a folder; name a file in it"
                                                              : "not a regular file; name one"));
    }
    return fs::canonical(file.parent_path()) / file.filename();
}

} // namespace bullpen::config
