// One strategy in one round.
#pragma once

#include "host/compile/builder.hpp"
#include "host/host.hpp"
#include "referee/walk.hpp"
#include "tournament/config.hpp"

namespace bullpen {

struct Match {
    Conduct conduct{};
    Walk walk{}; ///< empty unless it played
};

/// How to host an entry in a round, which counts from 1. Compiles it if need be.
Launch launch_for(const Entry& entry, const Settings& settings, int round, Builder& builder,
                  Flavour flavour = Flavour::release);

/// One, if after the first the others could only repeat it.
int rounds_to_play(const Settings& settings, const Conduct& first);

Match play_match(const Launch& launch, std::vector<Packed> secrets,
                 const GamesEnded& games_ended = {});

/// For a command about one strategy: throws if it is broken or declined the rules, and says why.
void require_played(const std::string& name, const Conduct& conduct);

} // namespace bullpen
