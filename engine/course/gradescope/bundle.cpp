#include "course/gradescope/gradescope.hpp"

#include "languages/packages/entry_packages.hpp"
#include "languages/python.hpp"
#include "sandbox/process/process.hpp"
#include "support/text.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <thread>

namespace bullpen::course {
namespace {

/// Each file to copy, by its place in the installation.
using Files = std::map<fs::path, fs::path>;

/// These parts of Python are large, need libraries under the GPL or a similar licence, or are only
/// for terminals, networks, databases and packages. Compiled files would be stale after unzipping.
bool is_left_out(const fs::path& name) {
    constexpr std::array starts{"__pycache__", "config-",  "site-packages", "sitecustomize",
                                "test",        "_test",    "idlelib",       "ensurepip",
                                "_tkinter",    "readline", "_curses",       "_dbm",
                                "_gdbm",       "_sqlite3", "_ssl",          "nis."};
    return std::ranges::any_of(starts,
                               [&](const char* start) { return name.native().starts_with(start); });
}

void add_folder(Files& files, const fs::path& place, const fs::path& folder) {
    for (const fs::directory_entry& item : fs::directory_iterator(folder)) {
        const fs::path name = item.path().filename();
        if (is_left_out(name)) {
            continue;
        }
        if (item.is_directory()) {
            add_folder(files, place / name, item);
        } else {
            files[place / name] = item;
        }
    }
}

/// Runs a command and returns its output. Its warnings and errors go to our standard error.
std::string output_of(std::vector<std::string> arguments, const std::string& if_it_fails) {
    const TemporaryFolder scratch;
    const fs::path file = scratch.path() / "output";
    const sandbox::Descriptor output(
        sandbox::checked(open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), "open"));
    const sandbox::Process process({.arguments = std::move(arguments),
                                    .descriptors = {output.get(), STDERR_FILENO},
                                    .inherit = true});
    std::optional<sandbox::ExitStatus> exit_status;
    while (!(exit_status = process.exit_status())) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    std::string text = read_file(file, languages::max_source_bytes);
    if (exit_status->signal != 0 || exit_status->status != 0) {
        throw std::runtime_error(if_it_fails);
    }
    return text;
}

bool is_in(const fs::path& place, const fs::path& folder) {
    return place.native().starts_with((folder / "").native());
}

/// A package from pip may bring libraries of its own. Only its modules know where to find those.
bool needs_libraries(const fs::path& place, const InstallPaths& inside) {
    if (is_in(place, languages::carried_packages(inside))) {
        return place.extension() == ".so" && place.parent_path().extension() != ".libs";
    }
    return place == inside.program() || place == inside.teacher_program() ||
           place == inside.worker() || place == inside.carried() / "python" ||
           place.filename().native().find(".so") != std::string::npos;
}

/// Adds every library that the files need, and the dynamic loader, as ld.so.
void add_libraries(Files& files, const InstallPaths& inside) {
    std::vector<std::string> command{"/usr/bin/env", "LC_ALL=C", "ldd"};
    std::set<fs::path> in_packages;
    for (const auto& [place, file] : files) {
        if (needs_libraries(place, inside)) {
            command.push_back(file);
        }
        if (is_in(place, languages::carried_packages(inside))) {
            in_packages.insert(file.lexically_normal());
        }
    }
    const std::string missing = "cannot find the libraries that Bullpen needs";
    const std::string listing = output_of(std::move(command), missing);
    if (listing.find("=> not found") != std::string::npos) {
        throw std::runtime_error(missing + ":\n" + listing);
    }
    // A library's line is "\tNAME => PATH (ADDRESS)", and the loader's "\tPATH (ADDRESS)".
    constexpr std::string_view arrow = " => ";
    std::istringstream lines(listing);
    for (std::string line; std::getline(lines, line);) {
        line = line.substr(0, line.rfind(" (0x"));
        if (const std::size_t at = line.find(arrow); at != std::string::npos) {
            const fs::path library = line.substr(at + arrow.size());
            if (!in_packages.contains(library.lexically_normal())) {
                files[inside.carried() / line.substr(1, at - 1)] = library;
            }
        } else if (line.starts_with("\t/")) {
            files[inside.carried() / "ld.so"] = line.substr(1);
        }
    }
}

/// Otherwise, it is from Debian or from conda.
bool is_from_pip(const fs::path& file) {
    const std::size_t end = file.native().rfind("/lib/python");
    const fs::path prefix = file.native().substr(0, end);
    return prefix != "/usr" && !fs::exists(prefix / "conda-meta");
}

/// Returns the licence notices of everything that is copied from this machine's system.
std::string carried_notices(const Files& files, const InstallPaths& paths,
                            const InstallPaths& inside) {
    std::vector<std::string> command{paths.worker().replace_filename("licence-notices")};
    for (const auto& [place, file] : files) {
        const fs::path packages = languages::carried_packages(inside);
        // One file stands for a package. Those from pip have their notices in their own metadata.
        const bool stands_for_package = place.filename() == "__init__.py"
                                            ? place.parent_path().parent_path() == packages
                                            : place.parent_path() == packages;
        if (is_in(place, packages)
                ? stands_for_package && !is_from_pip(file)
                : is_in(place, inside.carried()) && place != inside.carried() / "python") {
            command.push_back(file);
        }
    }
    return output_of(std::move(command), "cannot gather the licence notices of the libraries");
}

/// Returns a starter that imports the packages, so that setup.sh shows whether they work.
std::optional<ZipEntry> add_packages(Files& files, const InstallPaths& paths,
                                     const InstallPaths& inside, const config::Config& config) {
    const languages::PythonPackages packages = languages::packages_of(
        paths, {.choice = config.programs.choice, .packages = config.submission_rules.packages});
    if (packages.files.empty()) {
        return std::nullopt;
    }
    for (const fs::path& item : packages.files) {
        for (const fs::path& file : languages::files_of_package(item)) {
            files[languages::carried_packages(inside) /
                  file.lexically_relative(item.parent_path())] = file;
        }
    }
    return ZipEntry{.name = inside.starters() / "with-packages.py",
                    .content = fmt::format(
                        "{}\nimport {}\n",
                        read_file(paths.starters() / "sieve.py", languages::max_source_bytes),
                        fmt::join(packages.asked_for, ", "))};
}

} // namespace

