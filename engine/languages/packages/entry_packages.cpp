#include "languages/packages/entry_packages.hpp"

#include "languages/packages/imports.hpp"
#include "languages/python_build.hpp"
#include "languages/run_folder.hpp"
#include "sandbox/sandbox_user.hpp"
#include "support/text.hpp"

#include <boost/algorithm/string.hpp>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

namespace bullpen::languages {
namespace {

fs::path site_packages_in(const fs::path& prefix) {
    return prefix / "lib/python" BULLPEN_PYTHON_VERSION "/site-packages";
}

bool includes_system_packages(const fs::path& environment) {
    static const RE2 line(R"((?im)^include-system-site-packages *= *true)", RE2::Latin1);
    const fs::path settings = environment / "pyvenv.cfg";
    return fs::exists(settings) && RE2::PartialMatch(read_file(settings, max_source_bytes), line);
}

/// In the order in which Python itself looks.
std::vector<fs::path> package_folders(const InstallPaths& paths, const fs::path& environment) {
    if (fs::exists(paths.carried())) {
        return {carried_packages(paths)};
    }
    std::vector<fs::path> folders;
    if (!environment.empty()) {
        folders.push_back(site_packages_in(environment));
        if (!includes_system_packages(environment)) {
            return folders;
        }
    }
    // This is where "pip install --user" puts them. Another user couldn't read them.
    if (const char* home = std::getenv("HOME"); home != nullptr && !sandbox::sandbox_user()) {
        folders.push_back(site_packages_in(fs::path("/") / home / ".local"));
    }
    std::vector<std::string> system;
    boost::split(system, std::string(BULLPEN_PYTHON_PACKAGES), boost::is_any_of(":"));
    folders.insert(folders.end(), system.begin(), system.end());
    return folders;
}

ModuleNames listed_modules(const InstalledPackages& installed, const ModuleNames& list,
                           const fs::path& environment) {
    ModuleNames modules;
    for (const std::string& name : list) {
        ModuleNames found = installed.modules_named(name);
        const bool is_standard = std::string_view(BULLPEN_PYTHON_MODULES).find(':' + name + ':') !=
                                 std::string_view::npos;
        if (found.empty() && !is_standard) {
            throw std::runtime_error(printable(fmt::format(
                R"(the assignment's "packages" lists {0}, which is not installed {1})", name,
                environment.empty()
                    ? fmt::format("for {}; on Debian or Ubuntu, run: sudo apt install python3-{}",
                                  BULLPEN_PYTHON_PROGRAM, lower_case(name))
                    : fmt::format("in the virtual environment; run: {} install {}",
                                  shell_word((environment / "bin/pip").string()), name))));
        }
        modules.merge(found);
    }
    return modules;
}

ModuleNames imported_modules(const InstalledPackages& installed, const FileMap& files) {
    ModuleNames modules;
    for (const auto& [name, text] : files) {
        if (plugin_kind_of(name) == PluginKind::python) {
            modules.merge(possible_imports(text));
        }
    }
    std::erase_if(modules, [&](const std::string& name) { return !installed.has_module(name); });
    return modules;
}

/// Reading the packages takes a moment, so it is done again only after something was installed.
PythonPackages remembered_packages(const InstalledPackages& installed,
                                   const std::vector<fs::path>& folders,
                                   const ModuleNames& modules) {
    std::string key = fmt::format("{}", modules);
    for (const fs::path& folder : folders) {
        std::error_code missing;
        key += fmt::format(" {} {}", folder.native(),
                           fs::last_write_time(folder, missing).time_since_epoch().count());
    }
    static std::mutex mutex;
    static std::map<std::string, PythonPackages> known;
    const std::scoped_lock lock(mutex);
    const auto found = known.find(key);
    return found != known.end() ? found->second
                                : known[key] = installed.with_all_they_need(modules);
}

} // namespace

std::optional<std::string> problem_with_environment(const fs::path& folder) {
    std::error_code missing;
    // The packages of a conda environment need that environment's own Python and libraries.
    if (fs::is_directory(site_packages_in(folder), missing) &&
        !fs::exists(folder / "conda-meta", missing)) {
        return std::nullopt;
    }
    return printable(
        fmt::format("{}; make one with: {} -m venv FOLDER",
                    fs::exists(folder, missing)
                        ? "is not a virtual environment for Python " BULLPEN_PYTHON_VERSION
                          " on Linux, which Bullpen uses"
                        : "doesn't exist, so there is no virtual environment",
                    BULLPEN_PYTHON_PROGRAM));
}

PythonPackages packages_of(const InstallPaths& paths, const Source& source) {
    const fs::path& environment =
        std::ranges::find(*source.choice.table, PluginKind::python, &Language::plugin)
            ->environment_folder;
    const std::vector<fs::path> folders = package_folders(paths, environment);
    const InstalledPackages installed(folders);
    const ModuleNames modules = source.packages
                                    ? listed_modules(installed, *source.packages, environment)
                                    : imported_modules(installed, source.files);
    return modules.empty() ? PythonPackages() : remembered_packages(installed, folders, modules);
}

void give_packages(const InstallPaths& paths, const Source& source, BuiltEntry& built) {
    const PythonPackages packages = packages_of(paths, source);
    std::vector<std::string>& environment = built.environment;
    if (source.packages) {
        environment.push_back(
            fmt::format("BULLPEN_LISTED_PACKAGES={}", fmt::join(packages.asked_for, " ")));
    }
    if (packages.files.empty()) {
        return;
    }
    const fs::path links = cached_links(packages.files);
    built.readable.insert(built.readable.end(), packages.files.begin(), packages.files.end());
    // Debian's packages for dates, which pandas imports, use the system's time zones.
    built.readable.insert(built.readable.end(), {links, "/usr/share/zoneinfo"});
    environment.push_back("BULLPEN_PACKAGES=" + links.string());
    // Otherwise, the libraries for linear algebra start a thread for each processor.
    for (const char* library : {"OPENBLAS", "OMP", "MKL", "BLIS", "NUMEXPR", "NUMBA"}) {
        environment.push_back(fmt::format("{}_NUM_THREADS=1", library));
    }
    if (fs::exists(paths.carried())) { // A library's own RUNPATH would hide the program's RPATH.
        environment.push_back("LD_LIBRARY_PATH=" + paths.carried().string());
    }
}

fs::path carried_packages(const InstallPaths& paths) {
    return paths.carried() / "site-packages";
}

} // namespace bullpen::languages
