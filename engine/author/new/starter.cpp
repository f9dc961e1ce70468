#include "author/new/starter.hpp"

#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <fmt/ranges.h>
#include <sstream>
#include <system_error>

namespace bullpen::author {
namespace {

struct NewFile {
    fs::path path;
    const languages::Language& language;
};

/// The names of the bundled languages that the rules allow, apart from those without a source file.
std::vector<std::string> allowed_languages(const config::SubmissionRules& rules) {
    std::vector<std::string> names;
    for (const languages::Language& language : languages::bundled_languages()) {
        if (rules.allows(language) && language.plugin != languages::PluginKind::library &&
            !language.extensions.empty()) {
            names.push_back(language.name);
        }
    }
    if (names.empty()) {
        throw UsageError("there is no starter in any language that this assignment takes");
    }
    return names;
}

NewFile file_for(const fs::path& name, const std::string& language_name,
                 const std::string& default_name) {
    const languages::Languages& table = languages::bundled_languages();
    const auto* by_flag =
        find_language(language_name.empty() ? default_name : language_name, table);
    const auto* by_name = language_with_extension(lower_case(name.extension()), table);
    if (by_flag == nullptr || by_flag->plugin == languages::PluginKind::library ||
        by_flag->extensions.empty()) {
        throw UsageError(fmt::format("--lang {}: there is no such language; see --help",
                                     shell_word(language_name)));
    }
    if (!name.has_filename() || languages::is_tool_file(name.filename()) ||
        (by_name != nullptr && by_name->plugin == languages::PluginKind::library)) {
        throw UsageError(fmt::format("\"{}\" can't name a source file; try: bullpen new mine",
                                     printable(name.string())));
    }
    if (by_name == nullptr) {
        return {fs::path(name).concat(by_flag->extensions.front()), *by_flag};
    }
    if (!language_name.empty() && by_name != by_flag) {
        throw UsageError(fmt::format("the extension of \"{}\" and --lang disagree; drop one",
                                     printable(name.string())));
    }
    return {name, *by_name};
}

/// Returns false if anything has that name, even a broken link.
bool write_new_file(const fs::path& path, std::string_view text) {
    const std::string failure = "can't write " + printable(path.string());
    std::FILE* file = std::fopen(path.c_str(), "wx");
    if (file == nullptr) {
        if (errno == EEXIST) {
            return false;
        }
        throw std::system_error(errno, std::generic_category(), failure);
    }
    const bool whole = std::fwrite(text.data(), 1, text.size(), file) == text.size();
    if (std::fclose(file) != 0 || !whole) {
        const int cause = errno;
        fs::remove(path);
        throw std::system_error(cause, std::generic_category(), failure);
    }
    return true;
}

struct EditorSettings {
    std::string name;
    std::string text;
};

/// Tells pyright and Pylance, or clangd, where the SDK is.
EditorSettings editor_settings(languages::PluginKind language, const InstallPaths& paths) {
    if (language == languages::PluginKind::python) {
        const nlohmann::json settings{
            {"extraPaths", nlohmann::json::array({paths.python_sdk().string()})}};
        return {"pyrightconfig.json",
                settings.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n"};
    }
    return {"compile_flags.txt",
            fmt::format("-std={}\n-Wall\n-I{}\n",
                        language == languages::PluginKind::c ? "gnu17" : "gnu++20",
                        paths.include().string())};
}

} // namespace

std::optional<fs::path> own_interface(const languages::Language& language,
                                      const config::SubmissionRules& rules) {
    for (const auto& [provided, content] : rules.provided) {
        if (!language.plugin &&
            std::ranges::count(language.extensions, lower_case(provided.extension())) > 0) {
            return provided;
        }
    }
    return std::nullopt;
}

std::optional<std::string> starter_text(const languages::Language& language,
                                        const config::Config& config, const InstallPaths& paths) {
    const players::Withheld withheld = config.submission_rules.withheld;
    const bool must_sample = language.plugin && !config.settings.rules.can_be_listed();
    const std::string stem = withheld >= players::Withheld::candidates ? "bulls-only"
                             : must_sample                             ? "sample"
                                                                       : "sieve";
    const fs::path starter = paths.starters() / (stem + language.extensions.front());
    if (!fs::exists(starter)) {
        return std::nullopt;
    }
    std::string text;
    std::istringstream lines(read_file(starter, languages::max_source_bytes));
    const auto is_withheld = [&](const std::string& line) {
        return (withheld >= players::Withheld::search && line.find(".parts(code)") != line.npos) ||
               (withheld == players::Withheld::score &&
                line.find("score(guess, code)") != line.npos);
    };
    for (std::string line; std::getline(lines, line);) {
        text += is_withheld(line) ? "" : line + '\n'; // It is a comment that lists the functions.
    }
    return text;
}

Starter write_starter(const fs::path& name, const std::string& language_name,
                      const config::Config& config, const InstallPaths& paths) {
    const config::SubmissionRules& rules = config.submission_rules;
    const std::vector<std::string> allowed = allowed_languages(rules);
    const auto [file, language] = file_for(name, language_name, allowed.front());
    if (!rules.allows(language)) {
        throw UsageError(fmt::format("this assignment doesn't take {}; for --lang, choose from: {}",
                                     language.title, fmt::join(allowed, ", ")));
    }
    if (const std::optional<fs::path> provided = own_interface(language, rules)) {
        throw UsageError(
            printable(fmt::format("this assignment has its own interface, in {}; start from "
                                  "the files that your teacher gave you",
                                  provided->string())));
    }
    const std::optional<std::string> text = starter_text(language, config, paths);
    if (!text && rules.withheld >= players::Withheld::candidates) {
        throw UsageError(
            fmt::format("the starter for {} holds the functions that this assignment asks you to "
                        "write; start from the files that your teacher gave you",
                        language.title));
    }
    if (!text) {
        throw std::runtime_error(fmt::format("there is no starter for {} in {}", language.title,
                                             printable(paths.starters().string())));
    }
    if (file.has_parent_path()) {
        make_folder(file.parent_path());
    }
    if (!write_new_file(file, *text)) {
        throw std::runtime_error(printable(file.string()) + " already exists; choose another name");
    }
    if (!language.plugin) {
        return {file, std::nullopt};
    }
    const EditorSettings settings = editor_settings(*language.plugin, paths);
    const fs::path beside = file.parent_path() / settings.name;
    return {file, write_new_file(beside, settings.text) ? std::optional(beside) : std::nullopt};
}

std::string describe(const Starter& starter, const fs::path& config) {
    const std::string file = starter.strategy.string();
    std::string text = "Wrote " + printable(file);
    if (starter.editor_settings) {
        text += ", and " + printable(starter.editor_settings->string()) + " for your editor";
    }
    return text + ". Next:\n\n    bullpen check " +
           shell_word(file.starts_with('-') ? "./" + file : file) +
           (config.empty() ? "" : " --config " + shell_word(config.string())) + "\n";
}

} // namespace bullpen::author
