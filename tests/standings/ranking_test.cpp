#include "game/digits.hpp"
#include "standings/analyse.hpp"
#include "standings/results.hpp"
#include "support/random.hpp"
#include "tournament/match/rounds.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace bullpen::ranking_test {
namespace {

using namespace players;
using namespace config;
using namespace tournament;
using namespace standings;

Score score_of(std::vector<std::uint64_t> histogram, std::uint64_t unsolved = 0) {
    Score score{.guess_limit = 10, .histogram = std::move(histogram)};
    if (unsolved > 0) {
        score.verdicts[Verdict::error] = unsolved;
    }
    return score;
}

EntryRecord entry(std::string name, std::vector<Score> rounds) {
    return {.name = std::move(name), .rounds = std::move(rounds)};
}

/// Returns text such as "1:a 2:b -:c".
std::string ranking(std::vector<EntryRecord> records, RankBy rank_by = RankBy::mean) {
    std::string text;
    for (const Standing& standing : rank_records(std::move(records), {.rank_by = rank_by})) {
        text += text.empty() ? "" : " ";
        text += (standing.rank ? std::to_string(*standing.rank) : "-") + ':' + standing.record.name;
    }
    return text;
}

TEST(Ranking, FewerUnsolvedGamesBeatALowerMean) {
    EXPECT_EQ(ranking({entry("quick", {score_of({99}, 1)}), entry("sure", {score_of({0, 100})})}),
              "1:sure 2:quick");
}

TEST(Ranking, UnsolvedGamesCountAsAShareOfThosePlayed) {
    EXPECT_EQ(ranking({entry("1-in-4", {score_of({3}, 1)}),
                       entry("2-in-12", {score_of({3}, 1), score_of({3}, 1), score_of({4})})}),
              "1:2-in-12 2:1-in-4");
}

TEST(Ranking, ALowerMeanBeatsALowerWorstCase) {
    EXPECT_EQ(ranking({entry("even", {score_of({0, 4})}), entry("bold", {score_of({3, 0, 1})})}),
              "1:bold 2:even");
}

TEST(Ranking, TheWorstCaseDecidesBetweenEqualMeans) {
    EXPECT_EQ(ranking({entry("bold", {score_of({1, 0, 1})}), entry("even", {score_of({0, 2})})}),
              "1:even 2:bold");
}

TEST(Ranking, EqualsShareARankAndKeepTheirOrderWhateverTheirTime) {
    const Score middling = score_of({1, 2});
    EntryRecord slow = entry("slow", {middling, middling, middling});
    slow.cpu_seconds = 100;
    EXPECT_EQ(ranking({entry("last", {score_of({0, 3})}), slow, entry("fast", {middling}),
                       entry("first", {score_of({3})})}),
              "1:first 2:slow 2:fast 4:last");
}

TEST(Ranking, MeansThatRoundToOneDoubleStillDiffer) {
    // 1 + 1 / 10^10 against 1 + 1 / (10^10 + 1); the cross products also pass 2^64.
    const Score worse = score_of({9'999'999'999, 1});
    const Score better = score_of({10'000'000'000, 1});
    ASSERT_EQ(worse.mean(), better.mean());
    EXPECT_EQ(ranking({entry("worse", {worse}), entry("better", {better})}), "1:better 2:worse");
}

TEST(Ranking, EntriesThatDidNotPlayComeLastWithoutARank) {
    EXPECT_EQ(ranking({{.name = "broken", .status = PlayerStatus::broken},
                       entry("lost-all", {score_of({}, 5)}),
                       {.name = "declined", .status = PlayerStatus::unsupported}}),
              "1:lost-all -:broken -:declined");
    EXPECT_EQ(ranking({}), "");
}

TEST(Ranking, EachOrderHasItsOwnWinner) {
    // In duels, gambler scores 0.7 against steady and 0.665 against quick; quick 0.7 against
    // steady.
    const std::vector field{entry("steady", {score_of({0, 0, 10})}),
                            entry("quick", {score_of({1, 6, 0, 3})}),
                            entry("gambler", {score_of({7, 0, 0, 0, 0, 0, 0, 0, 3})})};
    EXPECT_EQ(ranking(field, RankBy::mean), "1:quick 2:steady 3:gambler");
    EXPECT_EQ(ranking(field, RankBy::worst), "1:steady 2:quick 3:gambler");
    EXPECT_EQ(ranking(field, RankBy::duel), "1:gambler 2:quick 3:steady");
}

TEST(Duels, AnUnsolvedGameLosesToAnySolvedOneAndDrawsWithAnother) {
    const Duel result = duel(score_of({1}, 1), score_of({0, 0, 3}, 1));
    EXPECT_DOUBLE_EQ(result.win, 0.5);
    EXPECT_DOUBLE_EQ(result.draw, 0.125);
    EXPECT_DOUBLE_EQ(result.loss, 0.375);
}

TEST(Duels, EntropyBeatsTheSieveAsASeparateProgramFound) {
    const Duel result = duel(score_of({1, 5, 62, 611, 2483, 1779, 98, 1}),
                             score_of({1, 13, 108, 596, 1668, 1768, 752, 129, 5}));
    EXPECT_NEAR(result.win, 0.439147, 5e-7);
    EXPECT_NEAR(result.draw, 0.304377, 5e-7);
    EXPECT_NEAR(result.score(), 0.591336, 5e-7);
}

TEST(Duels, ACertainLossScoresExactlyZeroAndAnEvenDuelAHalf) {
    RandomStream stream(hash_fields({"certain loss"}), "");
    for (int trial = 0; trial < 200; ++trial) {
        const Score quick = score_of({stream.below(999), stream.below(999), stream.below(999), 1});
        const Score slow = score_of({0, 0, 0, 0, stream.below(999), 1}, stream.below(999));
        EXPECT_EQ(duel(slow, quick).score(), 0);
        EXPECT_EQ(duel(quick, slow).score(), 1);
        EXPECT_EQ(duel(slow, slow).score(), 0.5);
        const std::vector<double> averages = round_robin(std::vector{slow, quick});
        EXPECT_EQ(averages, (std::vector{0.0, 1.0}));
        EXPECT_FALSE(std::signbit(averages[0]));
    }
}

TEST(Duels, TheRoundRobinAveragesTheDuelsWhateverTheOrderOfEntries) {
    RandomStream stream(hash_fields({"round robin"}), "");
    std::vector<Score> scores(30);
    for (Score& score : scores) {
        score = score_of({stream.below(99), stream.below(99), 1}, stream.below(3));
    }
    const std::vector<double> averages = round_robin(scores);
    for (std::size_t own = 0; own < scores.size(); ++own) {
        double sum = 0;
        for (std::size_t other = 0; other < scores.size(); ++other) {
            sum += own == other ? 0 : duel(scores[own], scores[other]).score();
        }
        EXPECT_NEAR(averages[own], sum / 29, 1e-12);
    }
    EXPECT_EQ(round_robin(std::vector(scores.rbegin(), scores.rend())),
              std::vector(averages.rbegin(), averages.rend()));
}

// The 97.5% points of Student's t, from a table, by degrees of freedom.
constexpr double t1 = 12.7062;
constexpr double t2 = 4.3027;
constexpr double t4 = 2.7764;
constexpr double t9 = 2.2622;

/// Ranks one entry in a game that has ten codes.
Standing standing_of(std::vector<Score> rounds, bool random, Secrets secrets) {
    return rank_records({{.random = random, .rounds = std::move(rounds)}},
                        {.secrets = std::move(secrets), .rules = Rules{.length = 1}})
        .at(0);
}

Standing of_fixed(std::vector<Score> rounds, Secrets secrets) {
    return standing_of(std::move(rounds), false, std::move(secrets));
}

Standing of_random(std::vector<Score> rounds, Secrets secrets = AllSecrets{}) {
    return standing_of(std::move(rounds), true, std::move(secrets));
}

void expect_estimate(const Standing& standing, double mean, double margin) {
    EXPECT_EQ(standing.precision, Precision::estimated);
    ASSERT_TRUE(standing.interval);
    EXPECT_NEAR(standing.interval->low, mean - margin, 2e-4);
    EXPECT_NEAR(standing.interval->high, mean + margin, 2e-4);
}

void expect_no_interval(const Standing& standing, Precision precision) {
    EXPECT_EQ(standing.precision, precision);
    EXPECT_FALSE(standing.interval);
}

TEST(Uncertainty, AFixedStrategyOnAllSecretsOrAListIsExact) {
    expect_no_interval(of_fixed({score_of({1, 4, 5})}, AllSecrets{}), Precision::exact);
    expect_no_interval(of_fixed({score_of({1, 1})}, std::vector{pack(Code("0")), pack(Code("1"))}),
                       Precision::exact);
}

TEST(Uncertainty, ARandomStrategyHasTheSpreadOfItsRounds) {
    // Means of 1, 2 and 3 have a variance of 1, however the games within a round vary.
    const std::vector rounds{score_of({4}), score_of({2, 0, 2}), score_of({0, 0, 4})};
    expect_estimate(of_random(rounds), 2, t2 * std::sqrt(1.0 / 3));
    expect_estimate(of_random(rounds, Sample{4}), 2, t2 * std::sqrt(1.0 / 3));
}

TEST(Uncertainty, RoundsWithOneMeanEachCount) {
    // Means of 1, 1 and 4: the variance is (1 + 1 + 4) / 2.
    expect_estimate(of_random({score_of({2}), score_of({2}), score_of({0, 0, 0, 2})}), 2, t2);
}

TEST(Uncertainty, AFixedStrategyOnASampleHasTheSpreadOfItsGames) {
    // Games of 1 to 5 guesses have a variance of 2.5, and they are half of all games.
    expect_estimate(of_fixed({score_of({1, 1, 1, 1, 1})}, Sample{5}), 3,
                    t4 * std::sqrt(2.5 / 5 * 0.5));
}

TEST(Uncertainty, SamplesThatAddUpToAllSecretsAreStillSamples) {
    const Score round = score_of({1, 1, 1, 1, 1});
    expect_estimate(of_fixed({round, round}, Sample{5}), 3, t9 * std::sqrt(20.0 / 9 / 10 * 0.5));
}

TEST(Uncertainty, AnUnsolvedGameCountsAsOneGuessPastTheLimit) {
    // Games of 1 and 11 guesses have a variance of 50.
    expect_estimate(of_fixed({score_of({1}, 1)}, Sample{2}), 6, t1 * std::sqrt(50.0 / 2 * 0.8));
}

TEST(Uncertainty, OneObservationIsUnknown) {
    expect_no_interval(of_random({score_of({1, 4, 5})}), Precision::unknown);
    expect_no_interval(of_fixed({score_of({0, 1})}, Sample{1}), Precision::unknown);
}

TEST(Uncertainty, ObservationsWithNoSpreadAreUnknown) {
    const Score tenths = score_of({9, 1}); // a mean that no double holds
    expect_no_interval(of_random({tenths, tenths, tenths}), Precision::unknown);
    expect_no_interval(of_fixed({score_of({0, 0, 5})}, Sample{5}), Precision::unknown);
    expect_no_interval(of_fixed({score_of({}, 5)}, Sample{5}), Precision::unknown);
}

TEST(Uncertainty, AnEntryThatDidNotPlayHasNoInterval) {
    const auto standings = rank_records({{.status = PlayerStatus::broken}}, {.secrets = Sample{5}});
    EXPECT_FALSE(standings.at(0).interval);
}

constexpr int trials = 4000; // so a coverage of 95% is measured to about 0.35%

bool covers(const Standing& standing, double mean) {
    return standing.interval && standing.interval->low <= mean && mean <= standing.interval->high;
}

TEST(Uncertainty, IntervalsOfARandomStrategyCoverItsTrueMean95TimesIn100) {
    RandomStream stream(hash_fields({"coverage"}), "");
    int covered = 0;
    for (int trial = 0; trial < trials; ++trial) {
        std::vector rounds(5, score_of(std::vector<std::uint64_t>(7)));
        for (Score& round : rounds) {
            // The luck of the opening is shared by all the games of a round.
            const auto luck = stream.below(2) + stream.below(2) + stream.below(2);
            for (int game = 0; game < 10; ++game) {
                ++round.histogram[luck + stream.below(4)];
            }
        }
        covered += covers(of_random(rounds), 1 + 1.5 + 1.5) ? 1 : 0;
    }
    EXPECT_NEAR(double(covered) / trials, 0.95, 0.012);
}

TEST(Uncertainty, IntervalsOfSamplesCoverTheTrueMean95TimesIn100) {
    // Half of 100 codes, where the finite population matters. A code takes its last digit + 1.
    Settings settings{.secrets = Sample{50}, .rules = Rules{.length = 2, .repeats = true}};
    for (const int rounds : {1, 3}) {
        int covered = 0;
        for (int trial = 0; trial < trials; ++trial) {
            settings.seed = std::to_string(trial);
            EntryRecord record{.rounds =
                                   std::vector(rounds, score_of(std::vector<std::uint64_t>(10)))};
            for (int round = 1; round <= rounds; ++round) {
                for (const PackedCode secret : secrets_of(settings, round)) {
                    ++record.rounds[round - 1].histogram[unpack(secret, 2)[1]];
                }
            }
            covered += covers(rank_records({record}, settings).at(0), 5.5) ? 1 : 0;
        }
        EXPECT_NEAR(double(covered) / trials, 0.95, 0.012) << rounds;
    }
}

/// Each round is 100 games, of which this many take two guesses and the rest one.
EntryRecord random_entry(const std::vector<std::uint64_t>& slow_games) {
    EntryRecord record{.random = true};
    for (const std::uint64_t slow : slow_games) {
        record.rounds.push_back(score_of({100 - slow, slow}));
    }
    return record;
}

Gap gap_between(const EntryRecord& a, const EntryRecord& b) {
    Results results{.settings = {.rounds = int(std::max(a.rounds.size(), b.rounds.size()))}};
    results.standings = rank_records({a, b}, results.settings);
    return gaps_of(results, MatchStore("")).at(0);
}

// Student's sleep data of 1908, in tenths of an hour, plus 20. The p-values are those of R's
// t.test.
const EntryRecord first_drug = random_entry({27, 4, 18, 8, 19, 54, 57, 28, 20, 40});
const EntryRecord second_drug = random_entry({39, 28, 31, 21, 19, 64, 75, 36, 66, 54});

TEST(Gaps, RandomStrategiesAreComparedRoundByRound) {
    const Gap gap = gap_between(first_drug, second_drug); // unpaired, p would be 0.079
    EXPECT_EQ(gap.significance, Significance::significant);
    EXPECT_NEAR(gap.difference, 0.158, 1e-12);
    EXPECT_NEAR(gap.p_value.value(), 0.002833, 5e-7);
    EXPECT_FALSE(gap.rounds_needed);
}

TEST(Gaps, AFixedStrategysOneMatchIsUsedForEveryRound) {
    const Gap gap = gap_between(first_drug, entry("fixed", {score_of({80, 20})}));
    EXPECT_EQ(gap.significance, Significance::insignificant);
    EXPECT_NEAR(gap.p_value.value(), 0.2176, 5e-5);
    EXPECT_EQ(gap.rounds_needed, 45); // 10 * ((1.96 + 0.8416) / t)^2, where t is 1.3257
}

TEST(Gaps, AreExactForFixedStrategiesAndUnknownAfterOneRandomRound) {
    const EntryRecord fixed = entry("fixed", {score_of({80, 20})});
    EXPECT_EQ(gap_between(fixed, fixed).significance, Significance::exact);
    EXPECT_EQ(gap_between(fixed, random_entry({30})).significance, Significance::unknown);
}

TEST(Gaps, NoNumberOfRoundsIsPromisedForAGapOfZero) {
    const Gap gap = gap_between(random_entry({10, 30}), random_entry({30, 10}));
    EXPECT_EQ(gap.significance, Significance::insignificant);
    EXPECT_FALSE(gap.rounds_needed);
}

TEST(Analysis, LeavesOutTheCodebreakerGamePastFourMillionSecrets) {
    Results results{.settings = {.rules = Rules{7, 0, 8, true, true}}};
    results.standings = rank_records({entry("lone", {score_of({1})})}, results.settings);
    const Analysis analysis = analyse(results, MatchStore(""));
    EXPECT_FALSE(analysis.code_game);
    EXPECT_TRUE(analysis.duel_game);
}

} // namespace
} // namespace bullpen::ranking_test
