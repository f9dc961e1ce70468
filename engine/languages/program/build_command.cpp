#include "languages/program/build_command.hpp"

#include "languages/compile/machine_faults.hpp"
#include "languages/compile/toolchain.hpp"
#include "sandbox/libraries.hpp"
#include "support/text.hpp"

namespace bullpen::languages {
namespace {

constexpr std::uint64_t most_bytes_while_building = std::uint64_t{400} << 20;

/// Each of `settings` takes the place of the variable of its name.
std::vector<std::string> with_variables(std::vector<std::string> environment,
                                        const std::vector<std::string>& settings) {
    for (const std::string& setting : settings) {
        std::erase_if(environment, [&](const std::string& variable) {
            return variable.starts_with(setting.substr(0, setting.find('=') + 1));
        });
        environment.push_back(setting);
    }
    return environment;
}

/// It may write only to the command's folder, in which `home` lies.
sandbox::ToolRun run_in_sandbox(sandbox::Command command, const fs::path& home,
                                const std::vector<fs::path>& also_readable,
                                std::uint64_t folder_bytes, const BuildSetup& setup) {
    const fs::path& folder = command.folder;
    sandbox::Policy policy{.kind = sandbox::Policy::Kind::build_tool,
                           .readable = setup.tools.readable(),
                           .runnable = setup.tools.runnable(),
                           .writable = {folder, "/dev/null"},
                           .memory_bytes = std::uint64_t(compile_memory_mib()) << 20,
                           .file_bytes = std::uint64_t{built_program_mib} << 20,
                           .folder_bytes = folder_bytes,
                           .cpu_seconds = compile_seconds,
                           .user = sandbox::sandbox_user()};
    policy.readable.insert(policy.readable.end(),
                           {"/etc/ld.so.cache", "/dev/urandom", "/usr/include"});
    policy.readable.insert(policy.readable.end(), sandbox::libraries_on_path().begin(),
                           sandbox::libraries_on_path().end());
    policy.readable.insert(policy.readable.end(), also_readable.begin(), also_readable.end());
    if (setup.go) {
        policy.readable.insert(policy.readable.end(),
                               {setup.go->root() / "go.env", setup.go->root() / "VERSION"});
        GoTools::prepare_home(home);
    }
    command.environment = with_variables(setup.language.environment, command.environment);
    command.environment.insert(
        command.environment.end(),
        {"PATH=/usr/bin:/bin:" + fs::path(command.arguments.front()).parent_path().string(),
         "LC_ALL=C.UTF-8", "HOME=" + home.string(), "TMPDIR=" + home.string()});
    command.arguments.insert(command.arguments.begin(), setup.build.paths.worker());
    sandbox::ToolRun done = sandbox::run_tool(command, policy, setup.build.protection);
    fs::remove(folder / sandbox::tool_messages);
    if (!done.succeeded) {
        require_no_ulimit_was_hit(policy, done.messages);
    }
    return done;
}

} // namespace

sandbox::ToolRun run_build_command(const sandbox::Command& command, const BuildSetup& setup) {
    const TemporaryFolder home(command.folder);
    std::vector<fs::path> readable;
    const auto run_go = [&](std::vector<std::string> arguments,
                            const std::vector<std::string>& environment, const fs::path& place) {
        const TemporaryFolder own_home(place);
        arguments.insert(arguments.begin(), setup.tools.locate(setup.language.build).front());
        const sandbox::ToolRun done =
            run_in_sandbox({.arguments = arguments, .environment = environment, .folder = place},
                           own_home.path(), {}, 0, setup);
        if (!done.succeeded) {
            throw std::runtime_error("Go can't compile its own library. It said:\n" +
                                     printable_lines(done.messages));
        }
    };
    if (const auto library =
            setup.go ? setup.go->link_standard_library(home.path(), run_go) : std::nullopt) {
        readable.push_back(*library);
    }
    return run_in_sandbox(command, home.path(), readable, most_bytes_while_building, setup);
}

} // namespace bullpen::languages
