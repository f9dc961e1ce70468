#include "tournament/match/player_setup.hpp"

#include "languages/cache.hpp"
#include "languages/program/build_program.hpp"
#include "languages/run_folder.hpp"
#include "sandbox/libraries.hpp"
#include "tournament/match/rounds.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace bullpen::tournament {
namespace {

/// Where relative paths lead both to the strategy's own data and to the entry's `files`.
fs::path working_folder(const config::Entry& entry, const languages::Source& source, bool may_write,
                        languages::BuiltEntry& built) {
    if (built.broken || !languages::has_own_data(source)) {
        return entry.folder;
    }
    if (may_write && entry.files.empty()) {
        return source.folder /
               languages::code_folder(source); // so that what it writes isn't in the cache
    }
    const languages::RunFolder folder = languages::run_folder(source, entry.folder, entry.files);
    built.readable.push_back(folder.root);
    return folder.current;
}

/// Whether it names a clock, or random numbers that don't come from Bullpen. This only decides how
/// hard Bullpen looks for random play, which costs time.
bool mentions_chance(const languages::Source& source) {
    if (source.languages.contains(languages::PluginKind::library) ||
        (source.program_language && source.program_language->extensions.empty())) {
        return true; // It is built already, so there is no source to read.
    }
    static const RE2 use(
        R"((?i)srand|random_device|getrandom|urandom|/dev/random|randomize *[;(]|)"
        R"((import|from) [\w., ]*\b(random|secrets|uuid)\b|(math|np|numpy)\.random|/rand\b|)"
        R"(random *\( *\)|localrandom|randomstate|\.random\.|\.rvs\b|crypto|shuffle|uuid|getpid|)"
        R"((time|time_ns|millis|now|date)\s*\(|clock|perf_counter|monotonic)",
        RE2::Latin1);
    return std::ranges::any_of(
        source.files, [&](const auto& file) { return RE2::PartialMatch(file.second, use); });
}

/// Lets a program read the lists of these rules, and no others. Their copies never change, so they
/// can carry nothing from one game to another.
WordListPaths grant_word_lists(const CodeList& list, sandbox::Policy& policy) {
    const fs::path folder = languages::cached_copy(
        {{"words.txt", list.secrets_text()}, {"guesses.txt", list.guesses_text()}});
    WordListPaths paths{folder / "words.txt", folder / "guesses.txt"};
    policy.readable.insert(policy.readable.end(), {paths.words, paths.guesses});
    return paths;
}

void set_up_program(const languages::BuiltProgram& program, const config::Entry& entry,
                    const InstallPaths& paths, players::PlayerSetup& setup) {
    setup.program = {entry.programs.console, program.has_threads, program.start_seconds,
                     languages::cache_folder()};
    std::vector<std::string>& arguments = setup.worker.arguments;
    arguments.emplace_back("--program");
    for (const std::string& word : program.command) {
        arguments.push_back(
            languages::fill_in(word, {{"memory_mib", std::to_string(setup.limits.memory_mib)}}));
    }
    // Without HOME, the C library would look the user up. With TERM, some programs draw screens.
    setup.worker.environment.insert(
        setup.worker.environment.end(),
        {"HOME=/nonexistent", "LANG=C.UTF-8", "TERM=dumb", "PATH=/usr/bin:/bin"});
    sandbox::Policy& policy = setup.setup.policy;
    policy.kind = program.has_threads ? sandbox::Policy::Kind::threaded_program
                                      : sandbox::Policy::Kind::program;
    policy.memory_bytes = 0; // the engine limits what it really uses
    policy.runnable = program.runnable;
    policy.runnable.push_back(sandbox::system_libraries());
    policy.readable.insert(policy.readable.end(), {"/usr/lib/locale", "/dev/random"});
    if (setup.setup.rules.has_words()) {
        setup.program->lists = grant_word_lists(*setup.setup.rules.list(), policy);
    }
    if (!program.has_threads) {
        policy.traces_date = true;
        setup.program->clock_library = paths.clock_library();
        policy.readable.push_back(paths.clock_library());
    }
    if (setup.worker.inherit) {
        policy.readable = policy.writable = {"/"};
    }
}

} // namespace

players::PlayerSetup make_player_setup(const entries::ResolvedEntry& resolved,
                                       const config::Settings& settings, int round,
                                       const languages::Builder& builder) {
    const config::Entry& entry = resolved.entry;
    const languages::Source& source = resolved.source;
    languages::BuiltEntry built = resolved.built;
    const bool is_unconfined =
        settings.sandbox == sandbox::SandboxMode::off && !sandbox::sandbox_user();
    const fs::path folder = working_folder(entry, source, is_unconfined, built);
    for (const fs::path& file : entries::files_of(entry)) {
        built.readable.push_back(entry.folder / file);
    }
    built.options.insert(entry.options.begin(), entry.options.end());
    players::PlayerSetup setup{
        .worker = {.arguments = {builder.paths().worker()},
                   .environment = built.environment,
                   .folder = folder,
                   .inherit = is_unconfined},
        .setup = {.library = built.library,
                  .rules = settings.rules,
                  .options = built.options,
                  .key = worker_key(settings, round),
                  .policy = sandbox::plugin_policy(built.library, built.readable,
                                                   settings.limits.memory_mib),
                  .protection = builder.protection(),
                  .withheld = entry.submission_rules.withheld},
        .limits = settings.limits,
        .broken = built.broken,
        .cause = built.cause,
        .mentions_chance = mentions_chance(source)};
    if (built.program) {
        set_up_program(*built.program, entry, builder.paths(), setup);
    }
    return setup;
}

} // namespace bullpen::tournament
