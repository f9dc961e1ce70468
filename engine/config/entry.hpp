// One strategy's place in a tournament.
#pragma once

#include "config/program_settings.hpp"
#include "config/submission_rules.hpp"
#include "config/sweep.hpp"
#include "support/install_paths.hpp"

#include <map>
#include <string>
#include <vector>

namespace bullpen::config {

struct Entry {
    std::string name{};
    std::string author{};
    std::string use{}; ///< as the user wrote it
    fs::path path{};   ///< what `use` names: absolute, and it exists
    fs::path folder{}; ///< absolute; the paths of its `files` start here
    std::map<std::string, std::string> options{};
    std::map<std::string, std::string> typed_options{}; ///< those set on the command line
    SweepLabel sweep{};
    std::vector<fs::path> files{};             ///< as written, so relative to `folder`; each exists
    languages::NearbyFileRules nearby_files{}; ///< for a single file
    SubmissionRules submission_rules{};
    ProgramSettings programs{};
    std::vector<std::string> typed_console{}; ///< the console keys that --console set
    std::optional<std::string> flaw{}; ///< why it is broken, if that is known without reading it
    bool bundled = false;
    bool name_is_fixed =
        false;                ///< or else it is a default, which `make_names_distinct` may lengthen
    bool from_config = false; ///< or else from the command line
};

/// A [[strategy]] table, checked. What its `use` names is still to be found.
struct StrategyTable {
    Entry entry; ///< has no path or folder, and a name only if the table gives one
    ConfigValue use;
    ConfigValue name_or_use; ///< where a clash of names is reported
    Sweep sweep{};
    bool together = false;
    bool has_console = false;
};

/// What lies in folders of entries, but is no strategy.
struct IgnoredFiles {
    std::vector<std::string> names{};
    bool has_programs = false; ///< which would enter if the config admitted programs
};

} // namespace bullpen::config
