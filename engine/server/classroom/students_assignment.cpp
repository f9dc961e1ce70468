#include "server/classroom/students_assignment.hpp"

#include "author/new/starter.hpp"
#include "config/syntax.hpp"
#include "course/rubric/handout.hpp"
#include "entries/load_config.hpp"
#include "game/explain_rules.hpp"
#include "languages/cache.hpp"
#include "languages/program/tools.hpp"
#include "languages/python.hpp"
#include "server/classroom/markdown.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bullpen::server {
namespace {

constexpr std::size_t max_handout_bytes = std::size_t{1} << 20;

constexpr std::string_view usual_handout = R"(# Find the secret in as few guesses as you can

The secret is {}. {}

1. [Play a game by hand](#/play) to learn the rules.
2. Open [your code](#/code), choose a language, and press **Run**. The starter already plays.
3. Change it so that it needs fewer guesses, and watch the [leaderboard](#/leaderboard).
)";

/// Finds a file beside the config, in any letter case. `name` is in lower case.
std::optional<std::string> text_beside(const config::Config& config, const std::string& name) {
    for (const fs::path& file : fs::directory_iterator(fs::absolute(config.file).parent_path())) {
        if (lower_case(file.filename()) == name && fs::is_regular_file(file)) {
            const std::string text = config::read_input_file(file, max_handout_bytes);
            if (text.find('\0') != std::string::npos) {
                config::fail_at(file, 1, "this is UTF-16, or is not text; save it as UTF-8");
            }
            return std::string(without_byte_order_mark(text));
        }
    }
    return std::nullopt;
}

std::string starter_for(const languages::Language& language, const config::Config& config,
                        const InstallPaths& paths) {
    if (const auto own = text_beside(config, "starter" + language.extensions.front())) {
        return *own;
    }
    return author::own_interface(language, config.submission_rules)
               ? ""
               : author::starter_text(language, config, paths).value_or("");
}

void add_languages(StudentsAssignment& students, const config::Config& config,
                   const InstallPaths& paths) {
    const languages::LanguageChoice& choice = config.programs.choice;
    for (const languages::Language& language : *choice.table) {
        if (!config.submission_rules.allows(language) || language.extensions.empty() ||
            language.plugin == languages::PluginKind::library || !choice.admits(language)) {
            continue;
        }
        try {
            const languages::LanguageTools installed(language);
        } catch (const std::runtime_error& missing) {
            students.missing_languages.insert(language.name);
            students.warnings.push_back(fmt::format("{}. Until then, students can't submit {}",
                                                    missing.what(), language.title));
            continue;
        }
        if (language.plugin == languages::PluginKind::python) {
            languages::require_listed_packages(
                paths, sandbox::protection_for(sandbox::SandboxMode::required),
                {.choice = choice, .packages = config.submission_rules.packages});
        }
        students.languages.push_back({language, starter_for(language, config, paths)});
    }
}

} // namespace

std::vector<fs::path> handout_and_starters(const fs::path& config_file) {
    std::set<fs::path> files;
    std::error_code is_gone;
    for (const fs::path& file :
         fs::directory_iterator(fs::absolute(config_file).parent_path(), is_gone)) {
        if (const std::string name = lower_case(file.filename());
            name == "handout.md" || name.starts_with("starter.")) {
            files.insert(file);
        }
    }
    return {files.begin(), files.end()};
}

StudentsAssignment prepare_for_students(const course::Assignment& assignment,
                                        const fs::path& folder, const InstallPaths& paths) {
    const config::Config& teachers = assignment.config;
    StudentsAssignment students{.config_text = course::students_copy(assignment),
                                .handout = text_beside(teachers, "handout.md").value_or("")};
    make_folder(folder);
    languages::write_files(folder, teachers.submission_rules.provided);
    write_atomically(folder / students_config_name, students.config_text);
    config::Config copy = entries::load_config(folder / students_config_name, paths);
    copy.programs.choice.table = teachers.programs.choice.table; // for its virtual environment
    copy.settings.sandbox = sandbox::SandboxMode::required;
    students.assignment = course::read_assignment_or_contest(std::move(copy));
    const GameRules& rules = students.assignment.config.settings.rules;
    students.handout_html =
        markdown_to_html(students.handout.empty() ? fmt::format(usual_handout, rules.description(),
                                                                explain_answers(rules))
                                                  : students.handout);
    students.hash = hex(hash_fields(
        {version(), students.config_text, hash_files(teachers.submission_rules.provided)}));

    add_languages(students, teachers, paths);
    for (const course::Criterion& criterion : assignment.rubric) {
        const bool has_own_name = std::ranges::count(course::metric_names, criterion.name) == 0;
        if (criterion.hidden && has_own_name &&
            students.handout.find(criterion.name) != std::string::npos) {
            students.warnings.push_back(
                fmt::format("students see handout.md, which names the hidden criterion \"{}\"",
                            criterion.name));
        }
    }
    return students;
}

} // namespace bullpen::server
