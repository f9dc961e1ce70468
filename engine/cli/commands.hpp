// The subcommands. Each has its own file, which declares its flags and does its work.
#pragma once

#include <CLI/CLI.hpp>

#include <functional>

namespace bullpen::cli {

void add_run_command(CLI::App& app);
void add_list_command(CLI::App& app);
void add_play_command(CLI::App& app);
void add_new_command(CLI::App& app);
void add_check_command(CLI::App& app);
void add_review_command(CLI::App& app);
void add_compare_command(CLI::App& app);
void add_report_command(CLI::App& app);
void add_solve_command(CLI::App& app);
void add_tree_command(CLI::App& app);

// The teacher's commands need libraries that are slow to load. So only the program bullpen-teacher
// has them, and bullpen executes it (main.cpp).
void add_grade_command(CLI::App& app);
void add_serve_command(CLI::App& app);
void add_handout_command(CLI::App& app);
void add_autograder_command(CLI::App& app);

// These are for the help of both programs.
constexpr const char* check_summary = "Plays one strategy, and says how to improve it";
constexpr const char* report_summary =
    "Writes report.html again, or the payoff matrix, from stored results";
constexpr const char* grade_summary = "Grades a class's submissions by a rubric";
constexpr const char* serve_summary = "Runs an assignment or a contest in the students' browsers";
constexpr const char* handout_summary = "Writes the students' copy of an assignment";
constexpr const char* autograder_summary = "Makes an assignment's autograder for Gradescope";

/// Calls `add_commands`, runs the command that the arguments name, and returns the exit status.
int run_command_line(int argc, char** argv, const std::function<void(CLI::App&)>& add_commands);

/// `declare` binds the subcommand's flags to its arguments. `action` returns the exit status.
template <class Arguments, class Action>
void add_command(CLI::App& app, const char* name, const char* summary, const char* examples,
                 void (*declare)(CLI::App&, Arguments&), Action action) {
    const auto arguments = std::make_shared<Arguments>();
    CLI::App* command = app.add_subcommand(name, summary);
    declare(*command, *arguments);
    command->footer(std::string("Examples:\n") + examples);
    // CLI11 passes an exit status to main with this exception, even a status of 0.
    command->callback([action, arguments] { throw CLI::RuntimeError(action(*arguments)); });
}

} // namespace bullpen::cli
