// A sweep plays one strategy with each combination of some options' values. One such combination
// is a setting.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace bullpen::config {

struct SweptOption {
    std::string name;
    std::vector<std::string> values{};
};

/// The options are in the order in which the user wrote them. An empty sweep has one setting.
using Sweep = std::vector<SweptOption>;

/// Says which sweep made an entry. Both fields are empty if none did.
struct SweepLabel {
    std::string name{}; ///< the name that the entry would have without the sweep
    std::vector<std::string> options{};

    friend auto operator<=>(const SweepLabel&, const SweepLabel&) = default;
};

std::size_t count_settings(const Sweep& sweep);

/// Returns the reason, if this option can't be added to the sweep. It is printable.
std::optional<std::string> why_not_swept(const SweptOption& option, const Sweep& sweep);

} // namespace bullpen::config
