#include "entries/swept_entries.hpp"

#include <fmt/format.h>

namespace bullpen::entries {

std::vector<config::Entry> swept_entries(const config::Entry& entry, const config::Sweep& sweep) {
    std::vector<config::Entry> entries{entry};
    config::SweepLabel label{.name = entry.name};
    for (const auto& [name, values] : sweep) {
        label.options.push_back(name);
        const char separator = label.options.size() == 1 ? ':' : ',';
        std::vector<config::Entry> extended;
        for (const config::Entry& partial : entries) {
            for (const std::string& value : values) {
                config::Entry& added = extended.emplace_back(partial);
                added.name += fmt::format("{}{}={}", separator, name, value);
                added.options[name] = value;
                added.sweep = label;
            }
        }
        entries = std::move(extended);
    }
    return entries;
}

} // namespace bullpen::entries
