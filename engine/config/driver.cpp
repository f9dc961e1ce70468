#include "config/driver.hpp"

#include "languages/program/main_file.hpp"
#include "languages/python.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <climits>

namespace bullpen::config {
namespace {

/// Null for a file that is no source, such as a header, a library or data.
const languages::Language* source_language_of(const fs::path& file, const Config& config) {
    const languages::Language* language =
        language_with_extension(lower_case(file.extension()), *config.programs.choice.table);
    return language != nullptr && language->plugin != languages::PluginKind::library ? language
                                                                                     : nullptr;
}

fs::path named_driver(const ConfigValue& main, const Config& config) {
    if (main.kind() == ConfigValue::Kind::boolean) {
        if (main.boolean()) {
            main.refuse("the name of a file in \"provide\", or false");
        }
        return {};
    }
    const languages::FileMap& provided = config.submission_rules.provided;
    fs::path name = fs::path(main.text(PATH_MAX)).filename();
    if (!provided.contains(name)) {
        std::vector<std::string> names;
        for (const auto& [known, content] : provided) {
            names.push_back(known);
        }
        const std::string advice = suggestion(name.string(), names);
        main.fail(fmt::format(R"("main" names "{}", which is not in "provide"{})",
                              printable(name.string()),
                              advice.empty() ? "; add it there" : advice));
    }
    if (source_language_of(name, config) == nullptr) {
        main.refuse("a source file that can start a program");
    }
    return name;
}

/// An assignment for plugins may provide a program with which students test their work. Such a
/// program uses the SDK, or doesn't read answers.
bool may_be_tool_for_plugins(const std::string& text) {
    constexpr std::array ways_to_read{"input", "stdin", "cin", "scanf", "getchar"};
    return languages::has_word(text, "bullpen") ||
           std::ranges::none_of(ways_to_read,
                                [&](const char* word) { return languages::has_word(text, word); });
}

std::vector<fs::path> possible_drivers(const Config& config, const InstallPaths& paths) {
    std::vector<fs::path> found;
    languages::FileMap python;
    for (const auto& [name, text] : config.submission_rules.provided) {
        const languages::Language* language = source_language_of(name, config);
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
        std::ranges::copy(languages::python_drivers(paths, protection, python),
                          std::back_inserter(found));
    }
    std::ranges::sort(found);
    return found;
}

} // namespace

fs::path read_driver(const ConfigValue& table, const Config& config, const InstallPaths& paths) {
    if (const auto main = table.find("main")) {
        return named_driver(*main, config);
    }
    std::vector<fs::path> found = possible_drivers(config, paths);
    if (!config.programs.choice.admits_programs) {
        std::erase_if(found, [&](const fs::path& file) {
            return may_be_tool_for_plugins(config.submission_rules.provided.at(file));
        });
    }
    if (found.size() > 1) {
        const std::vector<std::string> names(found.begin(), found.end());
        table.find("provide")->fail(printable(
            fmt::format(R"({} could each start the program; name the one that runs, as in )"
                        R"(main = "{}", or write main = false if the student's own program runs)",
                        fmt::join(names, " and "), names.front())));
    }
    return found.empty() ? fs::path() : found.front();
}

} // namespace bullpen::config
