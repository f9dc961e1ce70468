// The files that bear on an assignment's grades: its config, and all that the config names.
#pragma once

#include "config/config.hpp"

namespace bullpen::server {

/// Returns empty text if there is no such file.
std::string hash_if_present(const fs::path& file);

class AssignmentFiles {
public:
    /// The config must outlive this.
    explicit AssignmentFiles(const config::Config& config);

    /// Of their contents when this was made, and of the roster.
    std::string hash(const std::string& roster_hash) const;
    /// One that has other contents now. A file that was only moved or removed doesn't count.
    std::optional<fs::path> changed_file() const;
    std::vector<fs::path> paths() const;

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
