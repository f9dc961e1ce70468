// The program bullpen-teacher, which bullpen executes for the commands that may read an assignment
// or its grades.
#include "cli/commands.hpp"

int main(int argc, char** argv) {
    using namespace bullpen::cli;
    return run_command_line(argc, argv, [](CLI::App& app) {
        add_check_command(app);
        add_report_command(app);
        add_grade_command(app);
        add_serve_command(app);
        add_handout_command(app);
        add_autograder_command(app);
    });
}
