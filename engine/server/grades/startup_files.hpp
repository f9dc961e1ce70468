// The files that bear on the grades, and that a server reads only when it starts: the config, all
// that it names, and the roster.
#pragma once

#include "config/config.hpp"

namespace bullpen::server {

/// Returns empty text if there is no such file.
std::string hash_if_present(const fs::path& file);

class StartupFiles {
public:
    StartupFiles(const config::Config& config, const fs::path& roster);

    /// Of their contents at the start.
    std::string hash() const;
    /// One that has other contents now. A file that was only moved or removed doesn't count.
    std::optional<fs::path> changed_file() const;

private:
    struct Input {
        fs::path path;
        const config::Entry* baseline; ///< if it stands for all the sources of one
        std::string hash;
    };

    void add(const fs::path& path, const config::Entry* baseline = nullptr);
    void add_secrets_file(const config::ConfigValue& table);

    std::vector<Input> inputs_;
};

} // namespace bullpen::server
