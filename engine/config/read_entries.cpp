#include "config/read_entries.hpp"

#include "config/find_file.hpp"

#include <fmt/format.h>

namespace bullpen::config {
namespace {

constexpr std::size_t max_name_bytes = 256;
constexpr std::size_t max_author_bytes = 1024;
constexpr std::size_t max_files = 1000;
constexpr std::size_t max_options_bytes = 65'536;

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
    const auto together = table.find("together");
    return {.entry = std::move(entry),
            .use = *use,
            .name_or_use = table.find("name").value_or(*use),
            .together = together && together->boolean(),
            .has_console = console.has_value()};
}

} // namespace bullpen::config
