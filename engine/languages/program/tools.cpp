#include "languages/program/tools.hpp"

#include "languages/compile/installation.hpp"
#include "sandbox/process/environment.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <sstream>

namespace bullpen::languages {
namespace {

/// Whether a name in /etc or the like belongs to a tool: java-17-openjdk, fpc.cfg, nodejs or perl5.
bool belongs_to(const std::string& name, const std::string& tool) {
    const std::string rest = name.starts_with(tool) ? name.substr(tool.size()) : "no";
    return rest.empty() || rest == "js" || rest.find_first_of("-.0123456789") == 0;
}

/// Rustup's rustc is rustup itself, which needs the user's settings to find the real compiler.
fs::path behind_rustup(const fs::path& tool) {
    const fs::path rustup = fs::canonical(tool).replace_filename("rustup");
    if (std::error_code missing; !fs::equivalent(tool, rustup, missing)) {
        return tool;
    }
    static std::mutex mutex;
    static std::map<fs::path, fs::path> known;
    const std::scoped_lock lock(mutex);
    if (const auto found = known.find(tool); found != known.end()) {
        return found->second;
    }
    const std::string answer = output_of({.arguments = {rustup, "which", tool.filename()},
                                          .environment = {"RUSTUP_AUTO_INSTALL=0"},
                                          .inherit = true});
    std::istringstream lines(answer);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with('/') && access(line.c_str(), X_OK) == 0) {
            return known[tool] = line;
        }
    }
    throw std::runtime_error(
        printable_lines(fmt::format("rustup has no {}; run \"rustup default stable\". It said:\n{}",
                                    tool.filename().string(), answer)));
}

} // namespace

LanguageTools::LanguageTools(const Language& language) {
    hash_ = fmt::format("{} {} {} {} {}", language.build, language.run, language.environment,
                        language.has_threads, language.start_seconds);
    for (const auto* command : {&language.build, &language.run}) {
        if (!command->empty() && !command->front().starts_with('{')) {
            add_tool(command->front(), language);
        }
    }
    hash_ = hex(hash_fields({hash_}));
}

void LanguageTools::add_tool(const std::string& name, const Language& language) {
    std::vector<fs::path> folders = sandbox::folders_in_variable("PATH");
    folders.insert(folders.begin(), "/usr/bin");
    const auto folder = std::ranges::find_if(folders, [&](const fs::path& place) {
        return access((place / name).c_str(), X_OK) == 0 && fs::is_regular_file(place / name);
    });
    if (folder == folders.end()) {
        throw std::runtime_error(printable(
            fmt::format("a program in {} needs {}, which is not installed{}", language.title, name,
                        language.package.empty()
                            ? ""
                            : "; on Debian or Ubuntu, run: sudo apt install " + language.package)));
    }
    const fs::path real = fs::canonical(paths_[name] = behind_rustup(*folder / name));
    hash_ += fmt::format(" {} {} {}", real.native(), fs::file_size(real),
                         fs::last_write_time(real).time_since_epoch().count());
    runnable_.insert(runnable_.end(),
                     {real, "/usr/libexec/gcc"}); // it may link with the system's cc
    const fs::path prefix = real.parent_path().parent_path();
    if (real.parent_path().filename() == "bin") {
        for (const char* part : {"bin", "lib", "lib64", "libexec/gcc", "conf", "src", "pkg"}) {
            runnable_.push_back(prefix / part);
        }
    }
    for (const fs::path& place :
         {fs::path("/etc"), fs::path("/var/lib"), fs::path("/usr/share"), prefix / "share"}) {
        std::error_code missing;
        for (const fs::path& item : fs::directory_iterator(place, missing)) {
            if (belongs_to(item.filename(), fs::path(name).filename())) {
                readable_.push_back(item);
            }
        }
    }
}

std::vector<std::string> LanguageTools::locate(std::vector<std::string> command) const {
    if (const auto found = paths_.find(command.front()); found != paths_.end()) {
        command.front() = found->second;
    }
    return command;
}

} // namespace bullpen::languages
