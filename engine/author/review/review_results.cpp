#include "author/review/review_results.hpp"

#include "author/review/reviewer.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"
#include "tournament/match/match_store.hpp"
#include "tournament/match/review_store.hpp"

namespace bullpen::author {

void review_results(standings::Results& results, const tournament::RunOptions& options,
                    const tournament::Log& log) {
    if (const GameRules& rules = results.settings.rules; !rules.can_be_listed()) {
        log.warn(report::needs_every_code("--review", rules));
        return;
    }
    languages::Builder builder(options.paths, results.protection);
    Reviewer reviewer(results.settings, builder, options.jobs);
    const std::size_t players = results.ranked().size();
    std::size_t incomplete = 0;
    for (std::size_t place = 0; place < players; ++place) {
        standings::Standing& standing = results.standings[place];
        const std::string& name = standing.record.matches.front();
        const tournament::Match match =
            tournament::MatchStore(options.out).read(name, results.settings.rules);
        if (match.trees.size() != 1) {
            log.warn(standing.record.name +
                     " isn't reviewed, because its games form no single tree");
            continue;
        }
        standing.review = reviewer.review_briefly(match.trees.front());
        tournament::ReviewStore(options.out).write(name, *standing.review);
        incomplete += standing.review->unknown_nodes.empty() ? 0 : 1;
        if (options.progress) {
            options.progress(double(place + 1) / double(players));
        }
    }
    if (incomplete > 0) {
        log.notice("Some losses of " + counted(incomplete, "entry") +
                   " are unknown; `bullpen review` searches for longer, and a later run uses that");
    }
}

} // namespace bullpen::author
