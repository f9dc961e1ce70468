#include "sandbox/trace/terminal.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>

#include <cstdlib>

namespace bullpen::sandbox {

Terminal::Terminal()
    : our_end_(checked(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK),
                       "cannot open a terminal for a program (/dev/ptmx)")) {
    checked(unlockpt(our_end_.get()), "unlockpt");
    std::array<char, 64> name{};
    ptsname_r(our_end_.get(), name.data(), name.size());
    path_ = name.data();
    programs_end_ =
        Descriptor(checked(open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC), name.data()));
    struct stat status{};
    checked(fstat(programs_end_.get(), &status), name.data());
    device_ = status.st_rdev;
    termios quiet{};
    checked(tcgetattr(programs_end_.get(), &quiet), "tcgetattr");
    quiet.c_lflag &= ~tcflag_t{ECHO | ISIG | IEXTEN};
    quiet.c_iflag &= ~tcflag_t{IXON};
    quiet.c_oflag &= ~tcflag_t{OPOST};
    checked(tcsetattr(programs_end_.get(), TCSANOW, &quiet), "tcsetattr");
}

void Terminal::type(std::string_view text) const {
    if (write(our_end_.get(), text.data(), text.size()) == -1 && errno != EAGAIN) {
        checked(-1, "cannot type to a program");
    }
}

bool Terminal::is_at(const std::string& path) const {
    struct stat status{};
    return stat(path.c_str(), &status) == 0 && S_ISCHR(status.st_mode) && status.st_rdev == device_;
}

bool Terminal::has_unread_input() const {
    pollfd input{programs_end_.get(), POLLIN, 0};
    return poll(&input, 1, 0) == 1 && (input.revents & POLLIN) != 0;
}

std::string Terminal::take_output() const {
    constexpr std::size_t most_at_once = 1 << 20; // a program may print without end
    std::string output;
    std::array<char, 4096> chunk;
    for (ssize_t size = 0; output.size() < most_at_once &&
                           (size = read(our_end_.get(), chunk.data(), chunk.size())) > 0;) {
        output.append(chunk.data(), size);
    }
    return output;
}

void Terminal::use_raw_input() const {
    termios raw{};
    checked(tcgetattr(programs_end_.get(), &raw), "tcgetattr");
    raw.c_lflag &= ~tcflag_t{ICANON};
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    checked(tcsetattr(programs_end_.get(), TCSANOW, &raw), "tcsetattr");
}

// gVisor knows only the older requests, which use the first part of the same bytes.
Terminal::Settings Terminal::settings() const {
    Settings settings{};
    if (ioctl(programs_end_.get(), get_whole_settings, settings.data()) == -1) {
        checked(ioctl(programs_end_.get(), TCGETS, settings.data()), "TCGETS");
    }
    return settings;
}

void Terminal::reset_to(const Settings& settings) const {
    take_output();
    tcflush(programs_end_.get(), TCIFLUSH);
    if (ioctl(programs_end_.get(), set_whole_settings, settings.data()) == -1) {
        ioctl(programs_end_.get(), TCSETS, settings.data());
    }
}

} // namespace bullpen::sandbox
