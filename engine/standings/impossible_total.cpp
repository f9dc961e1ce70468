// A random entry may beat the optimum by luck, if each game has its own process and so its own
// tree. For independent games and any r > 0, Chernoff's bound says:
//
//     P(every game takes at most w guesses, and their total is at most t) <= exp(r t) M^games
//
// M is the mean, over the secrets and the entry's choices, of a weight: exp(-r y) for a game that
// takes y <= w guesses, and 0 for any other. We take the largest M that these two facts allow:
//
// - A tree solves at most a^(y-1) secrets with guess y, if a guess has a answers that don't win.
// - An entry could start again after w guesses, and finish within `guesses_that_suffice` more. So
//   if every other game counts as that long, the mean is at least the optimum's.
#include "standings/impossible_total.hpp"

#include "standings/optimum.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace bullpen::standings {
namespace {

struct GameLength {
    double guesses = 0;
    double most_share = 1; ///< of the secrets
    double weight = 0;
};

/// At least M, for any price >= 0. Each guess above the optimum's mean earns the price, and on
/// average that can't lower the weight. Then the best lengths get all the share that they can.
double weight_at_price(std::vector<GameLength> lengths, double optimum, double price) {
    for (GameLength& length : lengths) {
        length.weight += price * (length.guesses - optimum);
    }
    std::ranges::sort(lengths, std::greater(), &GameLength::weight);
    double sum = 0;
    double share_left = 1;
    for (const GameLength& length : lengths) {
        const double share = std::min(share_left, length.most_share);
        sum += share * length.weight;
        share_left -= share;
    }
    return sum;
}

/// The best price makes a short game worth as much as one of the two longest.
double largest_mean_weight(const std::vector<GameLength>& lengths, double optimum) {
    double least = weight_at_price(lengths, optimum, 0);
    for (std::size_t high = lengths.size() - 2; high < lengths.size(); ++high) {
        for (std::size_t low = 0; low < std::min<std::size_t>(high, guesses_that_suffice); ++low) {
            const double price = (lengths[low].weight - lengths[high].weight) /
                                 (lengths[high].guesses - lengths[low].guesses);
            least = std::min(least, weight_at_price(lengths, optimum, price));
        }
    }
    return least;
}

/// An upper bound on the chance that an honest entry does as well as this in `games` games.
double chance_of(const Score& score, double games, const Optimum& optimum, const GameRules& rules) {
    const double answers = rules.most_answers() - 1;
    std::vector<GameLength> lengths;
    for (int guesses = 1; guesses <= score.worst(); ++guesses) {
        lengths.push_back({.guesses = double(guesses),
                           .most_share = std::pow(answers, guesses - 1) / double(optimum.games)});
    }
    lengths.push_back({.guesses = double(score.worst() + guesses_that_suffice)});
    double exponent = 0;
    constexpr int rates = 64; // Each gives a true bound. They run from 4 down to about 0.0001.
    for (int step = 0; step < rates; ++step) {
        const double rate = std::exp2(2 - (step / 4.0));
        for (GameLength& length : std::span(lengths).first(lengths.size() - 1)) {
            length.weight = std::exp(-rate * length.guesses);
        }
        exponent = std::min(exponent, (rate * score.mean()) +
                                          std::log(largest_mean_weight(lengths, optimum.mean())));
    }
    // The longest game wasn't fixed beforehand, so each length that it could have had counts.
    return score.guess_limit * std::exp(games * exponent);
}

/// A list of every code is the same game as "all", unless some codes count more than others.
std::optional<Optimum> optimum_for_secrets(const config::Settings& settings) {
    const std::vector<CodeId>* list = config::listed_secrets(settings.secrets);
    const auto* counted = std::get_if<CountedSecrets>(&settings.secrets);
    const bool is_whole = list != nullptr && list->size() == settings.rules.count_secrets() &&
                          (counted == nullptr ||
                           std::ranges::min(counted->counts) == std::ranges::max(counted->counts));
    return is_whole ? known_optimum({.rules = settings.rules}) : known_optimum(settings);
}

} // namespace

void disqualify_if_impossible(tournament::EntryRecord& record, const config::Settings& settings) {
    const std::optional<Optimum> optimum = optimum_for_secrets(settings);
    if (!optimum || record.status != players::PlayerStatus::played || record.rounds.empty()) {
        return;
    }
    Score score;
    for (const Score& round : record.rounds) {
        score += round;
    }
    const std::uint64_t least_total = optimum->total * (score.games() / optimum->games);
    if (score.unsolved() > 0 || score.games() % optimum->games != 0 ||
        score.total() >= least_total) {
        return;
    }
    // A secret that counts several times is still played only once.
    const auto games = double(optimum->games * record.rounds.size());
    if (record.varies() &&
        chance_of(score, games, *optimum, settings.rules) >= least_believable_chance) {
        return;
    }
    record.status = players::PlayerStatus::disqualified;
    record.reason = fmt::format(
        "its total of {} guesses is below the optimum of {}, which is impossible without knowing "
        "something about the secrets{}",
        score.total(), least_total,
        record.varies() ? " (the chance of such luck is below one in a million)" : "");
    record.rounds.clear();
}

} // namespace bullpen::standings
