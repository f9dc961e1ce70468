#include "languages/python.hpp"

#include "languages/cache.hpp"
#include "languages/packages/entry_packages.hpp"
#include "languages/program/main_file.hpp"
#include "languages/python_build.hpp"
#include "languages/run_folder.hpp"
#include "sandbox/libraries.hpp"
#include "sandbox/process/environment.hpp"
#include "sandbox/process/tool.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace bullpen::languages {
namespace {

fs::path carried_or_own(const InstallPaths& paths, const fs::path& own) {
    return fs::exists(paths.carried()) ? paths.carried() / own.filename() : own;
}

std::vector<fs::path> runnable_parts(const PythonParts& parts) {
    return {parts.program, sandbox::system_libraries(), parts.library.parent_path()};
}

std::vector<std::string> interpreter_environment(const PythonParts& parts) {
    return {"PYTHONHOME=/nonexistent", "PYTHONHASHSEED=0",
            "PYTHONPATH=" + sandbox::join_folders({parts.stdlib, parts.stdlib / "lib-dynload"})};
}

/// Runs Python in the sandbox, where it may write only to `folder`.
sandbox::ToolRun run_python(const InstallPaths& paths, const sandbox::Protection& protection,
                            const std::vector<std::string>& arguments, BuiltEntry needs,
                            const fs::path& folder, int memory_mib) {
    const PythonParts parts = python_parts(paths);
    needs.readable.push_back(parts.stdlib);
    sandbox::Policy policy = sandbox::plugin_policy(parts.library, needs.readable, memory_mib);
    policy.runnable = runnable_parts(parts);
    policy.writable = {folder};
    policy.file_bytes = max_source_bytes;
    policy.cpu_seconds = 30;
    sandbox::Command command{.arguments = {paths.worker(), parts.program, "-SsB", "-Xutf8"},
                             .environment = interpreter_environment(parts),
                             .folder = folder};
    std::ranges::copy(arguments, std::back_inserter(command.arguments));
    std::ranges::copy(needs.environment, std::back_inserter(command.environment));
    return sandbox::run_tool(command, policy, protection);
}

/// What _survey.py prints when it is asked this question about the source.
std::string survey(const InstallPaths& paths, const sandbox::Protection& protection,
                   const Source& source, const std::array<std::string, 2>& question) {
    const PythonParts parts = python_parts(paths);
    const fs::path folder = cached_copy(source.files);
    const fs::path script = paths.python_sdk() / "bullpen/_survey.py";
    const std::string name = hex(hash_fields({hex(hash_file(script)), parts.program.native(),
                                              folder.native(), question[0], question[1]}));
    const auto look_at = [&](const fs::path& files, const fs::path& draft) {
        return run_python(paths, protection, {script, files, question[0], question[1]},
                          {.readable = {files, script}}, draft, 1024);
    };
    const auto ask = [&](const fs::path& draft) {
        const sandbox::ToolRun run = look_at(folder, draft);
        if (!run.succeeded) {
            const std::string starter = read_file(paths.starters() / "sieve.py", max_source_bytes);
            if (const auto trial = look_at(cached_copy({{"sieve.py", starter}}), draft);
                !trial.succeeded) {
                throw std::runtime_error(
                    "Python can't look at a strategy on this machine. It said:\n" +
                    printable_lines(trial.messages));
            }
        }
        write_atomically(draft / "answer", run.succeeded ? run.messages : "");
    };
    return read_file(cached("survey-" + name, ask) / "answer", max_source_bytes);
}

std::vector<fs::path> names_in(const std::string& answer) {
    std::vector<fs::path> names;
    std::istringstream lines(answer);
    for (std::string line; std::getline(lines, line);) {
        names.emplace_back(line);
    }
    return names;
}

} // namespace

PythonParts python_parts(const InstallPaths& paths) {
    if (!fs::exists(paths.python_plugin())) {
        throw std::runtime_error("this Bullpen was built without Python; run "
                                 "\"apt install python3-dev\", and build it again");
    }
    PythonParts parts{.bridge = paths.python_plugin().replace_filename("python-bridge.so"),
                      .program = fs::exists(paths.carried()) ? paths.carried() / "python"
                                                             : BULLPEN_PYTHON_PROGRAM,
                      .library = carried_or_own(paths, BULLPEN_PYTHON_LIBRARY),
                      .stdlib = carried_or_own(paths, BULLPEN_PYTHON_STDLIB)};
    if (!fs::exists(parts.program) || !fs::exists(parts.library) ||
        !fs::exists(parts.stdlib / "os.py")) {
        throw std::runtime_error("a Python strategy needs the system's Python and its library; run "
                                 "\"apt install python" BULLPEN_PYTHON_VERSION
                                 " libpython" BULLPEN_PYTHON_VERSION "\"");
    }
    return parts;
}

