// Results go to stdout; messages and progress to stderr.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <string>

namespace bullpen::cli {

/// Throws if the text can't be written to stdout in full.
void print(std::string_view text);

/// Whether stdout is a terminal whose user accepts colours; see https://no-color.org.
bool prints_in_colour();

/// A bar on stderr's last line, if that is a terminal. Safe to use from several threads.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar() { erase(); }

    void show(double share);
    /// For a job of unknown length. Without a terminal, it prints the text every ten seconds.
    void show(const std::string& text);
    /// Erases the bar and prints the message on its own line.
    void tell(const std::string& message);
    void clear();

private:
    void erase();

    std::mutex mutex_;
    bool is_terminal_;
    bool drawn_ = false;
    std::chrono::steady_clock::time_point next_update_;
};

/// Remembers the command line, for the function below.
void remember_command(int argc, char** argv);
/// Like on_interrupt_say, with a message that gives the command to resume the run.
void on_interrupt_say_how_to_resume();

/// From now on Ctrl-C prints this line and ends the program at once, with status 130.
void on_interrupt_say(std::string message);

/// From now on the first Ctrl-C only sets the flag that this returns.
const std::atomic<bool>& on_interrupt_set_flag();

} // namespace bullpen::cli
