#include "author/check/explain_check.hpp"
#include "cli/flags.hpp"
#include "cli/terminal.hpp"
#include "course/feedback/check_feedback.hpp"
#include "entries/selection.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

namespace bullpen::cli {
namespace {

void declare_check(CLI::App& command, config::Selection& selection) {
    add_strategy(command, selection)->required();
}

int check(const config::Selection& selection) {
    const InstallPaths paths = own_install_paths();
    const config::Config config = entries::select_named(selection, paths);
    const auto assignment =
        course::has_rubric(config) ? std::optional(course::read_assignment(config)) : std::nullopt;
    const sandbox::Protection protection = sandbox::protection_for(config.settings.sandbox);
    ProgressBar bar;
    if (const auto warning = sandbox::sandbox_warning(config.settings.sandbox)) {
        bar.tell("warning: " + *warning);
    }
    languages::Builder builder(paths, protection,
                               [&](const std::string& what) { bar.tell(printable(what)); });
    const author::Progress progress = [&](double share) { bar.show(share); };
    const author::Warn warn = [&](const std::string& warning) {
        bar.tell("warning: " + printable(warning));
    };
    const config::Entry& entry = config.entries.front();
    course::AssignmentCheck checked;
    if (assignment) {
        const TemporaryFolder scratch;
        checked =
            course::check_against(*assignment, entry, builder, scratch.path(), progress, warn);
    } else {
        checked.check = author::check_strategy(config, builder, progress, warn);
        checked.feedback = author::explain_check(checked.check);
        checked.feedback.add(author::conclusion(checked.check, {}));
        checked.failed = checked.check.at_fault();
    }
    bar.clear();
    for (const std::string& option : checked.check.unread_options) {
        warn(fmt::format("{} never read its option \"{}\"; is it misspelt?", entry.name, option));
    }
    print(course::feedback_text(checked.feedback, course::Reader::command_line));
    return checked.failed ? 1 : 0;
}

} // namespace

void add_check_command(CLI::App& app) {
    add_command(app, "check", check_summary, "  bullpen check mine.cpp", declare_check, check);
}

} // namespace bullpen::cli
