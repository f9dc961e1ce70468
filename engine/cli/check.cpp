#include "author/check/check.hpp"
#include "author/check/feedback.hpp"
#include "cli/flags.hpp"
#include "cli/terminal.hpp"
#include "course/feedback/check_feedback.hpp"
#include "course/grading/grading.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::cli {
namespace {

void declare_check(CLI::App& command, config::Selection& selection) {
    add_strategy(command, selection)->required();
}

int check(const config::Selection& selection) {
    const InstallPaths paths = own_install_paths();
    const config::Config config = config::select_named(selection, paths);
    const auto assignment =
        course::has_rubric(config) ? std::optional(course::read_assignment(config)) : std::nullopt;
    const sandbox::Protection protection = sandbox::protection_for(config.settings.sandbox);
    ProgressBar bar;
    if (const auto warning = sandbox::sandbox_warning(config.settings.sandbox)) {
        bar.tell("warning: " + *warning);
    }
    languages::Builder builder(paths, protection,
                               [&](const std::string& what) { bar.tell(printable(what)); });
    const author::CheckResult result = author::check_strategy(
        config, builder, [&](double share) { bar.show(share); },
        [&](const std::string& warning) { bar.tell("warning: " + printable(warning)); });
    bar.clear();
    for (const std::string& option : result.unread_options) {
        bar.tell(printable(fmt::format("warning: {} never read its option \"{}\"; is it misspelt?",
                                       config.entries.front().name, option)));
    }
    print(author::feedback(result));
    if (!assignment) {
        const std::string conclusion = author::conclusion(result, {});
        print(conclusion.empty() ? "" : '\n' + conclusion);
        return result.at_fault() ? 1 : 0;
    }
    const course::Grade grade = course::grade_alone(*assignment, config.entries.front(), paths);
    const course::RubricCheck rubric = course::check_against_rubric(*assignment, grade, result);
    print(rubric.text);
    return rubric.failed || result.at_fault() ? 1 : 0;
}

} // namespace

void add_check_command(CLI::App& app) {
    add_command(app, "check", "Plays one strategy, and says how to improve it",
                "  bullpen check mine.cpp", declare_check, check);
}

} // namespace bullpen::cli
