#include "entries/load_config.hpp"

#include "config/find_file.hpp"
#include "config/syntax.hpp"
#include "entries/driver.hpp"
#include "entries/swept_entries.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::entries {
namespace {

/// Programs enter assignments and folders of entries only if the config asks for them, so that a
/// config for plugins doesn't gain entries from stray files.
bool asks_for_programs(const config::CheckedConfig& checked) {
    const config::SubmissionRules& rules = checked.config.submission_rules;
    const auto is_named = [&](const languages::Language& language) {
        return !language.plugin && rules.languages.contains(language.name);
    };
    const auto needs_program = [](const auto& file) {
        return languages::is_in_program_language(file.first);
    };
    return checked.has_program_table ||
           std::ranges::any_of(*checked.config.programs.choice.table, is_named) ||
           std::ranges::any_of(rules.provided, needs_program);
}

/// A folder stands for each strategy in it. Its name, if it has one, goes before theirs.
std::vector<Entry> entries_of(const config::StrategyTable& table, Config& config,
                              const InstallPaths& paths) {
    Entry entry = config::look_up(table.use, [&](const std::string& use, const fs::path& folder) {
        return find_entry(use, folder, paths, table.entry);
    });
    const bool is_one = table.together || !fs::is_directory(entry.path);
    languages::LanguageChoice& choice = entry.programs.choice;
    choice.admits_programs = is_one || table.has_console || config.programs.choice.admits_programs;
    if (is_one) {
        return {entry};
    }
    require_sandbox_by_default(config);
    std::vector<Entry> entries = entries_within(entry, config.ignored_files);
    if (entries.empty()) {
        table.use.fail(fmt::format(
            "the folder {} holds {}{}", config::excerpt(entry.use), choice.nothing_to_play(),
            choice.admits_programs ? "" : "; " + std::string(languages::how_to_admit_programs)));
    }
    if (entry.name_is_fixed) {
        for (Entry& within : entries) {
            within.name_is_fixed = false;
        }
        make_names_distinct(entries);
        for (Entry& within : entries) {
            within.name.insert(0, entry.name + "/");
            within.name_is_fixed = true;
        }
    }
    return entries;
}

void add_entries(const std::vector<config::StrategyTable>& tables, Config& config,
                 const InstallPaths& paths) {
    std::vector<Entry> found;
    std::vector<const config::StrategyTable*> table_of; // each of those
    std::size_t count = 0;
    for (const config::StrategyTable& table : tables) {
        std::ranges::move(entries_of(table, config, paths), std::back_inserter(found));
        count += (found.size() - table_of.size()) * config::count_settings(table.sweep);
        table_of.resize(found.size(), &table);
        if (count > config::max_entries) {
            table.use.fail(
                fmt::format("this makes more than the limit of {} entries", config::max_entries));
        }
    }
    make_names_distinct(found);
    std::map<std::string, std::size_t> line_of;
    for (std::size_t index = 0; index < found.size(); ++index) {
        const config::ConfigValue& naming = table_of[index]->name_or_use;
        for (Entry& entry : swept_entries(found[index], table_of[index]->sweep)) {
            const auto [first, is_new] = line_of.emplace(entry.name, naming.line());
            if (!is_new) {
                naming.fail(fmt::format(
                    R"(two entries are named {}, here and on line {}; give one another "name")",
                    config::excerpt(entry.name), first->second));
            }
            entry.name_is_fixed = true;
            config.entries.push_back(std::move(entry));
        }
    }
}

} // namespace

Config load_config(const fs::path& file, const InstallPaths& paths) {
    config::CheckedConfig checked =
        config::read_config(config::ConfigValue::parse(file, config::config_schema()));
    const bool is_for_plugins = !asks_for_programs(checked);
    Config config = std::move(checked.config);
    fs::path& driver = config.submission_rules.driver;
    if (checked.possible_drivers) {
        driver = find_driver(*checked.possible_drivers, config, is_for_plugins, paths);
    }
    config.programs.choice.admits_programs = !is_for_plugins || !driver.empty();
    add_entries(checked.strategies, config, paths);
    return config;
}

Entry command_line_entry(const std::string& use, const Config& config, const InstallPaths& paths) {
    Entry entry = find_entry(use, fs::current_path(), paths, {.programs = config.programs});
    entry.submission_rules = entry.bundled ? config::SubmissionRules{} : config.submission_rules;
    // Under an assignment's config it must fare as it would when it is graded.
    entry.programs.choice.admits_programs |=
        !config.text || !(config.text->find("assignment") || config.text->find("criterion"));
    return entry;
}

} // namespace bullpen::entries