std::string python_hash(const InstallPaths& paths) {
    const PythonParts parts = python_parts(paths);
    std::map<fs::path, std::string> hashes;
    const auto add = [&](const fs::path& file) { hashes[file.filename()] = hex(hash_file(file)); };
    add(paths.python_plugin());
    add(parts.bridge);
    add(parts.library);
    for (const fs::path& file : fs::directory_iterator(paths.python_sdk() / "bullpen")) {
        if (file.extension() == ".py") {
            add(file);
        }
    }
    return hash_files(hashes);
}

std::string packages_hash(const InstallPaths& paths, const Source& source) {
    const PythonPackages packages = packages_of(paths, source);
    // The list decides what may be imported, and the advice in a reason, which is stored.
    return packages.hash + (source.packages ? fmt::format("{}", packages.asked_for) : "");
}

void require_listed_packages(const InstallPaths& paths, const sandbox::Protection& protection,
                             const Source& source) {
    const ModuleNames modules =
        source.packages ? packages_of(paths, source).asked_for : ModuleNames();
    if (modules.empty()) {
        return;
    }
    const std::string statement = fmt::format("import {}", fmt::join(modules, ", "));
    const auto try_import = [&](const fs::path& draft) {
        BuiltEntry needs{.environment = {"HOME=/nonexistent"}};
        give_packages(paths, source, needs);
        const sandbox::ToolRun run = run_python(
            paths, protection,
            {"-c", "import os, sys; sys.path.append(os.environ['BULLPEN_PACKAGES']); " + statement},
            needs, draft, 4096);
        if (!run.succeeded) {
            throw std::runtime_error(printable_lines(fmt::format(
                "the assignment's \"packages\" are installed, but \"{}\" fails in the sandbox; "
                "repair their installation. Python said:\n{}",
                statement, run.messages)));
        }
    };
    cached("packages-" + hex(hash_fields(
                             {python_parts(paths).program.native(), packages_hash(paths, source)})),
           try_import);
}

BuiltEntry python_plugin(const InstallPaths& paths, const sandbox::Protection& protection,
                         const Source& source) {
    const PythonParts parts = python_parts(paths);
    const fs::path folder = cached_copy(source.files);
    const std::vector<fs::path> mains = source.lead.empty()
                                            ? python_strategies(paths, protection, source)
                                            : std::vector{source.lead};
    BuiltEntry plugin{
        .library = paths.python_plugin(),
        .main_file = mains.size() == 1 ? mains.front() : fs::path(),
        // The standard library's modules need other libraries that lie beside Python's own.
        .readable = {folder, parts.bridge, paths.python_sdk(), parts.library.parent_path(),
                     parts.stdlib},
        .options = {{"bullpen.folder", folder},
                    {"bullpen.lead", source.lead},
                    {"bullpen.alone", source.may_name_folder ? "true" : ""},
                    {"bullpen.withhold_score", source.withholds_score ? "true" : ""},
                    {"bullpen.libpython", parts.library},
                    {"bullpen.bridge", parts.bridge},
                    {"bullpen.stdlib", parts.stdlib},
                    {"bullpen.sdk", paths.python_sdk()}},
        // Without it, the C library would look the user up, which may open a socket.
        .environment = {"HOME=/nonexistent"}};
    give_packages(paths, source, plugin);
    return plugin;
}

BuiltEntry python_program(const InstallPaths& paths, const Source& source,
                          const Language& language) {
    const PythonParts parts = python_parts(paths);
    const fs::path folder = cached_copy(source.files);
    const fs::path script = paths.python_sdk() / "bullpen/_program.py";
    try {
        const fs::path main = folder / main_file(source, files_in(language, source));
        BuiltEntry program{
            .program =
                BuiltProgram{.command = {parts.program, "-SsB", "-Xutf8", script, main, folder},
                             .runnable = runnable_parts(parts),
                             .has_threads = language.has_threads,
                             .start_seconds = language.start_seconds},
            .main_file = main.lexically_relative(folder),
            .readable = {folder, script, script.parent_path() / "_packages.py", parts.stdlib},
            .environment = interpreter_environment(parts)};
        give_packages(paths, source, program);
        return program;
    } catch (const SourceFlaw& flaw) {
        return {.broken = flaw.what()};
    }
}

bool is_python_program(const InstallPaths& paths, const sandbox::Protection& protection,
                       const Source& source) {
    // Where programs can't play, the error of a broken plugin says more than that it may be one.
    const char* question = source.may_be_program ? "program" : "program that reads";
    return !survey(paths, protection, source, {question, source.lead}).empty();
}

std::vector<fs::path> python_strategies(const InstallPaths& paths,
                                        const sandbox::Protection& protection, const Source& source,
                                        Copies copies) {
    return names_in(
        survey(paths, protection, source, {copies == Copies::count_each ? "each" : "once", ""}));
}

std::vector<fs::path> python_drivers(const InstallPaths& paths,
                                     const sandbox::Protection& protection, const FileMap& provided,
                                     const std::set<std::string>& packages) {
    return names_in(survey(paths, protection, {.files = provided},
                           {"drivers", fmt::format("{}", fmt::join(packages, " "))}));
}

} // namespace bullpen::languages