std::vector<ZipEntry> gradescope_bundle(const InstallPaths& paths, const config::Config& config) {
    const InstallPaths inside{"bullpen"};
    const fs::path copyright = "share/doc/bullpen/copyright";
    // setup.sh plays each starter, and a review plays `optimal`.
    Files files{{inside.program(), paths.program()},
                {inside.teacher_program(), paths.teacher_program()},
                {inside.formula_library(), paths.formula_library()},
                {inside.linear_program(), paths.linear_program()},
                {inside.worker(), paths.worker()},
                {inside.clock_library(), paths.clock_library()},
                {inside.strategies() / "sieve.so", paths.strategies() / "sieve.so"},
                {inside.strategies_for_long_codes() / "sieve.so",
                 paths.strategies_for_long_codes() / "sieve.so"},
                {inside.strategies_for_long_codes() / "optimal.so",
                 paths.strategies_for_long_codes() / "optimal.so"},
                {inside.strategies() / "optimal.so", paths.strategies() / "optimal.so"},
                {inside.starters() / "sieve.cpp", paths.starters() / "sieve.cpp"}};
    add_folder(files, inside.include() / "bullpen", paths.include() / "bullpen");
    add_folder(files, inside.windows_headers(), paths.windows_headers());
    std::string packages; // setup.sh installs these
    for (const languages::Language& language : *config.programs.choice.table) {
        if (config.programs.choice.admits(language) && config.submission_rules.allows(language) &&
            !language.package.empty()) {
            packages += language.package + '\n';
            const std::string starter = "sieve" + language.extensions.front();
            if (!language.plugin && fs::exists(paths.starters() / starter)) {
                files[inside.starters() / starter] = paths.starters() / starter;
            }
        }
    }
    std::optional<ZipEntry> starter_with_packages;
    if (config.submission_rules.allows(language_for(languages::PluginKind::python))) {
        const languages::PythonParts python = languages::python_parts(paths);
        files[inside.starters() / "sieve.py"] = paths.starters() / "sieve.py";
        files[inside.python_plugin()] = paths.python_plugin();
        files[inside.python_plugin().replace_filename(python.bridge.filename())] = python.bridge;
        files[inside.carried() / "python"] = paths.worker().replace_filename("python-launcher");
        files[inside.carried() / python.library.filename()] = python.library;
        add_folder(files, inside.carried() / python.stdlib.filename(), python.stdlib);
        add_folder(files, inside.python_sdk(), paths.python_sdk());
        starter_with_packages = add_packages(files, paths, inside, config);
    }
    add_libraries(files, inside);

    std::vector<ZipEntry> entries{
        {.name = inside.prefix / copyright,
         .content = read_file(paths.prefix / copyright, languages::max_source_bytes) +
                    carried_notices(files, paths, inside)}};
    if (starter_with_packages) {
        entries.push_back(*starter_with_packages);
    }
    if (!packages.empty()) {
        entries.push_back({.name = "packages.txt", .content = packages});
    }
    for (const auto& [name, content] : config.submission_rules.provided) {
        entries.push_back({.name = provided_folder / name, .content = content});
    }
    for (const auto& [place, file] : files) {
        entries.push_back({.name = place, .source = file});
    }
    for (const fs::path& script : fs::directory_iterator(paths.gradescope())) {
        entries.push_back({.name = script.filename(), .source = script, .executable = true});
    }
    return entries;
}

} // namespace bullpen::course
