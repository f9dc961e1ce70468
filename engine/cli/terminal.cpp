#include "cli/terminal.hpp"

#include "support/text.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <system_error>

namespace bullpen::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

std::string interrupt_message;
std::string resume_command;

// No clean-up is needed, because files are written atomically and workers end with the engine.
void exit_on_interrupt(int /*signal*/) {
    [[maybe_unused]] const ssize_t written =
        write(STDERR_FILENO, interrupt_message.data(), interrupt_message.size());
    _exit(130);
}

} // namespace

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write to stdout");
    }
}

bool prints_in_colour() {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return std::string_view(value != nullptr ? value : "");
    };
    return isatty(STDOUT_FILENO) == 1 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

ProgressBar::ProgressBar() : is_terminal_(isatty(STDERR_FILENO) == 1) {}

void ProgressBar::show(double share) {
    const std::scoped_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (!is_terminal_ || now < next_update_) {
        return;
    }
    constexpr int width = 30;
    const int filled = std::clamp(int(share * width), 0, width);
    fmt::print(stderr, "{}[{:<{}}] {:3}%", erase_line, std::string(filled, '#'), width,
               int(share * 100));
    drawn_ = true;
    next_update_ = now + std::chrono::milliseconds(50);
}

void ProgressBar::show(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (is_terminal_) {
        fmt::print(stderr, "{}{}", erase_line, text);
        drawn_ = true;
    } else if (now >= next_update_) {
        fmt::print(stderr, "{}\n", text);
        next_update_ = now + std::chrono::seconds(10);
    }
}

void ProgressBar::tell(const std::string& message) {
    const std::scoped_lock lock(mutex_);
    erase();
    std::fputs((message + '\n').c_str(), stderr);
}

void ProgressBar::clear() {
    const std::scoped_lock lock(mutex_);
    erase();
}

void ProgressBar::erase() {
    if (drawn_) {
        std::fwrite(erase_line.data(), 1, erase_line.size(), stderr);
        drawn_ = false;
    }
}

void remember_command(int argc, char** argv) {
    for (const std::string_view word : std::span(argv, argc)) {
        resume_command += word == "--fresh" ? "" : ' ' + shell_word(word);
    }
}

void on_interrupt_say_how_to_resume() {
    on_interrupt_say("Interrupted. The finished matches are stored; to resume, run:" +
                     resume_command);
}

const std::atomic<bool>& on_interrupt_set_flag() {
    static std::atomic<bool> interrupted = false;
    std::signal(SIGINT, [](int) {
        interrupted = true;
        std::signal(SIGINT, exit_on_interrupt);
    });
    return interrupted;
}

void on_interrupt_say(std::string message) {
    std::signal(SIGINT, SIG_DFL);
    interrupt_message = (isatty(STDERR_FILENO) == 1 ? "\n" : "") + std::move(message) + '\n';
    std::signal(SIGINT, exit_on_interrupt);
}

} // namespace bullpen::cli
