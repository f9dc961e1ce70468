#include "tournament/play_command.hpp"

#include "support/text.hpp"

namespace bullpen::tournament {

std::string play_command(const config::Config& config, const config::Entry& entry, int round,
                         CodeId secret) {
    std::string flags;
    const auto add = [&](const std::string& flag, const std::string& value) {
        flags += " " + flag + (value.starts_with('-') ? "=" : " ") + shell_word(value);
    };
    add("--secret", config.settings.rules.text(secret));
    if (!config.file.empty()) {
        add("--config", config.file);
    }
    if (!config.file.empty() || config.settings.seed != config::Settings().seed) {
        add("--seed", config.settings.seed);
    }
    if (round != 1) {
        add("--round", std::to_string(round));
    }
    for (const auto& [name, value] : entry.typed_options) {
        add("--option", std::string(name).append("=").append(value));
    }
    for (const std::string& key : entry.typed_console) {
        add("--console", key);
    }
    const std::string& strategy = entry.from_config ? entry.name : entry.use;
    return "bullpen play" + (strategy.starts_with('-') ? flags + " -- " + shell_word(strategy)
                                                       : " " + shell_word(strategy) + flags);
}

} // namespace bullpen::tournament
