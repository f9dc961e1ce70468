#include "cli/flags.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <sstream>

#include "sandbox/process/process.hpp"

namespace bullpen::cli {

CLI::Option* add_path(CLI::App& command, const char* name, fs::path& path, const char* help) {
    const auto set = [&path](const std::string& text) { path = text; };
    return command.add_option_function<std::string>(name, set, help)->type_name("PATH");
}

CLI::Option* add_text(CLI::App& command, const char* name, std::optional<std::string>& text,
                      const char* help) {
    const auto set = [&text](const std::string& given) { text = given; };
    return command.add_option_function<std::string>(name, set, help);
}

void add_assignment(CLI::App& command, fs::path& config) {
    add_path(command, "config", config, "The assignment: a .toml file with a rubric")->required();
}

void add_selection(CLI::App& command, config::Selection& selection) {
    add_path(command, "--config", selection.config, "A .toml file whose settings to use");
    add_text(command, "--seed", selection.seed, "Replaces the config's seed");
    command.add_option("--option", selection.options, "Sets an option of the named strategies")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    command.add_option("--console", selection.console, "Sets a [console] key for every program")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

CLI::Option* add_strategy(CLI::App& command, config::Selection& selection) {
    add_selection(command, selection);
    return command.add_option_function<std::string>(
        "strategy", [&selection](const std::string& word) { selection.strategies = {word}; },
        "A file, a folder, a bundled name, or an entry of the config");
}

void add_sweep(CLI::App& command, config::Selection& selection) {
    command
        .add_option("--sweep", selection.sweeps,
                    "Plays the named strategies with each of these values; may be repeated")
        ->type_name("NAME=VALUE,VALUE")
        ->allow_extra_args(false);
}

void add_format(CLI::App& command, std::string& format, const std::vector<std::string>& formats) {
    command.add_option("--format", format, "What to print; a table by default")
        ->transform(CLI::IsMember(formats, CLI::ignore_case));
}

void add_seconds(CLI::App& command, double& seconds, const char* help) {
    command.add_option("--seconds", seconds, help)->check([](const std::string& text) {
        const double given =
            std::strtod(text.c_str(), nullptr); // CLI::Range would let "nan" through
        return given >= 0.001 && given <= 1e9 ? "" : "expected a number from 0.001 to 1e9";
    });
}

void add_round(CLI::App& command, int& round) {
    command.add_option("--round", round, "The round whose random numbers to use")
        ->check(CLI::Range(1, std::numeric_limits<int>::max()).description(""));
}

void add_jobs(CLI::App& command, int& jobs) {
    jobs = sandbox::available_cores();
    command.add_option("-j,--jobs", jobs, "How many cores to use; all by default")
        ->check(CLI::Range(1, 1024));
}

std::optional<Shard> read_shard(const std::optional<std::string>& text) {
    if (!text) {
        return std::nullopt;
    }
    Shard shard{};
    char slash = 0;
    std::istringstream words(*text);
    if (!(words >> shard.index >> slash >> shard.count) || !words.eof() || slash != '/' ||
        shard.index < 0 || shard.index >= shard.count) {
        throw UsageError(fmt::format("--shard {}: expected I/N with I from 0 to N - 1, such as 0/4",
                                     shell_word(*text)));
    }
    return shard;
}

void add_run_flags(CLI::App& command, RunFlags& flags) {
    add_path(command, "--out", flags.out, "The folder for results; reports/<config> by default");
    add_jobs(command, flags.jobs);
    command.add_flag("--fresh", flags.fresh, "Plays every match again, even if it is stored");
    add_text(command, "--shard", flags.shard, "Plays only part I of N, counted from 0")
        ->type_name("I/N");
}

} // namespace bullpen::cli
