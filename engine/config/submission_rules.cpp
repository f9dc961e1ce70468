#include "config/submission_rules.hpp"

#include "config/entry.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <climits>

namespace bullpen::config {
namespace {

languages::FileMap read_provided(const ConfigValue& list) {
    constexpr std::size_t max_provided_files = 100;
    languages::FileMap files;
    std::size_t bytes = 0;
    for (const ConfigValue& item : list.items(max_provided_files)) {
        const std::string written = item.text(PATH_MAX);
        fs::path file;
        try {
            file = find_file(written, list.file().parent_path());
        } catch (const UsageError& error) {
            item.fail(error.what());
        }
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

SubmissionRules read_submission_rules(const ConfigValue& table, languages::LanguageChoice& choice) {
    table.check_keys("[assignment]");
    SubmissionRules rules;
    if (const auto withhold = table.find("withhold")) {
        rules.withheld = players::Withheld(
            withhold->choice({players::withheld_names.begin(), players::withheld_names.end()}));
    }
    if (const auto languages = table.find("languages")) {
        std::vector<std::string> names;
        for (const languages::Language& language : *choice.table) {
            names.push_back(language.name);
        }
        for (const ConfigValue& item : languages->items(names.size())) {
            const languages::Language& language = choice.table->at(item.choice(names));
            if (rules.withheld == players::Withheld::score &&
                language.plugin == languages::PluginKind::library) {
                item.fail(R"(withhold = "score" hides the function only from sources, so it can't )"
                          R"(be combined with built libraries; remove "library")");
            }
            rules.languages.insert(language.name);
            choice.admits_programs |= !language.plugin;
        }
        if (rules.languages.empty()) {
            languages->fail(R"("languages" is empty; name one, or remove the line to take any)");
        }
    }
    if (const auto provide = table.find("provide")) {
        rules.provided = read_provided(*provide);
        choice.admits_programs |= std::ranges::any_of(rules.provided, [](const auto& file) {
            return languages::is_in_program_language(file.first);
        });
    }
    return rules;
}

void apply_submission_rules(const SubmissionRules& rules, languages::Source& source) {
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
