// Reads the command line, and turns exceptions into messages and exit statuses.
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/version.hpp"

#include <csignal>

namespace bullpen::cli {
namespace {

std::string explain(const CLI::App& app, const CLI::ParseError& error) {
    const std::vector<std::string> extra = app.remaining(true);
    if (extra.empty()) {
        return printable(error.what()) + "; see --help";
    }
    std::vector<std::string> known;
    for (const CLI::App* command : app.get_subcommands({})) {
        known.push_back(command->get_name());
        for (const CLI::Option* option : command->get_options()) {
            if (command->parsed()) {
                known.push_back(option->get_name());
            }
        }
    }
    const std::string advice = suggestion(extra.front(), known);
    return "unexpected argument " + shell_word(extra.front()) +
           (advice.empty() ? "; see --help" : advice);
}

int dispatch(int argc, char** argv, const std::function<void(CLI::App&)>& add_commands) {
    CLI::App app("Bullpen ranks strategies for Bulls and Cows.", "bullpen");
    app.set_version_flag("--version", "bullpen " + std::string(version()));
    app.require_subcommand(0, 1);
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 206
    app.get_formatter()->enable_footer_formatting(false); // it would wrap and unindent the examples
#endif
    app.footer("Each subcommand has its own --help, with examples. To start: bullpen run");
    add_commands(app);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::RuntimeError& finished) {
        return finished.get_exit_code();
    } catch (const CLI::ParseError& error) {
        throw UsageError(explain(app, error));
    }
    std::cerr << app.help();
    return 2;
}

int report_failure(std::string_view message, int status) {
    std::cerr << printable_lines(message) << '\n';
    return status;
}

} // namespace

int run_command_line(int argc, char** argv, const std::function<void(CLI::App&)>& add_commands) {
    try {
        // If the parent process made us ignore SIGCHLD, we couldn't learn how a worker ended.
        std::signal(SIGCHLD, SIG_DFL);
        // Writing past `ulimit -f` should give an error message, as a full disk does.
        std::signal(SIGXFSZ, SIG_IGN);
        remember_command(argc, argv);
        on_interrupt_say("Interrupted.");
        return dispatch(argc, argv, add_commands);
    } catch (const UsageError& error) {
        return report_failure(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return report_failure("Bullpen ran out of memory; give it more, or lower --jobs", 1);
    } catch (const std::exception& error) {
        return report_failure(error.what(), 1);
    }
}

} // namespace bullpen::cli
