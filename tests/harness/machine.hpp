// What this machine has. A test that can't run without something asks here, and never asks Bullpen
// or its build: a fault that made Bullpen overlook a thing would then skip the test for that fault.
#pragma once

#include <string>

namespace bullpen::test {

bool has_landlock();
bool has_seccomp();

/// The Python that BULLPEN_PYTHON names, as a word for the shell.
std::string python_command();

/// Whether that Python is new enough, and has its headers and its library.
bool has_python();

/// Whether that Python can also import numpy.
bool has_numpy();

/// Debian's group "languages" has these tools, and the conda environment doesn't.
bool has_tool(const std::string& name);

} // namespace bullpen::test
