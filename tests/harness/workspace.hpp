// Running the real program, as a user would, in a folder of the test's own.
#pragma once

#include "support/files.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace bullpen::test {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

fs::path source_dir();
/// It has the layout of an installation.
fs::path build_dir();
fs::path program();
/// The conda environment that Bullpen was built in. Empty if it was built with the system's
/// packages.
fs::path conda_environment();
/// The library built from tests/plugins/NAME.
std::string plugin(const std::string& name);

struct Outcome {
    int status; ///< the exit status, or 128 + the signal
    std::string out;
    std::string err;
};

/// The standing of this name in the content of results.json. Throws if there is none.
json standing(const json& results, const std::string& name);

/// The results, less what may differ between two runs of one tournament.
json without_times(json results);

/// An empty temporary folder, removed at the end.
class Workspace {
public:
    Workspace();

    const fs::path& path() const { return path_; }
    /// Makes folders as needed, and returns the absolute path.
    fs::path write(const fs::path& name, std::string_view content) const;
    std::string read(const fs::path& name) const;

    /// Runs a bash command here, with the built `bullpen` first on the PATH.
    Outcome shell(const std::string& command, std::string_view input = "") const;
    Outcome bullpen(const std::vector<std::string>& arguments, std::string_view input = "") const;
    /// Throws unless the command succeeds. Use it to test that something is not printed, since a
    /// command that fails prints little.
    Outcome succeed(const std::vector<std::string>& arguments) const;
    /// `bullpen run ARGUMENTS --format json`. Throws unless it succeeds.
    json run(std::vector<std::string> arguments) const;
    /// The same for a config with this text, saved as t.toml; its results go to reports/t.
    json run_config(std::string_view toml, std::vector<std::string> arguments = {}) const;

private:
    TemporaryFolder root_; ///< also holds what the commands print, out of their sight
    fs::path path_;
};

} // namespace bullpen::test
