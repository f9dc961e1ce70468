#include "languages/compile/installation.hpp"

#include "sandbox/libraries.hpp"
#include "sandbox/process/environment.hpp"
#include "sandbox/process/worker_process.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <set>
#include <sstream>

namespace bullpen::languages {
namespace {

std::optional<fs::path> find_program(const fs::path& name, const std::vector<fs::path>& folders) {
    for (const fs::path& folder : folders) {
        const fs::path program = name.has_parent_path() ? name : folder / name;
        // A compiler cache, posing as the compiler, couldn't reach its files from the sandbox.
        if (access(program.c_str(), X_OK) == 0 && fs::canonical(program).filename() != "ccache") {
            return fs::absolute(program);
        }
    }
    return std::nullopt;
}

/// The user's PATH comes last, for a script that calls the real compiler by its name.
std::vector<fs::path> program_folders(const fs::path& compiler) {
    std::vector<fs::path> folders = sandbox::folders_in_variable("PATH");
    folders.insert(folders.begin(), {"/usr/bin", "/bin", compiler.parent_path()});
    return folders;
}

/// What it prints. A compiler that fails here fails again on a source, and is reported then.
std::string ask(const fs::path& compiler, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), compiler);
    return output_of({.arguments = arguments, .environment = compiler_environment(compiler)});
}

/// The rest of the first line that starts so.
std::string field(const std::string& text, const std::string& label) {
    const std::size_t at = ('\n' + text).find('\n' + label);
    const std::size_t begin = at + label.size();
    return at == std::string::npos ? "" : text.substr(begin, text.find('\n', begin) - begin);
}

/// From what GCC and Clang print for -v: one folder a line, after a space.
std::vector<fs::path> include_folders(const std::string& verbose) {
    const std::size_t begin = std::min(verbose.find("#include <...> search"), verbose.size());
    std::istringstream lines(verbose.substr(begin, verbose.find("End of search list") - begin));
    std::vector<fs::path> folders;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(" /")) {
            folders.emplace_back(line.substr(1));
        }
    }
    return folders;
}

/// Each once, as a compiler names most of its folders in several ways.
std::vector<fs::path> existing(const std::vector<fs::path>& paths) {
    std::set<fs::path> found;
    for (const fs::path& path : paths) {
        std::error_code missing;
        if (const fs::path real = fs::canonical(path, missing); !missing && path.is_absolute()) {
            found.insert(real);
        }
    }
    return {found.begin(), found.end()};
}

} // namespace

std::string output_of(const sandbox::Command& command) {
    using namespace std::chrono_literals;
    constexpr int most_waits = 60'000;
    std::string answer;
    sandbox::WorkerProcess asked(command, [&](std::string_view bytes) { answer += bytes; });
    for (int waits = 0; waits < most_waits && !asked.process().exit_status(); ++waits) {
        asked.wait(1ms);
    }
    asked.stop();
    return answer;
}

fs::path find_compiler() {
    const char* chosen = std::getenv("BULLPEN_CXX");
    // The compiler of the conda environment that Bullpen was built in, if there is one here.
    const char* usual = access(BULLPEN_CONDA_CXX, X_OK) == 0 ? BULLPEN_CONDA_CXX : "c++";
    const fs::path name = chosen != nullptr ? chosen : usual;
    const std::vector<fs::path> path = sandbox::folders_in_variable("PATH");
    if (const auto program = find_program(name, path.empty() ? program_folders({}) : path)) {
        return *program;
    }
    throw std::runtime_error(fmt::format("found no compiler named {}; install one (on Debian or "
                                         "Ubuntu: sudo apt install g++), or set BULLPEN_CXX",
                                         printable(name.string())));
}

std::vector<std::string> compiler_environment(const fs::path& compiler) {
    return {"PATH=" + sandbox::join_folders(program_folders(compiler)), "LC_ALL=C",
            "SOURCE_DATE_EPOCH=0", "CCACHE_DISABLE=1"};
}

sandbox::Policy installation_policy(const fs::path& compiler) {
    const std::string verbose = ask(compiler, {"-v", "-E", "-x", "c++", "/dev/null"});
    std::vector<fs::path> readable = include_folders(verbose);
    readable.insert(readable.end(), {"/etc/ld.so.cache", "/dev/null", "/dev/urandom"});
    readable.insert(readable.end(), sandbox::libraries_on_path().begin(),
                    sandbox::libraries_on_path().end());
    std::vector<fs::path> runnable{compiler, "/bin", "/lib", "/lib64"};

    std::vector<fs::path> programs{compiler};
    if (const std::string gcc = field(verbose, "COLLECT_GCC="); !gcc.empty()) {
        programs.push_back(find_program(gcc, program_folders(compiler)).value_or(compiler));
    } else if (const fs::path folder = field(verbose, "InstalledDir: "); folder.is_absolute()) {
        programs.push_back(folder / "clang");
    }
    std::vector<fs::path> prefixes{"/usr", "/usr/local"};
    for (const fs::path& program : programs) {
        prefixes.push_back(fs::weakly_canonical(program).parent_path().parent_path());
    }
    for (const fs::path& prefix : prefixes) {
        readable.push_back(prefix / "include");
        for (const char* folder : {"bin", "lib", "lib64", "libexec/gcc"}) {
            runnable.push_back(prefix / folder);
        }
    }
    // These name its linker, and the C library of its sysroot if it has one.
    const std::string searched = ask(compiler, {"-print-search-dirs"});
    for (const char* label : {"programs: =", "libraries: ="}) {
        std::istringstream folders(field(searched, label));
        for (std::string folder; std::getline(folders, folder, ':');) {
            runnable.emplace_back(folder);
        }
    }
    return {.readable = existing(readable), .runnable = existing(runnable)};
}

std::optional<fs::path> library_of(const fs::path& compiler, const std::string& name) {
    // It prints the bare name of a library that it lacks.
    const fs::path library = '/' + field(ask(compiler, {"-print-file-name=" + name}), "/");
    std::error_code missing;
    return fs::is_regular_file(library, missing) ? std::optional(fs::canonical(library))
                                                 : std::nullopt;
}

} // namespace bullpen::languages
