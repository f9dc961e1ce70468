#include "harness/machine.hpp"

#include "harness/workspace.hpp"
#include "support/text.hpp"

#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

namespace bullpen::test {

bool has_landlock() {
    return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
}

bool has_seccomp() {
    // Only a kernel that takes filters gets as far as reading this one.
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, nullptr) == -1 && errno == EFAULT;
}

std::string python_command() {
    return shell_word(BULLPEN_PYTHON);
}

bool has_python() {
    constexpr std::string_view probe = R"(
import pathlib, sys, sysconfig
value = sysconfig.get_config_var
assert sys.version_info >= (3, 10)
assert pathlib.Path(value("INCLUDEPY"), "Python.h").exists()
library = "libpython" + value("LDVERSION") + ".so"
assert any(pathlib.Path(value("LIBDIR"), folder, library).exists()
           for folder in ("", value("MULTIARCH") or ""))
)";
    return Workspace().shell(python_command() + " -I -", probe).status == 0;
}

bool has_numpy() {
    constexpr std::string_view probe = "import importlib.util as u; assert u.find_spec('numpy')";
    return has_python() && Workspace().shell(python_command() + " -I -", probe).status == 0;
}

bool has_tool(const std::string& name) {
    return access(("/usr/bin/" + name).c_str(), X_OK) == 0;
}

} // namespace bullpen::test
