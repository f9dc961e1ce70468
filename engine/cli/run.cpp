#include "author/review/review_results.hpp"
#include "cli/session.hpp"
#include "entries/selection.hpp"
#include "report/formats.hpp"
#include "report/publish.hpp"
#include "standings/analyse.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "tournament/output_logs.hpp"

#include <fmt/format.h>

namespace bullpen::cli {
namespace {

struct RunArguments {
    config::Selection selection; ///< one of its strategies may be the config
    std::vector<std::string> only;
    std::string format = "table";
    bool review = false;
    RunFlags flags;
};

void declare_run(CLI::App& command, RunArguments& arguments) {
    command.add_option("config-and-strategies", arguments.selection.strategies,
                       "A .toml file, strategies to add to it, or both; with neither, every "
                       "bundled strategy but book plays");
    add_format(command, arguments.format, {"table", "json", "csv", "markdown"});
    command.add_flag("--review", arguments.review,
                     "Marks in the report where each entry loses guesses");
    add_run_flags(command, arguments.flags);
    add_selection(command, arguments.selection);
    command.add_option("--only", arguments.only, "Plays just this entry; may be repeated")
        ->type_name("NAME")
        ->allow_extra_args(false);
}

void take_config(config::Selection& selection) {
    std::erase_if(selection.strategies, [&](const fs::path& word) {
        if (lower_case(word.extension()) != ".toml") {
            return false;
        }
        if (!selection.config.empty()) {
            throw UsageError(printable(fmt::format("a run takes one config, not both {} and {}",
                                                   selection.config.string(), word.string())));
        }
        selection.config = word;
        return true;
    });
}

int run(RunArguments& arguments) {
    const InstallPaths paths = own_install_paths();
    take_config(arguments.selection);
    const config::Config config =
        entries::select_tournament(arguments.selection, arguments.only, paths);
    TournamentSession session(arguments.flags, config, paths);
    const tournament::RunOptions& run_options = session.run_options;
    const auto report = [&](std::vector<tournament::EntryRecord> records) {
        session.bar.clear();
        if (run_options.shard) {
            return;
        }
        tournament::write_output_logs(records, config.settings.rules, run_options.out, session.log);
        standings::Results results = standings::rank_and_analyse(
            std::move(records), config.settings, tournament::MatchStore(run_options.out));
        if (arguments.review) {
            author::review_results(results, run_options, session.log);
            session.bar.clear();
        }
        report::publish(results, run_options.out, session.log);
        const std::map<std::string, std::string (*)(const standings::Results&)> formats{
            {"table", report::as_table},
            {"json", report::as_json},
            {"csv", report::as_csv},
            {"markdown", report::as_markdown}};
        print(formats.at(arguments.format)(results));
        session.log.notice("The report is " + (run_options.out / "report.html").string());
    };
    tournament::remove_output_logs(config.entries, run_options.out);
    try {
        report(tournament::play_tournament(config, run_options, session.log));
    } catch (const tournament::UnfinishedTournament& unfinished) {
        report(unfinished.finished());
        throw;
    }
    return run_options.shard ? session.finish_shard() : 0;
}

} // namespace

void add_run_command(CLI::App& app) {
    add_command(app, "run", "Plays a tournament and prints the ranking",
                "  bullpen run configs/classic.toml\n"
                "  bullpen run mine.cpp entropy --format csv",
                declare_run, run);
}

} // namespace bullpen::cli
