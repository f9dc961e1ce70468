#include "config/read_entries.hpp"

#include "config/find_file.hpp"
#include "config/syntax.hpp"

#include <fmt/format.h>

namespace bullpen::config {
namespace {

constexpr std::size_t max_name_bytes = 256;
constexpr std::size_t max_author_bytes = 1024;
constexpr std::size_t max_files = 1000;
constexpr std::size_t max_options_bytes = 65'536;

void check_option_name(const ConfigValue& option) {
    if (option.key().empty() || option.key().find('\0') != std::string::npos) {
        option.fail("an option's name is empty or holds a NUL character; rename it");
    }
}

std::map<std::string, std::string> read_options(const ConfigValue& table) {
    std::map<std::string, std::string> options;
    std::size_t bytes = 0;
    for (const ConfigValue& option : table.members()) {
        check_option_name(option);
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

Sweep read_sweep(const ConfigValue& table, const Entry& entry) {
    if (table.kind() != ConfigValue::Kind::table) {
        table.refuse("a table of lists", "write it as { power = [1.5, 2] }");
    }
    Sweep sweep;
    for (const ConfigValue& list : table.members()) {
        check_option_name(list);
        if (entry.options.contains(list.key())) {
            list.fail(fmt::format(R"(the option {} is in both "options" and "sweep"; remove one)",
                                  excerpt(list.key())));
        }
        SweptOption option{list.key()};
        for (const ConfigValue& item : list.items(max_entries)) {
            option.values.push_back(item.spelled(max_options_bytes));
        }
        if (const auto reason = why_not_swept(option, sweep)) {
            list.fail(*reason);
        }
        sweep.push_back(std::move(option));
    }
    return sweep;
}

} // namespace

StrategyTable read_strategy_table(const ConfigValue& table, const Config& config) {
    const auto use = table.find("use");
    if (!use) {
        table.fail(R"(this [[strategy]] has no "use"; add a line such as use = "entropy")");
    }
    // The organiser grants the rest of the nearby files, in "files".
    Entry entry{.use = use->text(max_path_bytes),
                .nearby_files = {languages::NearbyFiles::headers},
                .programs = config.programs,
                .from_config = true};
    const auto console = table.find("console");
    if (console) {
        read_console(*console, config.settings.rules, entry.programs.console);
    }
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
            look_up(item, find_file);
            entry.files.emplace_back(item.text(max_path_bytes));
        }
    }
    const auto lists = table.find("sweep");
    Sweep sweep = lists ? read_sweep(*lists, entry) : Sweep();
    const auto together = table.find("together");
    return {.entry = std::move(entry),
            .use = *use,
            .name_or_use = table.find("name").value_or(*use),
            .sweep = std::move(sweep),
            .together = together && together->boolean(),
            .has_console = console.has_value()};
}

} // namespace bullpen::config
