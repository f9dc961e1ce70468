#include "search/list_answer_table.hpp"

#include "support/parallel.hpp"

#include <algorithm>
#include <climits>
#include <numeric>
#include <utility>

namespace bullpen::search {
namespace {

/// So many columns fill one line of the processor's cache.
constexpr std::size_t columns_at_once = 64;

int count_different(std::span<const AnswerId> answers, std::vector<std::uint8_t>& is_seen) {
    std::uint8_t* const seen = is_seen.data();
    for (const AnswerId answer : answers) {
        seen[answer] = 1;
    }
    int count = 0;
    if (answers.size() < is_seen.size()) {
        for (const AnswerId answer : answers) {
            count += std::exchange(seen[answer], 0);
        }
    } else {
        for (std::uint8_t& each : is_seen) {
            count += std::exchange(each, 0);
        }
    }
    return count;
}

/// In a hard mode, a guess is legal only if it has certain symbols. So guesses with the same common
/// symbols are put side by side, and a scan can then skip most blocks as a whole.
void group_by_symbols(std::span<CodeId> guesses, const CodeList& list) {
    std::vector<std::uint32_t> uses(list.alphabet().size());
    for (const CodeId secret : list.secrets()) {
        for (const CodeList::SymbolIndex symbol : list.row(secret)) {
            ++uses[symbol];
        }
    }
    std::vector<std::size_t> by_use(uses.size());
    std::iota(by_use.begin(), by_use.end(), 0);
    std::ranges::stable_sort(by_use, std::greater(), [&](std::size_t each) { return uses[each]; });
    std::vector<std::uint32_t> bit_of(uses.size());
    for (std::uint32_t bit = 1U << 31; const std::size_t symbol : by_use) {
        bit_of[symbol] = std::exchange(bit, bit >> 1);
    }
    std::ranges::stable_sort(guesses, std::greater(), [&](CodeId guess) {
        std::uint32_t bits = 0;
        for (const CodeList::SymbolIndex symbol : list.row(guess)) {
            bits |= bit_of[symbol];
        }
        return bits;
    });
}

} // namespace

ListAnswerTable::ListAnswerTable(const GameRules& rules, int jobs)
    : rules_(rules),
      row_size_((rules.count_guesses() + columns_at_once - 1) / columns_at_once * columns_at_once),
      ranks_(rules.count_secrets() * row_size_), guess_of_column_(rules.guesses()),
      column_of_(guess_of_column_.size()), row_of_(guess_of_column_.size()) {
    const std::vector<CodeId>& secrets = rules.list()->secrets();
    const std::size_t guesses = guess_of_column_.size();
    const auto with_scorer = [&](const auto& work) {
        parallel_for(jobs, jobs, [&](std::size_t job) {
            ListScorer scorer(rules);
            scorer.set_codes(secrets);
            work(scorer, job);
        });
    };
    std::vector<int> parts(guesses);
    with_scorer([&](ListScorer& scorer, std::size_t job) {
        std::vector<std::uint8_t> is_seen(rules.answer_ids());
        for (CodeId guess = guesses * job / jobs; guess < guesses * (job + 1) / jobs; ++guess) {
            parts[guess] = count_different(scorer.answers(guess), is_seen);
        }
    });
    std::ranges::stable_sort(guess_of_column_, std::greater(),
                             [&](CodeId guess) { return parts[guess]; });
    // Within each third, the order by parts matters less to a hard mode than the symbols do.
    constexpr std::size_t ranges = 3;
    for (std::size_t range = 0; rules.has_hard_mode() && range < ranges; ++range) {
        const std::size_t begin = guesses * range / ranges;
        const std::size_t end = guesses * (range + 1) / ranges;
        group_by_symbols(std::span(guess_of_column_).subspan(begin, end - begin), *rules.list());
    }
    most_parts_.resize((guesses + block_size - 1) / block_size);
    int most = 0;
    for (std::size_t column = guesses; column-- > 0;) {
        column_of_[guess_of_column_[column]] = column;
        most = std::max(most, parts[guess_of_column_[column]]);
        most_parts_[column / block_size] = most;
    }
    for (std::size_t index = 0; index < secrets.size(); ++index) {
        row_of_[secrets[index]] = index;
    }
    with_scorer([&](ListScorer& scorer, std::size_t job) {
        for (std::size_t first = job * columns_at_once; first < guesses;
             first += jobs * columns_at_once) {
            fill_columns(scorer, first);
        }
    });
}

void ListAnswerTable::fill_columns(ListScorer& scorer, std::size_t first) {
    const std::size_t secrets = rules_.count_secrets();
    std::vector<std::int8_t> tile(secrets * columns_at_once);
    std::vector<std::uint32_t> counts(rules_.answer_ids());
    std::vector<std::int8_t> rank_of(counts.size());
    std::vector<std::uint64_t> by_count;
    const std::size_t columns = std::min(columns_at_once, guess_of_column_.size() - first);
    for (std::size_t column = 0; column < columns; ++column) {
        const std::span<const AnswerId> answers = scorer.answers(guess_of_column_[first + column]);
        for (const AnswerId answer : answers) {
            ++counts[answer];
        }
        by_count.clear();
        for (std::size_t answer = 0; answer < counts.size(); ++answer) {
            if (counts[answer] > 0) {
                by_count.push_back(std::uint64_t{std::exchange(counts[answer], 0)} << 16 | answer);
            }
        }
        std::ranges::sort(by_count, std::greater());
        for (int rank = 0; const std::uint64_t each : by_count) {
            rank_of[AnswerId(each)] = std::int8_t(std::min(rank++, rare_rank) - rank_bias);
        }
        const std::int8_t* const ranks = rank_of.data();
        for (std::int8_t* cell = &tile[column]; const AnswerId answer : answers) {
            *cell = ranks[answer];
            cell += columns_at_once;
        }
    }
    for (std::size_t index = 0; index < secrets; ++index) {
        std::copy_n(&tile[index * columns_at_once], columns_at_once,
                    ranks_.as<std::int8_t>() + (index * row_size_) + first);
    }
}

ListMerits::ListMerits(const ListAnswerTable& table, const InstructionSet& set)
    : scorer_(table.rules_), legal_guesses_(table.rules_, table.guess_of_column_), table_(table),
      kernel_(set.list_kernel), is_candidate_(table.row_size_),
      is_seen_(table.rules_.answer_ids()) {}

int ListMerits::best_candidate(std::span<const CodeId> candidates) const {
    constexpr std::size_t most = 16;
    std::array<const std::int8_t*, most> rows;
    std::array<std::int8_t, most> ranks;
    const int size = int(candidates.size());
    for (int index = 0; index < size; ++index) {
        rows.at(index) = table_.row(candidates[index]);
    }
    int best = 0;
    for (auto guess = candidates.begin(); guess != candidates.end() && best <= size; ++guess) {
        const std::size_t column = table_.column_of_[*guess];
        int merit = size + 1;
        for (int index = 0; index < size; ++index) {
            const std::int8_t rank = ranks[index] = rows[index][column];
            bool repeats = false;
            for (int earlier = 0; earlier < index; ++earlier) {
                repeats |= ranks[earlier] == rank;
            }
            if (rank == rare_rank - rank_bias && repeats) {
                const PackedTurn turn{*guess, table_.rules_.answer(*guess, candidates[index])};
                repeats = std::ranges::any_of(candidates.first(index), [&](CodeId other) {
                    return table_.rules_.fits(other, {&turn, 1});
                });
            }
            merit -= int(repeats);
        }
        best = std::max(best, merit);
    }
    return best;
}

int ListMerits::exact_merit(std::span<const CodeId> candidates, CodeId guess) {
    scorer_.set_codes(candidates);
    return count_different(scorer_.answers(guess), is_seen_) +
           is_candidate_[table_.column_of_[guess]];
}

template <class Visit>
void ListMerits::scan(std::span<const PackedTurn> history, std::span<const CodeId> candidates,
                      int needed, Visit visit) {
    constexpr int greatest_in_a_byte = 255;
    rows_.resize(candidates.size());
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        rows_[index] = table_.row(candidates[index]);
        is_candidate_[table_.column_of_[candidates[index]]] = 1;
    }
    const MeritScan input{rows_, legal_guesses_.bits_after(history).data(), is_candidate_.data()};
    const std::vector<int>& most_parts = table_.most_parts_;
    MeritBlock found;
    for (std::size_t block = 0; needed <= std::ssize(candidates) + 1; ++block) {
        const std::size_t end = std::ranges::partition_point(
                                    most_parts, [&](int parts) { return parts + 1 >= needed; }) -
                                most_parts.begin();
        block = kernel_.find_merits(input, block, end, std::clamp(needed, 1, greatest_in_a_byte),
                                    found);
        if (block >= end) {
            break;
        }
        for (std::size_t lane = 0; lane < block_size; ++lane) {
            int merit = found.merits[lane];
            if (merit < std::clamp(needed, 1, greatest_in_a_byte)) {
                continue;
            }
            const CodeId guess = table_.guess_of_column_[(block * block_size) + lane];
            merit = most_parts[block] > rare_rank ? exact_merit(candidates, guess) : merit;
            needed = merit >= needed ? visit(Merit{merit, guess}) : needed;
        }
    }
    for (const CodeId candidate : candidates) {
        is_candidate_[table_.column_of_[candidate]] = 0;
    }
}

Merit ListMerits::best_guess(std::span<const PackedTurn> history,
                             std::span<const CodeId> candidates, int enough) {
    Merit best{};
    scan(history, candidates, 1, [&](Merit better) {
        best = better;
        return better.merit >= enough ? INT_MAX : better.merit + 1;
    });
    return best;
}

void ListMerits::list_guesses(std::span<const PackedTurn> history,
                              std::span<const CodeId> candidates, int needed,
                              std::vector<Merit>& found) {
    found.clear();
    scan(history, candidates, needed, [&](Merit each) {
        found.push_back(each);
        return needed;
    });
}

} // namespace bullpen::search
