#include "report/sweeps.hpp"

#include <map>

namespace bullpen::report {

std::vector<SweepResult> sweeps_of(const standings::Results& results) {
    using FixedOptions = std::map<std::string, std::string>;
    std::map<std::pair<config::SweepLabel, FixedOptions>, std::vector<std::size_t>> groups;
    for (std::size_t place = 0; place < results.standings.size(); ++place) {
        const tournament::EntryRecord& record = results.standings[place].record;
        if (record.sweep.options.empty()) {
            continue;
        }
        FixedOptions fixed = record.options;
        for (const std::string& option : record.sweep.options) {
            fixed.erase(option);
        }
        groups[{record.sweep, std::move(fixed)}].push_back(place);
    }
    std::vector<SweepResult> sweeps;
    sweeps.reserve(groups.size());
    for (auto& [key, places] : groups) {
        sweeps.push_back({key.first, std::move(places)});
    }
    return sweeps;
}

bool has_best_setting(const SweepResult& sweep, const standings::Results& results) {
    return sweep.places.size() > 1 && results.standings[sweep.places.front()].rank;
}

} // namespace bullpen::report
