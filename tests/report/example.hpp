// Results small enough to check by eye.
#pragma once

#include "game/digits.hpp"
#include "harness/turns.hpp"
#include "standings/results.hpp"

namespace bullpen::test {

using namespace players;
using namespace tournament;
using namespace standings;
using namespace report;

/// Solved four games, in 1, 2, 2 and 2 guesses.
inline Standing winner(std::string name) {
    const Score score{.guess_limit = 9, .histogram = {1, 3}};
    return {.rank = 1,
            .record = {.name = std::move(name), .rounds = {score}, .cpu_seconds = 0.25},
            .score = score,
            .duel_score = 0.75};
}

inline Results only(Standing standing) {
    return {.standings = {std::move(standing)}};
}

/// Left three of four games unsolved.
inline Standing faulty() {
    const Score score{.guess_limit = 9,
                      .histogram = {0, 1},
                      .verdicts = {{Verdict::out_of_guesses, 1}, {Verdict::error, 2}}};
    const auto thrown = [](int cows, const std::string& secret) {
        return ReportedFault{.fault = {.verdict = Verdict::error,
                                       .message = "no idea",
                                       .history = {pack_turn({Code("0123"), {0, cows}})},
                                       .secret = pack(Code(secret)),
                                       .games = 1},
                             .command = "bullpen play shaky --secret " + secret};
    };
    return {.rank = 3,
            .record = {.name = "shaky",
                       .random = true,
                       .rounds = {score},
                       .matches = {"aa"},
                       .faults = {thrown(1, "1456"), thrown(2, "1045")},
                       .cpu_seconds = 12},
            .score = score,
            .precision = Precision::unknown};
}

/// An exact figure, an estimate, faults and an entry that didn't play.
inline Results example() {
    Standing first = winner("first");
    first.record.author = "Team 1";
    first.record.description = "Guesses well";
    first.record.options = {{"opening", "1234"}};
    first.record.plugin_hash = "ff";
    first.record.matches = {"cc"};

    const Score round{.guess_limit = 9, .histogram = {0, 4}};
    const Standing dice{.rank = 2,
                        .record = {.name = "dice",
                                   .random = true,
                                   .rounds = {round, round},
                                   .matches = {"cc", "bb"}},
                        .score = {.guess_limit = 9, .histogram = {0, 8}},
                        .precision = Precision::estimated,
                        .interval = Interval{1.5, 2.5}};

    const Standing broken{.record = {.name = "typo",
                                     .status = PlayerStatus::broken,
                                     .reason = "\nno main\r\nat all"}};
    return {.standings = {first, dice, faulty(), broken}};
}

} // namespace bullpen::test
