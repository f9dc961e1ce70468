// What the commands that play a tournament share.
#pragma once

#include "cli/flags.hpp"
#include "cli/terminal.hpp"
#include "tournament/tournament.hpp"

namespace bullpen::cli {

/// The folder that --out names, or else one that is named after the config.
fs::path output_folder(const RunFlags& flags, const config::Config& config);

/// A results folder with its log and a progress bar. While it lasts, Ctrl-C says how to resume.
struct TournamentSession {
    TournamentSession(const RunFlags& flags, const config::Config& config,
                      const InstallPaths& paths);
    TournamentSession(const TournamentSession&) = delete;
    TournamentSession& operator=(const TournamentSession&) = delete;

    /// Tells the user that this shard's work is stored, and returns the exit status.
    int finish_shard() const;

    ProgressBar bar;
    tournament::RunOptions run_options;
    tournament::Log log;
};

} // namespace bullpen::cli
