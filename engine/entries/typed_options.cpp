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

} // namespace

StrategyWord read_strategy_word(const std::string& word, const config::Config& config) {
    const std::size_t equals = word.rfind('=');
    const std::size_t colon = equals == std::string::npos ? equals : word.rfind(':', equals);
    if (std::error_code unreadable;
        colon == std::string::npos || fs::exists(word, unreadable) ||
        std::ranges::count(config.entries, word, &config::Entry::name) > 0) {
        return {word};
    }
    return {word.substr(0, colon), split_at_commas(word.substr(colon + 1))};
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
