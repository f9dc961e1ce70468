#include "tournament/match.hpp"

#include "support/text.hpp"
#include "tournament/rounds.hpp"

#include <fmt/core.h>

namespace bullpen {

Launch launch_for(const Entry& entry, const Settings& settings, int round, Builder& builder,
                  Flavour flavour) {
    Plugin plugin = builder.build(source_of(entry), flavour);
    for (const fs::path& file : files_of(entry)) {
        plugin.readable.push_back(entry.folder / file);
    }
    plugin.options.insert(entry.options.begin(), entry.options.end());
    return {.worker = {.arguments = {builder.layout().worker()},
                       .environment = plugin.environment,
                       .folder = entry.folder,
                       .inherit = settings.sandbox == SandboxMode::off && !guest_user()},
            .setup = {.library = plugin.library,
                      .rules = settings.rules,
                      .options = plugin.options,
                      .key = worker_key(settings, round),
                      .policy = plugin_policy(plugin.library, plugin.readable,
                                              settings.limits.memory_mib),
                      .protection = builder.protection(),
                      .withheld = entry.terms.withheld},
            .limits = settings.limits,
            .broken = plugin.broken};
}

int rounds_to_play(const Settings& settings, const Conduct& first) {
    const bool varies = first.drew_random || std::holds_alternative<Sample>(settings.secrets);
    return first.status == Status::played && varies ? settings.rounds : 1;
}

Match play_match(const Launch& launch, std::vector<Packed> secrets, const GamesEnded& games_ended) {
    Host host(launch);
    Match match;
    if (host.conduct().status == Status::played) {
        match.walk =
            walk(launch.setup.rules, std::move(secrets), launch.limits.guesses, host, games_ended);
    }
    match.conduct = host.finish();
    return match;
}

void require_played(const std::string& name, const Conduct& conduct) {
    if (conduct.status != Status::played) {
        throw std::runtime_error(fmt::format("{} is {}: {}", printable(name),
                                             name_of(conduct.status),
                                             printable_lines(conduct.reason)));
    }
}

} // namespace bullpen
