#include "tournament/match/find_or_play.hpp"

#include "support/text.hpp"

namespace bullpen::tournament {

FoundMatch find_or_play(const MatchPlan& plan, languages::Builder& builder,
                        const std::optional<MatchLookup>& lookup) {
    if (!lookup) {
        return {play_match(plan, builder)};
    }
    const std::string name =
        match_name(plan.settings, builder.protection(), lookup->fingerprint, plan.round);
    if (!lookup->fresh && lookup->store.holds(name)) {
        try {
            return {lookup->store.read(name, plan.settings.rules), name, true};
        } catch (const std::runtime_error& error) {
            plan.warn(std::string(error.what()) + "; playing that match again");
        }
    }
    FoundMatch played{play_match(plan, builder), name};
    // Otherwise the match would be stored under the name of code that didn't play it.
    if (fingerprint_of(plan.entry, builder) != lookup->fingerprint) {
        throw std::runtime_error("the files of " + printable(plan.entry.name) +
                                 " changed during the run; run the command again");
    }
    lookup->store.write(name, played.match, plan.settings.rules);
    return played;
}

} // namespace bullpen::tournament
