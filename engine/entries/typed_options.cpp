#include "entries/typed_options.hpp"

#include "config/syntax.hpp"
#include "entries/swept_entries.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace bullpen::entries {
namespace {

std::vector<std::string> split_at_commas(const std::string& text) {
    std::vector<std::string> parts;
    boost::split(parts, text, [](char letter) { return letter == ','; });
    for (std::string& part : parts) {
        boost::trim(part);
    }
    return parts;
}

/// Reads the options of one entry, and lets each be set only once.
class OptionReader {
public:
    explicit OptionReader(const config::Entry& entry)
        : names_(entry.sweep.options.begin(), entry.sweep.options.end()) {}

    /// `source` is the flag or the word that holds the text, and `form` is what it should look
    /// like.
    std::pair<std::string, std::string> read(const std::string& source, const std::string& text,
                                             std::string_view form) {
        const std::size_t equals = text.find('=');
        if (equals == 0 || equals == std::string::npos) {
            fail(source, text, fmt::format("expected {}", form));
        }
        const std::string name = text.substr(0, equals);
        if (!names_.insert(name).second) {
            fail(source, text,
                 fmt::format("the option {} is given twice; to try several values, list them in "
                             "one --sweep, as in: bullpen run mine.cpp --sweep power=1,2",
                             config::excerpt(name)));
        }
        return {name, text.substr(equals + 1)};
    }

    void add_to_sweep(const std::string& source, const std::string& text, std::string_view form) {
        const auto [name, values] = read(source, text, form);
        config::SweptOption option{name, split_at_commas(values)};
        if (std::ranges::any_of(option.values, &std::string::empty)) {
            fail(source, text, fmt::format("a value is missing; expected {}", form));
        }
        if (const auto reason = config::why_not_swept(option, sweep_)) {
            fail(source, text, *reason);
        }
        sweep_.push_back(std::move(option));
    }

    const config::Sweep& sweep() const { return sweep_; }

private:
    [[noreturn]] static void fail(const std::string& source, const std::string& text,
                                  std::string_view problem) {
        constexpr std::size_t longest_shown = 100;
        throw UsageError(fmt::format("{}{}: {}", printable(source),
                                     shell_word(beginning_of(text, longest_shown)), problem));
    }

    std::set<std::string> names_;
    config::Sweep sweep_;
};

bool is_file_or_entry(const std::string& name, const config::Config& config) {
    std::error_code unreadable;
    return fs::exists(name, unreadable) ||
           std::ranges::count(config.entries, name, &config::Entry::name) > 0;
}

bool has_setting(const config::Entry& entry, const std::string& setting) {
    const std::string between_commas = ',' + setting + ',';
    return entry.name.size() == entry.sweep.name.size() + 1 + setting.size() &&
           std::ranges::all_of(entry.sweep.options, [&](const std::string& option) {
               return between_commas.find(fmt::format(
                          ",{}={},", option, entry.options.at(option))) != std::string::npos;
           });
}

/// Finds the entry of one of the config's sweeps, whatever the order of its options. Returns null
/// if there is no sweep of this name.
const config::Entry* entry_of_sweep(const std::string& name, const std::string& setting,
                                    const config::Config& config) {
    const config::Entry* example = nullptr;
    for (const config::Entry& entry : config.entries) {
        if (!entry.sweep.options.empty() && entry.sweep.name == name) {
            if (has_setting(entry, setting)) {
                return &entry;
            }
            example = &entry;
        }
    }
    if (example != nullptr && !is_file_or_entry(name, config) && !example->bundled) {
        throw UsageError(fmt::format(
            "the sweep {} has no setting {}; name one of its entries, such as {}",
            config::excerpt(name), config::excerpt(setting), config::excerpt(example->name)));
    }
    return nullptr;
}

} // namespace

StrategyWord read_strategy_word(const std::string& word, const config::Config& config) {
    const std::size_t last_equals = word.rfind('=');
    if (last_equals == std::string::npos || is_file_or_entry(word, config)) {
        return {word};
    }
    // Both a path and a value may hold a colon.
    std::size_t colon = word.find(':');
    while (colon < last_equals && !is_file_or_entry(word.substr(0, colon), config)) {
        colon = word.find(':', colon + 1);
    }
    colon = colon < last_equals ? colon : word.rfind(':', word.find('='));
    if (colon == std::string::npos) {
        return {word};
    }
    const std::string strategy = word.substr(0, colon);
    const std::string setting = word.substr(colon + 1);
    if (const config::Entry* entry = entry_of_sweep(strategy, setting, config)) {
        return {entry->name};
    }
    return {strategy, split_at_commas(setting)};
}

std::vector<config::Entry> with_typed_options(config::Entry entry, const StrategyWord& word,
                                              const config::Selection& selection) {
    OptionReader reader(entry);
    for (const std::string& text : word.setting) {
        reader.add_to_sweep(word.strategy + ':', text, "NAME=VALUE, such as mine.cpp:power=2");
    }
    for (const std::string& text : selection.sweeps) {
        reader.add_to_sweep("--sweep ", text, "NAME=VALUE,VALUE, such as power=1.5,2");
    }
    for (const std::string& text : selection.options) {
        const auto [name, value] =
            reader.read("--option ", text, "NAME=VALUE, such as opening=1234");
        entry.options[name] = entry.typed_options[name] = value;
    }
    if (entry.from_config && !reader.sweep().empty()) {
        // `bullpen play` knows it only by its name in the file.
        entry.use = entry.name;
        entry.from_config = false;
    }
    std::vector<config::Entry> entries = swept_entries(entry, reader.sweep());
    for (config::Entry& swept : entries) {
        for (const config::SweptOption& option : reader.sweep()) {
            swept.typed_options[option.name] = swept.options.at(option.name);
        }
    }
    return entries;
}

} // namespace bullpen::entries
