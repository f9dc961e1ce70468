#include "cli/session.hpp"

#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::cli {
namespace {

fs::path log_file_in(const fs::path& folder) {
    make_folder(folder);
    return folder / "tournament.log";
}

} // namespace

fs::path output_folder(const RunFlags& flags, const config::Config& config) {
    return !flags.out.empty()
               ? flags.out
               : "reports" / (config.file.empty() ? "tournament" : config.file.stem());
}

TournamentSession::TournamentSession(const RunFlags& flags, const config::Config& config,
                                     const InstallPaths& paths)
    : run_options{.paths = paths,
                  .out = output_folder(flags, config),
                  .jobs = flags.jobs,
                  .fresh = flags.fresh,
                  .shard = read_shard(flags.shard),
                  .progress = [this](double share) { bar.show(share); }},
      log(log_file_in(run_options.out), [this](const std::string& message) { bar.tell(message); }) {
    on_interrupt_say_how_to_resume();
}

int TournamentSession::finish_shard() const {
    log.notice(
        fmt::format("Shard {}/{} is stored in {}; the same command without --shard ranks them all",
                    run_options.shard->index, run_options.shard->count, run_options.out.string()));
    return 0;
}

} // namespace bullpen::cli
