#include "config/submission_rules.hpp"

#include "config/find_file.hpp"
#include "config/syntax.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace bullpen::config {
namespace {

languages::FileMap read_provided(const ConfigValue& list) {
    constexpr std::size_t max_provided_files = 100;
    languages::FileMap files;
    std::size_t bytes = 0;
    for (const ConfigValue& item : list.items(max_provided_files)) {
        const fs::path file = look_up(item, find_file);
        bytes += fs::file_size(file);
        if (bytes > languages::max_source_bytes) {
            item.fail(fmt::format("the provided files are over the limit of {} MiB",
                                  languages::max_source_bytes >> 20));
        }
        if (!files.emplace(file.filename(), read_file(file, languages::max_source_bytes)).second) {
            item.fail("two provided files have this name; rename one");
        }
    }
    return files;
}

std::set<std::string> read_packages(const ConfigValue& list) {
    constexpr std::size_t max_packages = 100;
    constexpr std::size_t max_package_name_bytes = 200;
    std::set<std::string> names;
    for (const ConfigValue& item : list.items(max_packages)) {
        const std::string name = item.text(max_package_name_bytes);
        if (name.empty() || lower_case(name).find_first_not_of(
                                "abcdefghijklmnopqrstuvwxyz0123456789_-") != name.npos) {
            item.refuse(R"(the names of whole packages, such as "scipy", without versions)");
        }
        names.insert(name);
    }
    return names;
}

fs::path named_driver(const ConfigValue& main, const languages::FileMap& provided,
                      const languages::Languages& known) {
    if (main.kind() == ConfigValue::Kind::boolean) {
        if (main.boolean()) {
            main.refuse("the name of a file in \"provide\", or false");
        }
        return {};
    }
    fs::path name = fs::path(main.text(max_path_bytes)).filename();
    if (!provided.contains(name)) {
        std::vector<std::string> names;
        for (const auto& [file, content] : provided) {
            names.push_back(file);
        }
        const std::string advice = suggestion(name.string(), names);
        main.fail(fmt::format(R"("main" names "{}", which is not in "provide"{})",
                              printable(name.string()),
                              advice.empty() ? "; add it there" : advice));
    }
    if (source_language_of(name, known) == nullptr) {
        main.refuse("a source file that can start a program");
    }
    return name;
}

/// The teacher's files may be in an allowed language although the student's own are not.
std::optional<std::string> forbidden_language_of(const SubmissionRules& rules,
                                                 const languages::Source& source) {
    std::optional<std::string> title;
    for (const auto& [name, content] : source.files) {
        const languages::Language* language =
            language_with_extension(lower_case(name.extension()), *source.choice.table);
        if (rules.provided.contains(name.filename())) {
            continue;
        }
        if (languages::is_header(name) || (language != nullptr && rules.allows(*language))) {
            return std::nullopt;
        }
        title = language != nullptr ? language->title : title;
    }
    return title;
}

} // namespace

SubmissionRules read_submission_rules(const ConfigValue& table, const languages::Languages& known) {
    table.check_keys("[assignment]");
    SubmissionRules rules;
    if (const auto withhold = table.find("withhold")) {
        rules.withheld = players::Withheld(
            withhold->choice({players::withheld_names.begin(), players::withheld_names.end()}));
    }
    if (const auto languages = table.find("languages")) {
        std::vector<std::string> names;
        for (const languages::Language& language : known) {
            names.push_back(language.name);
        }
        for (const ConfigValue& item : languages->items(names.size())) {
            const languages::Language& language = known.at(item.choice(names));
            if (rules.withheld == players::Withheld::score &&
                language.plugin == languages::PluginKind::library) {
                item.fail(R"(withhold = "score" hides the function only from sources, so it can't )"
                          R"(be combined with built libraries; remove "library")");
            }
            rules.languages.insert(language.name);
        }
        if (rules.languages.empty()) {
            languages->fail(R"("languages" is empty; name one, or remove the line to take any)");
        }
    }
    const auto packages = table.find("packages");
    rules.packages = packages ? read_packages(*packages) : std::set<std::string>();
    if (const auto provide = table.find("provide")) {
        rules.provided = read_provided(*provide);
    }
    if (const auto main = table.find("main")) {
        rules.driver = named_driver(*main, rules.provided, known);
    }
    return rules;
}

void apply_submission_rules(const SubmissionRules& rules, languages::Source& source) {
    source.packages = rules.packages;
    source.withholds_score = rules.withheld == players::Withheld::score;
    if (source.withholds_score && source.languages.contains(languages::PluginKind::library)) {
        source.flaw = "it is a built library, and this assignment takes only source files";
        source.cause = languages::BrokenCause::language_not_taken;
        return;
    }
    const std::optional<std::string> forbidden =
        rules.provided.empty() ? std::nullopt : forbidden_language_of(rules, source);
    if (!forbidden && !source.driver.empty()) {
        return; // The driver may be in any language.
    }
    const std::string title =
        forbidden.value_or(source.languages.empty() ? source.program_language->title
                                                    : language_for(source.language).title);
    std::erase_if(source.languages,
                  [&](languages::PluginKind kind) { return !rules.allows(language_for(kind)); });
    if (source.program_language && !rules.allows(*source.program_language)) {
        source.program_language.reset();
    }
    if (!source.languages.empty()) {
        source.language = *source.languages.begin();
    }
    if (!forbidden && (!source.languages.empty() || source.program_language)) {
        return;
    }
    std::vector<std::string> allowed;
    for (const languages::Language& language : *source.choice.table) {
        if (rules.languages.contains(language.name)) {
            allowed.push_back(language.title);
        }
    }
    source.flaw = fmt::format("it is {}, and this assignment takes only {}", title,
                              fmt::join(allowed, " or "));
    source.cause = languages::BrokenCause::language_not_taken;
}

} // namespace bullpen::config
