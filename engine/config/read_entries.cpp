#include "config/read_entries.hpp"

#include "config/syntax.hpp"
#include "support/errors.hpp"

#include <fmt/format.h>

namespace bullpen::config {
namespace {

constexpr std::size_t max_entries = 10'000;
constexpr std::size_t max_name_bytes = 256;
constexpr std::size_t max_author_bytes = 1024;
constexpr std::size_t max_path_bytes = 4096;
constexpr std::size_t max_files = 1000;
constexpr std::size_t max_options_bytes = 65'536;

/// Gives a line of the file to the UsageError of a look-up that knows none.
template <class LookUp> auto blaming(const ConfigValue& value, const LookUp& look_up) {
    const std::string text = value.text(max_path_bytes);
    try {
        return look_up(text);
    } catch (const UsageError& error) {
        value.fail(error.what());
    }
}

std::map<std::string, std::string> read_options(const ConfigValue& table) {
    std::map<std::string, std::string> options;
    std::size_t bytes = 0;
    for (const ConfigValue& option : table.members()) {
        if (option.key().empty() || option.key().find('\0') != std::string::npos) {
            option.fail("an option's name is empty or holds a NUL character; rename it");
        }
        const std::string& value = options[option.key()] = option.spelled(max_options_bytes);
        bytes += option.key().size() + value.size();
        if (bytes > max_options_bytes) {
            option.fail(fmt::format(
                R"(the options are over the limit of {} KiB; pass large data in "files")",
                max_options_bytes / 1024));
        }
    }
    return options;
}

Entry read_entry(const ConfigValue& table, const InstallPaths& paths, const Config& config) {
    const auto use = table.find("use");
    if (!use) {
        table.fail(R"(this [[strategy]] has no "use"; add a line such as use = "entropy")");
    }
    Entry entry = blaming(*use, [&](const std::string& text) {
        return find_entry(text, table.file().parent_path(), paths);
    });
    entry.from_config = true;
    entry.programs = config.programs;
    if (const auto console = table.find("console")) {
        read_console(*console, config.settings.rules, entry.programs.console);
        entry.programs.choice.admits_programs = true;
    }
    entry.nearby_files = {
        languages::NearbyFiles::headers}; // the organiser grants the rest, in "files"
    if (const auto name = table.find("name")) {
        entry.name = name->text(max_name_bytes);
        entry.name_is_fixed = true;
        if (entry.name.find_first_not_of(" \t\r\n") == std::string::npos) {
            name->fail(R"("name" is blank; write a name, or remove the line)");
        }
    }
    if (const auto author = table.find("author")) {
        entry.author = author->text(max_author_bytes);
    }
    if (const auto options = table.find("options")) {
        entry.options = read_options(*options);
    }
    if (const auto files = table.find("files")) {
        for (const ConfigValue& item : files->items(max_files)) {
            blaming(item, [&](const std::string& text) {
                find_file(text, entry.folder);
                entry.files.emplace_back(text);
            });
        }
    }
    return entry;
}

/// A folder stands for each strategy in it. Its name, if it has one, goes before theirs.
std::vector<Entry> expand(Entry entry, const ConfigValue& table, Config& config) {
    const auto together = table.find("together");
    if ((together && together->boolean()) || !fs::is_directory(entry.path)) {
        entry.programs.choice.admits_programs = true; // it was named by itself
        return {entry};
    }
    require_sandbox_by_default(config);
    std::vector<Entry> entries = entries_within(entry, config.ignored_files);
    if (entries.empty()) {
        table.find("use")->fail(
            fmt::format("the folder {} holds no .cpp, .c, .py or .so file{}", excerpt(entry.use),
                        entry.programs.choice.admits_programs
                            ? ", and no program"
                            : "; " + std::string(languages::how_to_admit_programs)));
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

} // namespace

std::vector<Entry> read_entries(const ConfigValue& list, const InstallPaths& paths,
                                Config& config) {
    std::vector<Entry> entries;
    std::vector<ConfigValue> namings; // of each entry
    for (const ConfigValue& table : list.tables("[[strategy]]", max_entries)) {
        const Entry written = read_entry(table, paths, config);
        const ConfigValue use = *table.find("use");
        for (Entry& entry : expand(written, table, config)) {
            entries.push_back(std::move(entry));
            namings.push_back(table.find("name").value_or(use));
        }
        if (entries.size() > max_entries) {
            use.fail(fmt::format("this makes more than the limit of {} entries", max_entries));
        }
    }
    make_names_distinct(entries);
    std::map<std::string, std::size_t> line_of;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const auto [first, is_new] = line_of.emplace(entries[index].name, namings[index].line());
        if (!is_new) {
            namings[index].fail(fmt::format(
                R"(two entries are named {}, here and on line {}; give one another "name")",
                excerpt(entries[index].name), first->second));
        }
        entries[index].name_is_fixed = true;
    }
    return entries;
}

} // namespace bullpen::config
