#include "entries/driver.hpp"

#include "languages/program/main_file.hpp"
#include "languages/python.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace bullpen::entries {
namespace {

/// An assignment for plugins may provide a program with which students test their work. Such a
/// program uses the SDK, or doesn't read answers.
bool may_be_tool_for_plugins(const std::string& text) {
    constexpr std::array ways_to_read{"input", "stdin", "cin", "scanf", "getchar"};
    return languages::has_word(text, "bullpen") ||
           std::ranges::none_of(ways_to_read,
                                [&](const char* word) { return languages::has_word(text, word); });
}

std::vector<fs::path> possible_drivers(const config::Config& config, const InstallPaths& paths) {
    std::vector<fs::path> found;
    languages::FileMap python;
    for (const auto& [name, text] : config.submission_rules.provided) {
        const languages::Language* language =
            source_language_of(name, *config.programs.choice.table);
        if (language != nullptr && language->plugin == languages::PluginKind::python) {
            python[name] = text;
        } else if (language != nullptr && languages::may_start_program(*language, text)) {
            found.push_back(name);
        }
    }
    if (!python.empty()) {
        // These are the teacher's own files, so a sandbox that is incomplete will do.
        const sandbox::Protection protection = sandbox::protection_for(
            config.settings.sandbox == sandbox::SandboxMode::off ? sandbox::SandboxMode::off
                                                                 : sandbox::SandboxMode::automatic);
        std::ranges::copy(languages::python_drivers(
                              paths, protection, python,
                              config.submission_rules.packages.value_or(std::set<std::string>())),
                          std::back_inserter(found));
    }
    std::ranges::sort(found);
    return found;
}

} // namespace

fs::path find_driver(const config::ConfigValue& provide, const config::Config& config,
                     bool is_for_plugins, const InstallPaths& paths) {
    std::vector<fs::path> found = possible_drivers(config, paths);
    if (is_for_plugins) {
        std::erase_if(found, [&](const fs::path& file) {
            return may_be_tool_for_plugins(config.submission_rules.provided.at(file));
        });
    }
    if (found.size() > 1) {
        const std::vector<std::string> names(found.begin(), found.end());
        provide.fail(printable(
            fmt::format(R"({} could each start the program; name the one that runs, as in )"
                        R"(main = "{}", or write main = false if the student's own program runs)",
                        fmt::join(names, " and "), names.front())));
    }
    return found.empty() ? fs::path() : found.front();
}

} // namespace bullpen::entries
