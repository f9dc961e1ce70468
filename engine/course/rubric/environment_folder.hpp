#pragma once

#include <toml++/toml.h>

namespace bullpen::course {

/// For a copy of a config that goes to another machine, which lacks this one's virtual environment.
void remove_environment_folder(toml::table& top);

} // namespace bullpen::course
