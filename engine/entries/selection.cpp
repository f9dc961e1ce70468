#include "entries/selection.hpp"

#include "entries/folder_kind.hpp"
#include "entries/load_config.hpp"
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

void set_options(Entry& entry, const std::vector<std::string>& options) {
    for (const std::string& option : options) {
        const std::size_t equals = option.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw UsageError(fmt::format("--option {}: expected NAME=VALUE, such as opening=1234",
                                         shell_word(option)));
        }
        const std::string name = option.substr(0, equals);
        entry.options[name] = entry.typed_options[name] = option.substr(equals + 1);
    }
}

/// Adds the named strategies that aren't entries yet, and returns the names of all of them.
std::vector<std::string> add_named(Config& config, const Selection& selection,
                                   const InstallPaths& paths) {
    if (selection.strategies.empty() && !selection.options.empty()) {
        throw UsageError("--option needs a strategy on the command line to apply to");
    }
    std::map<std::string, std::size_t> typed_as; // what names each entry on a command line
    for (std::size_t index = 0; index < config.entries.size(); ++index) {
        typed_as[config.entries[index].name] = index;
    }
    for (const std::string& strategy : selection.strategies) {
        if (typed_as.emplace(strategy, config.entries.size()).second) {
            config.entries.push_back(command_line_entry(strategy, config, paths));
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
    std::vector<std::string> names;
    for (const std::string& strategy : selection.strategies) {
        Entry& entry = config.entries[typed_as.at(strategy)];
        set_options(entry, selection.options);
        names.push_back(entry.name);
    }
    return names;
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
        const bool is_entry = std::ranges::count(config.entries, word, &Entry::name) > 0;
        const Entry named = is_entry ? Entry{} : find_entry(word, fs::current_path(), paths);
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

void keep_only(std::vector<Entry>& entries, const std::vector<std::string>& names) {
    std::set<std::string> wanted(names.begin(), names.end());
    std::vector<std::string> known;
    std::erase_if(entries, [&](const Entry& entry) {
        known.push_back(entry.name);
        return wanted.erase(entry.name) == 0;
    });
    if (!wanted.empty()) {
        const std::string& name = *wanted.begin();
        throw UsageError(
            fmt::format("no entry is named \"{}\"{}", printable(name), suggestion(name, known)));
    }
}

} // namespace

Config select_named(const Selection& selection, const InstallPaths& paths) {
    Config config = base_config(selection, paths);
    const std::vector<std::string> names = add_named(config, selection, paths);
    keep_only(config.entries, names);
    std::ranges::sort(config.entries, {},
                      [&](const Entry& entry) { return std::ranges::find(names, entry.name); });
    return config;
}

Config select_tournament(const Selection& selection, const std::vector<std::string>& only,
                         const InstallPaths& paths) {
    Selection filled = selection;
    if (selection.config.empty() && selection.strategies.empty()) {
        filled.strategies = bundled_players(paths, GameRules());
    }
    Config config = base_config(filled, paths);
    if (filled.strategies.empty() && !filled.options.empty()) {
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
