#include "harness/workspace.hpp"

#include "support/text.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>

namespace bullpen::test {
namespace {

constexpr std::size_t largest_file = std::size_t{1} << 28;

} // namespace

fs::path source_dir() {
    return BULLPEN_SOURCE_DIR;
}

fs::path build_dir() {
    return BULLPEN_BUILD_DIR;
}

fs::path program() {
    return build_dir() / "bin/bullpen";
}

fs::path conda_environment() {
    return fs::path(BULLPEN_CONDA_CXX).parent_path().parent_path();
}

std::string plugin(const std::string& name) {
    return build_dir() / "tests/plugins" / (name + ".so");
}

json standing(const json& results, const std::string& name) {
    for (const json& row : results.at("standings")) {
        if (row.at("name") == name) {
            return row;
        }
    }
    throw std::runtime_error("no standing for " + name + " in " + results.dump());
}

json without_times(json results) {
    for (json& row : results.at("standings")) {
        row.erase("cpu_seconds");
    }
    return results;
}

Workspace::Workspace() : path_(root_.path() / "work") {
    fs::create_directory(path_);
}

fs::path Workspace::write(const fs::path& name, std::string_view content) const {
    fs::path file = path_ / name;
    fs::create_directories(file.parent_path());
    write_atomically(file, content);
    return file;
}

std::string Workspace::read(const fs::path& name) const {
    return read_file(path_ / name, largest_file);
}

Outcome Workspace::shell(const std::string& command, std::string_view input) const {
    write(root_.path() / "in", input);
    const fs::path script = write(
        root_.path() / "script",
        fmt::format(
            "cd {}\nexec <../in >../out 2>../err\nPATH={}:$PATH\nexport BULLPEN_CACHE={}\n{}\n",
            shell_word(path_.string()), shell_word(program().parent_path().string()),
            shell_word((build_dir() / "tests/cache").string()), command));
    // NOLINTNEXTLINE(bugprone-command-processor): the tests type commands as users do
    const int status = std::system(("exec bash " + shell_word(script.string())).c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            read(root_.path() / "out"), read(root_.path() / "err")};
}

Outcome Workspace::bullpen(const std::vector<std::string>& arguments,
                           std::string_view input) const {
    std::string command = "exec bullpen";
    for (const std::string& argument : arguments) {
        command += " " + shell_word(argument);
    }
    return shell(command, input);
}

Outcome Workspace::succeed(const std::vector<std::string>& arguments) const {
    Outcome outcome = bullpen(arguments);
    if (outcome.status != 0) {
        throw std::runtime_error(fmt::format("exit status {}: {}", outcome.status, outcome.err));
    }
    return outcome;
}

json Workspace::run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"run", "--format", "json"});
    return json::parse(succeed(arguments).out);
}

json Workspace::run_config(std::string_view toml, std::vector<std::string> arguments) const {
    write("t.toml", toml);
    arguments.insert(arguments.begin(), "t.toml");
    return run(std::move(arguments));
}

} // namespace bullpen::test
