#include "cli/flags.hpp"
#include "cli/output.hpp"
#include "course/gradescope/gradescope.hpp"
#include "course/rubric/seed.hpp"
#include "entries/load_config.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <iostream>

namespace bullpen::cli {
namespace {

struct AutograderArguments {
    fs::path config;
    fs::path out;
    fs::path submission; ///< if given, it is graded, and `out` is its results.json
};

void declare_autograder(CLI::App& command, AutograderArguments& arguments) {
    add_assignment(command, arguments.config);
    add_path(command, "--out", arguments.out, "The file to write");
    add_path(command, "--grade", arguments.submission,
             "Instead, grades this folder into a results.json, as the autograder does");
}

void make_zip(course::Assignment assignment, const fs::path& out, const InstallPaths& paths) {
    if (course::needs_random_seed(assignment)) {
        const std::optional<std::string> earlier = course::seed_of_autograder(out, assignment);
        course::set_seed(assignment, earlier.value_or(course::random_seed()));
        std::cerr << (earlier ? "The zip keeps the seed that it had.\n"
                              : "The zip has a new random seed for the sample of secrets.\n");
    }
    if (const auto warning = assignment.seed_warning()) {
        std::cerr << "warning: " << *warning << '\n';
    }
    const course::GradescopeAssignment fitted = course::fit_to_gradescope(assignment);
    for (const std::string& change : fitted.changes) {
        std::cerr << "warning: " << change << '\n';
    }
    std::vector<course::ZipEntry> entries = course::gradescope_bundle(paths, assignment.config);
    entries.push_back({.name = "assignment.toml", .content = fitted.text});
    entries.insert(entries.end(), fitted.secrets_files.begin(), fitted.secrets_files.end());
    course::write_zip(out, entries);
    std::cerr << "Upload " << printable(out.string()) << " to Gradescope.\n";
}

int autograder(const AutograderArguments& arguments) {
    const InstallPaths paths = own_install_paths();
    course::Assignment assignment =
        course::read_assignment(entries::load_config(arguments.config, paths));
    course::refuse_rank_criteria(assignment);
    const bool grades = !arguments.submission.empty();
    const fs::path default_out = grades ? "results.json" : "autograder.zip";
    const fs::path out = arguments.out.empty() ? default_out : arguments.out;
    prepare_output(out, {arguments.config});
    if (!grades) {
        make_zip(assignment, out, paths);
    } else if (fs::is_directory(arguments.submission)) {
        // Only the teacher sees what an autograder prints.
        if (const auto warning = sandbox::sandbox_warning(assignment.config.settings.sandbox)) {
            std::cerr << "warning: " << *warning << '\n';
        }
        if (course::needs_random_seed(assignment)) {
            course::set_seed(assignment, course::random_seed());
            std::cerr << "The assignment has no seed, so this run draws a sample of its own.\n";
        }
        write_output(course::gradescope_results(assignment, arguments.submission, paths), out);
    } else {
        throw UsageError("--grade " + shell_word(arguments.submission.string()) +
                         ": expected a folder that holds one strategy");
    }
    return 0;
}

} // namespace

void add_autograder_command(CLI::App& app) {
    add_command(app, "autograder", autograder_summary,
                "  bullpen autograder assignment.toml --out autograder.zip", declare_autograder,
                autograder);
}

} // namespace bullpen::cli
