#include "author/play/play.hpp"
#include "cli/flags.hpp"
#include "cli/terminal.hpp"

#include <unistd.h>

#include <iostream>

namespace bullpen::cli {
namespace {

void declare_play(CLI::App& command, author::PlayRequest& arguments) {
    add_strategy(command, arguments.selection);
    CLI::Option* secret =
        command.add_option("--secret", arguments.secret, "The code to find; asked for if left out");
    CLI::Option* codemaker =
        add_path(command, "--codemaker", arguments.codemaker,
                 "Draws the secret by the mix in a file from solve --equilibrium")
            ->excludes(secret);
    command.add_flag("--ask", arguments.ask, "You keep the secret, and type each answer")
        ->excludes(secret, codemaker);
    add_round(command, arguments.round);
    command.add_flag("--debug", arguments.debug,
                     "For a debugger: no optimising, sandbox or time limit");
}

int play(const author::PlayRequest& arguments) {
    author::Console console(std::cin, isatty(STDIN_FILENO) == 1, print, std::cerr,
                            prints_in_colour());
    author::play_game(arguments, own_install_paths(), console);
    return 0;
}

} // namespace

void add_play_command(CLI::App& app) {
    add_command(app, "play", "Plays one game: a strategy guesses, or you do",
                "  bullpen play entropy --secret 4356\n"
                "  bullpen play mine.cpp --ask\n"
                "  bullpen play entropy --ask --config configs/wordle.toml\n"
                "  bullpen play",
                declare_play, play);
}

} // namespace bullpen::cli
