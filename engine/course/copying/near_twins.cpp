#include "course/copying/near_twins.hpp"

#include "course/grading/grading.hpp"
#include "report/text/csv_writer.hpp"
#include "solver/textbook_guesses.hpp"
#include "support/text.hpp"
#include "tournament/match/match_store.hpp"
#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <fmt/ranges.h>
#include <set>
#include <unordered_map>

namespace bullpen::course {
namespace {

constexpr std::uint64_t most_codes_compared = 100'000;
constexpr std::size_t most_positions_kept = 1000;   ///< of one tree, nearest to the root
constexpr std::size_t most_positions_examined = 30; ///< for one pair, the largest
constexpr std::size_t fewest_unusual_guesses = 3;
constexpr std::size_t most_evidence = 5;

struct Choice {
    PackedHistory history{};
    CodeId guess = 0;
    std::uint32_t games = 0;
};
/// What one entry guesses in its larger positions, by a hash of the position's history.
using Choices = std::unordered_map<std::size_t, Choice>;

/// The opening is left out, because many students choose the same one.
Choices choices_of(const EntryRecord& record, const tournament::MatchStore& store,
                   const GameRules& rules) {
    const std::uint64_t codes = rules.count_secrets();
    // Random strategies that were written apart can still draw the same numbers.
    if (record.status != PlayerStatus::played || record.varies()) {
        return {};
    }
    const tournament::Match match = store.read(record.matches.front(), rules);
    const Tree& tree = match.trees.at(0);
    Choices choices;
    for (std::uint32_t index = 1; index < tree.size() && choices.size() < most_positions_kept;
         ++index) {
        const Node& node = tree[index];
        if (node.verdict ||
            node.games * codes < solver::TextbookGuesses::fewest_candidates * tree.front().games) {
            continue;
        }
        Choice choice{.guess = node.guess, .games = node.games};
        history_of_node(tree, index, choice.history);
        std::size_t position = 0;
        for (const auto& [guess, answer] : choice.history) {
            boost::hash_combine(position, std::pair(guess, answer));
        }
        choices.emplace(position, std::move(choice));
    }
    return choices;
}

class TrialComparison {
public:
    TrialComparison(const std::vector<EntryRecord>& records, std::size_t students,
                    const GameRules& rules, const fs::path& folder)
        : students_(students), rules_(rules), textbook_(rules) {
        for (const EntryRecord& record : records) {
            choices_.push_back(choices_of(record, tournament::MatchStore(folder), rules));
            for (const auto& [position, choice] : choices_.back()) {
                choosers_[{position, choice.guess}].push_back(choices_.size() - 1);
                ++visitors_[position];
            }
        }
    }

    /// For each other student, the positions where both make a guess that is rare in the class,
    /// and that no baseline makes.
    std::map<std::size_t, std::vector<std::size_t>> rare_agreements(std::size_t student) const {
        const std::size_t most_choosers = std::clamp<std::size_t>(students_ / 10, 6, 30);
        std::map<std::size_t, std::vector<std::size_t>> agreements;
        for (const auto& [position, choice] : choices_[student]) {
            const std::vector<std::size_t>& choosers = choosers_.at({position, choice.guess});
            if (choosers.size() <= most_choosers && choosers.back() < students_) {
                for (const std::size_t other : choosers) {
                    agreements[other].push_back(position);
                }
            }
        }
        agreements.erase(student);
        return agreements;
    }

    std::optional<NearTwins> compare(std::size_t one, std::size_t other,
                                     std::vector<std::size_t> positions) {
        const Choices& own = choices_[one];
        NearTwins pair{.same = positions.size()};
        if (pair.same < fewest_unusual_guesses) {
            return std::nullopt;
        }
        pair.different = std::ranges::count_if(own, [&](const auto& entry) {
            const auto theirs = choices_[other].find(entry.first);
            return theirs != choices_[other].end() && theirs->second.guess != entry.second.guess;
        });
        if (pair.different > pair.same) {
            return std::nullopt;
        }
        std::ranges::sort(positions, std::greater(), [&](std::size_t position) {
            return std::pair(own.at(position).games, position);
        });
        positions.resize(std::min(positions.size(), most_positions_examined));
        std::set<CodeId> unusual;
        for (std::size_t k = 0; k < positions.size() && unusual.size() < most_evidence; ++k) {
            const Choice& choice = own.at(positions[k]);
            const auto candidates = textbook_.candidates_if_unusual(choice.history, choice.guess);
            if (candidates && unusual.insert(choice.guess).second) {
                pair.evidence.push_back(describe_choice(positions[k], choice, *candidates));
            }
        }
        return unusual.size() >= fewest_unusual_guesses ? std::optional(pair) : std::nullopt;
    }

private:
    std::string describe_choice(std::size_t position, const Choice& choice,
                                std::size_t candidates) const {
        std::vector<std::string> turns;
        turns.reserve(choice.history.size());
        for (const PackedTurn turn : choice.history) {
            turns.push_back(rules_.turn_text(turn, AnswerForm::words));
        }
        return fmt::format(
            "after {}, with {} candidates, both guess {}, as do {} of the {} other entries that "
            "get there",
            fmt::join(turns, " and "), candidates, rules_.text(choice.guess),
            choosers_.at({position, choice.guess}).size() - 2, visitors_.at(position) - 2);
    }

    std::size_t students_;
    GameRules rules_;
    solver::TextbookGuesses textbook_;
    std::vector<Choices> choices_; ///< by entry; the baselines follow the students
    std::map<std::pair<std::size_t, CodeId>, std::vector<std::size_t>>
        choosers_;                                          ///< by position and guess
    std::unordered_map<std::size_t, std::size_t> visitors_; ///< how many entries reach a position
};

} // namespace

std::vector<NearTwins> find_near_twins(const Assignment& assignment, const RecordsByTrial& records,
                                       std::size_t students, const fs::path& out) {
    std::vector<NearTwins> pairs;
    std::set<std::pair<std::size_t, std::size_t>> found;
    for (std::size_t trial = 0; trial < records.size(); ++trial) {
        const GameRules& rules = assignment.trials[trial].rules;
        if (rules.count_secrets() > most_codes_compared) {
            continue;
        }
        TrialComparison comparison(records[trial], students, rules, trial_folder(trial, out));
        for (std::size_t one = 0; one < students; ++one) {
            for (const auto& [other, positions] : comparison.rare_agreements(one)) {
                const auto [first, second] = std::minmax(one, other);
                if (other < one || found.contains({first, second})) {
                    continue;
                }
                if (std::optional<NearTwins> pair = comparison.compare(first, second, positions)) {
                    pair->first = records[trial][first].name;
                    pair->second = records[trial][second].name;
                    pair->trial = trial;
                    pairs.push_back(*pair);
                    found.emplace(first, second);
                }
            }
        }
    }
    return pairs;
}

std::string near_twins_csv(const std::vector<NearTwins>& pairs) {
    report::CsvWriter csv;
    for (const char* heading : {"student", "other", "trial", "same", "different", "evidence"}) {
        csv.text(heading);
    }
    csv.end_row();
    for (const NearTwins& pair : pairs) {
        for (const std::string& evidence : pair.evidence) {
            csv.text(pair.first).text(pair.second).number(pair.trial + 1);
            csv.number(pair.same).number(pair.different).text(evidence).end_row();
        }
    }
    return csv.content();
}

} // namespace bullpen::course
