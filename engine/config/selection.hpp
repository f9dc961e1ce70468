// What the command line adds to a tournament file.
#pragma once

#include "config/config.hpp"

#include <optional>

namespace bullpen::config {

struct Selection {
    fs::path config{};                     ///< may be empty
    std::vector<std::string> strategies{}; ///< bundled names, paths, or entries of the config
    std::vector<std::string> options{};    ///< "NAME=VALUE", for each of those strategies
    std::optional<std::string> seed{};
    std::vector<std::string> console{}; ///< "KEY=VALUE", for every program
    std::vector<std::string> sweeps{};  ///< "NAME=VALUE,VALUE", for each of those strategies
};

} // namespace bullpen::config
