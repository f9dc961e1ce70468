// Runs the compiler of a program's language in the sandbox.
#pragma once

#include "languages/program/build_program.hpp"
#include "languages/program/tools.hpp"
#include "languages/project/go_tools.hpp"
#include "sandbox/process/tool.hpp"

namespace bullpen::languages {

struct BuildSetup {
    const Language& language;
    const LanguageTools& tools;
    const std::optional<GoTools>& go;
    const ProgramBuild& build;
};

/// The compiler may write only to the command's folder. Throws for a failure of the machine's.
sandbox::ToolRun run_build_command(const sandbox::Command& command, const BuildSetup& setup);

} // namespace bullpen::languages
