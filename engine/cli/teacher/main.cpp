// The program bullpen-teacher, which bullpen executes for the teacher's commands.
#include "cli/commands.hpp"

int main(int argc, char** argv) {
    using namespace bullpen::cli;
    return run_command_line(argc, argv, [](CLI::App& app) {
        add_grade_command(app);
        add_serve_command(app);
        add_handout_command(app);
        add_autograder_command(app);
    });
}
