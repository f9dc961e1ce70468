#include "config/sweep.hpp"

#include "config/config.hpp"
#include "config/syntax.hpp"

#include <fmt/format.h>

#include <set>

namespace bullpen::config {

std::size_t count_settings(const Sweep& sweep) {
    std::size_t count = 1;
    for (const SweptOption& option : sweep) {
        count *= option.values.size();
    }
    return count;
}

std::optional<std::string> why_not_swept(const SweptOption& option, const Sweep& sweep) {
    // Each name and value becomes a part of the entries' names.
    constexpr std::size_t most_options = 16;
    constexpr std::size_t longest_text = 256;
    const std::string name = excerpt(option.name);
    if (sweep.size() == most_options) {
        return fmt::format("a sweep may have at most {} options; remove some", most_options);
    }
    if (option.values.empty()) {
        return fmt::format("the option {} has no values to sweep; give it at least one", name);
    }
    std::set<std::string_view> seen;
    for (const std::string& value : option.values) {
        if (value.size() > longest_text || option.name.size() > longest_text) {
            return fmt::format("the name or a value of {} is over the limit of {} bytes for a "
                               "sweep; shorten it",
                               name, longest_text);
        }
        if (!seen.insert(value).second) {
            return fmt::format("the option {} has the value {} twice; remove one", name,
                               excerpt(value));
        }
    }
    if (const std::size_t count = count_settings(sweep) * option.values.size();
        count > max_entries) {
        return fmt::format(
            "this makes {} settings, over the limit of {} entries; remove some values", count,
            max_entries);
    }
    return std::nullopt;
}

} // namespace bullpen::config
