#include "cli/session.hpp"
#include "course/gradebook/gradebook.hpp"
#include "course/rubric/seed.hpp"
#include "course/term/grade_run.hpp"
#include "entries/load_config.hpp"
#include "server/grades/served_class.hpp"
#include "support/errors.hpp"

namespace bullpen::cli {
namespace {

struct GradeArguments {
    fs::path config;
    course::GradeRequest request;
    std::optional<std::string> zip_encoding;
    RunFlags flags;
};

void declare_grade(CLI::App& command, GradeArguments& arguments) {
    add_assignment(command, arguments.config);
    add_path(command, "submissions", arguments.request.submissions,
             "A folder, a zip from Canvas or Moodle, or the folder of `bullpen serve`")
        ->required();
    add_run_flags(command, arguments.flags);
    CLI::Option* gradebook =
        add_path(command, "--gradebook", arguments.request.gradebook,
                 "A Canvas gradebook or Moodle worksheet to fill in a copy of");
    add_text(command, "--column", arguments.request.column, "Canvas's column for this assignment")
        ->needs(gradebook);
    add_path(command, "--adjustments", arguments.request.adjustments,
             "A CSV file of extensions, changed scores and comments");
    add_text(command, "--only", arguments.request.only,
             "Grades one student again, and keeps the others' grades")
        ->type_name("STUDENT")
        ->excludes("--shard");
    add_text(command, "--zip-encoding", arguments.zip_encoding,
             "The code page, such as CP866, of names in zips that aren't UTF-8")
        ->type_name("NAME");
}

/// The folder of the served class whose grades belong in `out`, or else an empty path.
fs::path class_graded_into(const fs::path& out, const course::GradingState& earlier) {
    if (!earlier.submissions.empty()) {
        return server::is_class_folder(earlier.submissions) ? earlier.submissions : "";
    }
    const fs::path grades = fs::weakly_canonical(fs::absolute(out) / ".") / "";
    const server::ClassFolder around{grades.parent_path().parent_path()};
    return server::AssignmentFolder{around.root}.grades() / "" == grades &&
                   server::is_class_folder(around.root)
               ? around.root
               : "";
}

int grade(const GradeArguments& arguments) {
    course::GradeRequest request = arguments.request;
    request.code_page = course::CodePage(arguments.zip_encoding);
    const InstallPaths paths = own_install_paths();
    config::Config config = entries::load_config(arguments.config, paths);
    config::require_sandbox_by_default(config);
    RunFlags flags = arguments.flags;
    fs::path out = output_folder(flags, config);
    fs::path new_files;
    if (request.only && !server::is_class_folder(request.submissions)) {
        if (const fs::path served = class_graded_into(out, course::read_grading_state(out));
            !served.empty()) {
            new_files = std::exchange(request.submissions, served);
        }
    }
    const bool is_served = server::is_class_folder(request.submissions);
    course::Assignment assignment = is_served
                                        ? course::read_assignment_or_contest(std::move(config))
                                        : course::read_assignment(std::move(config));
    std::optional<server::ServedWork> served;
    if (is_served && !served.emplace(request.submissions, assignment).name().empty()) {
        assignment.is_in_course = true;
        if (flags.out.empty()) { // The configs of a course often all have the same name.
            flags.out = out.replace_filename(file_name_for(served->name()));
        }
    }
    course::require_own_folder(assignment, course::read_grading_state(out), out);
    if (!request.gradebook.empty()) {
        if (assignment.is_contest()) {
            throw UsageError("--gradebook: a contest has no scores to fill in; leave the flag out, "
                             "or add a [[criterion]] to the config");
        }
        // A wrong gradebook should fail before the long part.
        course::fill_gradebook(request.gradebook, request.column, assignment, {});
    }

    TournamentSession session(flags, assignment.config, paths);
    if (served) {
        served->prepare(request, new_files, assignment, out);
    } else {
        course::use_folder_seed(assignment, out);
    }
    const std::string text =
        course::run_grading(assignment, request, session.run_options, session.log);
    if (served) {
        served->record_decision();
    }
    session.bar.clear();
    if (session.run_options.shard) {
        return session.finish_shard();
    }
    print(text);
    return 0;
}

} // namespace

void add_grade_command(CLI::App& app) {
    add_command(app, "grade", grade_summary,
                "  bullpen grade assignment.toml submissions.zip --gradebook canvas.csv",
                declare_grade, grade);
}

} // namespace bullpen::cli
