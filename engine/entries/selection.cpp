#include "entries/selection.hpp"

#include "entries/folder_kind.hpp"
#include "entries/load_config.hpp"
#include "entries/typed_options.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <set>

namespace bullpen::entries {
namespace {

Config base_config(const Selection& selection, const InstallPaths& paths) {
    Config config = selection.config.empty() ? Config{} : load_config(selection.config, paths);
    config.settings.seed = selection.seed.value_or(config.settings.seed);
    for (const std::string& key : selection.console) {
        config::set_console_key(key, config.settings.rules, config.programs.console);
        for (Entry& entry : config.entries) {
            config::set_console_key(key, config.settings.rules, entry.programs.console);
        }
    }
    return config;
}

/// A named strategy, and the index of its entry.
using NamedEntry = std::pair<StrategyWord, std::size_t>;

/// Adds the named strategies that aren't entries yet. A word that is repeated counts once.
std::vector<NamedEntry> find_named(Config& config, const Selection& selection,
                                   const InstallPaths& paths) {
    std::map<std::string, std::size_t> typed_as; // what names each entry on a command line
    for (std::size_t index = 0; index < config.entries.size(); ++index) {
        typed_as[config.entries[index].name] = index;
    }
    std::set<std::string> seen;
    std::vector<NamedEntry> named;
    for (const std::string& text : selection.strategies) {
        const StrategyWord word = read_strategy_word(text, config);
        if (typed_as.emplace(word.strategy, config.entries.size()).second) {
            config.entries.push_back(command_line_entry(word.strategy, config, paths));
        }
        if (seen.insert(text).second) {
            named.emplace_back(word, typed_as.at(word.strategy));
        }
    }
    // A file may use its neighbours, but not those that it plays against.
    const auto entry_paths = std::make_shared<std::set<fs::path>>();
    for (Entry& entry : config.entries) {
        entry_paths->insert(entry.path);
        entry.nearby_files.entries = entry_paths;
        entry.typed_console = selection.console;
    }
    make_names_distinct(config.entries);
    return named;
}

/// Puts the named strategies into the config, with the command line's options and sweeps. Returns
/// their entries in the order of the command line.
std::vector<Entry> add_named(Config& config, const Selection& selection,
                             const InstallPaths& paths) {
    if (selection.strategies.empty() && !(selection.options.empty() && selection.sweeps.empty())) {
        throw UsageError(fmt::format("{} needs a strategy on the command line to apply to",
                                     selection.options.empty() ? "--sweep" : "--option"));
    }
    std::vector<Entry> named;
    std::map<std::size_t, std::vector<Entry>> replacements; // by the index of the entry
    for (const auto& [word, index] : find_named(config, selection, paths)) {
        for (const Entry& entry : with_typed_options(config.entries[index], word, selection)) {
            named.push_back(entry);
            replacements[index].push_back(entry);
        }
        if (config.entries.size() - replacements.size() + named.size() > config::max_entries) {
            throw UsageError(
                fmt::format("this makes more than the limit of {} entries", config::max_entries));
        }
    }
    std::vector<Entry> entries;
    for (std::size_t index = 0; index < config.entries.size(); ++index) {
        if (replacements.contains(index)) {
            std::ranges::move(replacements[index], std::back_inserter(entries));
        } else {
            entries.push_back(std::move(config.entries[index]));
        }
    }
    std::set<std::string> names;
    for (const Entry& entry : entries) {
        if (!names.insert(entry.name).second) {
            throw UsageError(
                fmt::format("two entries are named \"{}\"; leave one out", printable(entry.name)));
        }
    }
    config.entries = std::move(entries);
    return named;
}

/// A folder of several strategies can only mean an entry for each, as it does in a config.
std::vector<std::string> open_folders(const std::vector<std::string>& words, Config& config,
                                      const InstallPaths& paths) {
    const auto holds_several = [&](const fs::path& folder) {
        languages::Builder builder(paths, sandbox::protection_for(config.settings.sandbox));
        return holds_several_strategies(folder, builder);
    };
    std::vector<std::string> opened;
    for (const std::string& word : words) {
        const bool is_one = std::ranges::count(config.entries, word, &Entry::name) > 0 ||
                            !read_strategy_word(word, config).setting.empty();
        const Entry named = is_one ? Entry{} : find_entry(word, fs::current_path(), paths);
        if (fs::is_directory(named.path) && holds_several(named.path)) {
            require_sandbox_by_default(config);
            std::ranges::transform(entries_within(named, config.ignored_files),
                                   std::back_inserter(opened), &Entry::use);
        } else {
            opened.push_back(word);
        }
    }
    return opened;
}

/// The name of a sweep stands for all its entries.
void keep_only(std::vector<Entry>& entries, const std::vector<std::string>& names) {
    const std::set<std::string> wanted(names.begin(), names.end());
    std::set<std::string> missing = wanted;
    std::vector<std::string> known;
    std::erase_if(entries, [&](const Entry& entry) {
        known.push_back(entry.name);
        const std::string& sweep = entry.sweep.options.empty() ? entry.name : entry.sweep.name;
        missing.erase(entry.name);
        missing.erase(sweep);
        return !wanted.contains(entry.name) && !wanted.contains(sweep);
    });
    if (!missing.empty()) {
        const std::string& name = *missing.begin();
        throw UsageError(
            fmt::format("no entry is named \"{}\"{}", printable(name), suggestion(name, known)));
    }
}

} // namespace

Config select_named(const Selection& selection, const InstallPaths& paths) {
    Config config = base_config(selection, paths);
    config.entries = add_named(config, selection, paths);
    return config;
}

Config select_tournament(const Selection& selection, const std::vector<std::string>& only,
                         const InstallPaths& paths) {
    Selection filled = selection;
    if (selection.config.empty() && selection.strategies.empty()) {
        filled.strategies = bundled_players(paths, GameRules());
    }
    Config config = base_config(filled, paths);
    if (filled.strategies.empty() && !(filled.options.empty() && filled.sweeps.empty())) {
        filled.strategies = only;
    }
    filled.strategies = open_folders(filled.strategies, config, paths);
    add_named(config, filled, paths);
    if (config.entries.empty()) {
        throw UsageError(fmt::format("{}:1: no strategy to play; add a [[strategy]] table with a "
                                     "line such as use = \"sieve\"",
                                     printable(config.file.string())));
    }
    if (!only.empty()) {
        keep_only(config.entries, only);
    }
    return config;
}

} // namespace bullpen::entries
