// The program bullpen.
#include "cli/commands.hpp"
#include "support/install_paths.hpp"

#include <unistd.h>

#include <system_error>

namespace bullpen::cli {
namespace {

/// As soon as the command's name is read, bullpen-teacher takes over, with the same arguments.
void add_teacher_command(CLI::App& app, const char* name, const char* summary, char** argv) {
    app.add_subcommand(name, summary)->preparse_callback([argv](std::size_t /*words_left*/) {
        const fs::path program = own_install_paths().teacher_program();
        execv(program.c_str(), argv);
        const int error = errno;
        throw std::system_error(error, std::generic_category(), "cannot run " + program.string());
    });
}

void add_all_commands(CLI::App& app, char** argv) {
    add_run_command(app);
    add_list_command(app);
    add_play_command(app);
    add_new_command(app);
    add_teacher_command(app, "check", check_summary, argv);
    add_review_command(app);
    add_compare_command(app);
    add_teacher_command(app, "report", report_summary, argv);
    add_teacher_command(app, "grade", grade_summary, argv);
    add_teacher_command(app, "serve", serve_summary, argv);
    add_teacher_command(app, "handout", handout_summary, argv);
    add_teacher_command(app, "autograder", autograder_summary, argv);
    add_solve_command(app);
    add_tree_command(app);
}

} // namespace
} // namespace bullpen::cli

int main(int argc, char** argv) {
    using namespace bullpen::cli;
    return run_command_line(argc, argv, [argv](CLI::App& app) { add_all_commands(app, argv); });
}
