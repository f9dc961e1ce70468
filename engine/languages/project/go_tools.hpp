// What the command `go` needs beside a program's files.
#pragma once

#include "languages/program/tools.hpp"

#include <functional>
#include <optional>

namespace bullpen::languages {

class GoTools {
public:
    /// Runs `go` with these arguments and further variables, in a folder that it may write to.
    using Run =
        std::function<void(const std::vector<std::string>& arguments,
                           const std::vector<std::string>& environment, const fs::path& folder)>;

    /// Nothing unless the language is built by an installation of Go.
    static std::optional<GoTools> of(const Language& language, const LanguageTools& tools);

    /// Go refuses a module that names a newer version than its own, although most would compile.
    void limit_version(std::string& go_mod) const;

    /// Turns off Go's telemetry for the user who has this home.
    static void prepare_home(const fs::path& home);

    /// Since 1.20, Go comes without a compiled standard library. This compiles its common packages
    /// once, with no entry's source in reach, and fills the build cache in `home` with links to
    /// them. Returns the folder that they lead to, which a build may read but never write to.
    std::optional<fs::path> link_standard_library(const fs::path& home, const Run& run) const;

    const fs::path& root() const { return root_; }

private:
    GoTools(fs::path root, int minor_version, std::string hash)
        : root_(std::move(root)), minor_version_(minor_version), hash_(std::move(hash)) {}

    fs::path root_;
    int minor_version_;
    std::string hash_;
};

} // namespace bullpen::languages
