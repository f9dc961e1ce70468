// The flags that several subcommands share.
#pragma once

#include "cli/commands.hpp"
#include "config/selection.hpp"
#include "support/parallel.hpp"

namespace bullpen::cli {

struct RunFlags {
    fs::path out;
    int jobs = 1;
    bool fresh = false;
    std::optional<std::string> shard;
};

CLI::Option* add_path(CLI::App& command, const char* name, fs::path& path, const char* help);
/// An empty value counts as given. Newer releases of CLI11 would take it for no value.
CLI::Option* add_text(CLI::App& command, const char* name, std::optional<std::string>& text,
                      const char* help);
void add_assignment(CLI::App& command, fs::path& config);
/// Adds --config, --seed and --option.
void add_selection(CLI::App& command, config::Selection& selection);
/// Adds those three, and the name of one strategy.
CLI::Option* add_strategy(CLI::App& command, config::Selection& selection);
void add_sweep(CLI::App& command, config::Selection& selection);
void add_format(CLI::App& command, std::string& format, const std::vector<std::string>& formats);
void add_seconds(CLI::App& command, double& seconds, const char* help);
void add_round(CLI::App& command, int& round);
void add_jobs(CLI::App& command, int& jobs);
/// Throws UsageError unless the text is I/N.
std::optional<Shard> read_shard(const std::optional<std::string>& text);
void add_run_flags(CLI::App& command, RunFlags& flags);

} // namespace bullpen::cli
