#include "search/candidate_sampler.hpp"

#include "search/scramble.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <unordered_set>
#include <utility>

namespace bullpen::search {
namespace {

/// The chance of keeping a rise of 1, in hundredths. It takes these values in turn. About 13 suits
/// most games. The higher ones free a walk that is stuck, and suit games with few digits.
constexpr std::array<std::uint64_t, 8> chances{13, 11, 20, 14, 12, 35, 15, 8};
constexpr std::uint64_t steps_for_each_chance = 1U << 16;
/// Once it has one code, the walk ends after so many steps for each that is wanted.
constexpr std::uint64_t steps_for_each_code = 10'000;
/// Codes that follow each other more closely are too much alike.
constexpr std::uint64_t steps_between_for_each_place = 100;
constexpr std::uint64_t most_steps_for_one = std::uint64_t{1} << 32;

/// A count for each of so many turns. The compiler makes vector code of the loops over one.
constexpr std::size_t turns_in_block = 32;
struct alignas(turns_in_block) Counts {
    std::array<std::uint8_t, turns_in_block> by_turn{};
};

/// One count of each answer, either its bulls or its shared digits, and what the code now gives.
/// A row has a 1 for each turn to whose count one digit of the code adds.
class CountsByTurn {
public:
    CountsByTurn(std::size_t rows, std::size_t turns)
        : blocks_(1 + (turns / turns_in_block)), rows_((rows + 1) * blocks_), wanted_(blocks_),
          given_(blocks_), no_row_(rows) {}

    void set_wanted(std::size_t turn, int count) { at(wanted_, 0, turn) = std::uint8_t(count); }
    void mark(std::size_t row, std::size_t turn) { at(rows_, row, turn) = 1; }

    /// Two rows join the sum, and two leave it. Any of them may be `no_row`.
    struct Change {
        std::size_t in, out, other_in, other_out;
    };
    std::size_t no_row() const { return no_row_; }

    template <bool HasTwo> int error_after(const Change& change) const {
        int error = 0;
        for (std::size_t block = 0; block < blocks_; ++block) {
            const auto& in = row(change.in, block);
            const auto& out = row(change.out, block);
            const auto& other_in = row(change.other_in, block);
            const auto& other_out = row(change.other_out, block);
            const auto& given = given_[block].by_turn;
            const auto& wanted = wanted_[block].by_turn;
#pragma GCC unroll 2
            for (std::size_t turn = 0; turn < turns_in_block; ++turn) {
                const auto count = std::uint8_t(given[turn] + in[turn] - out[turn] +
                                                (HasTwo ? other_in[turn] - other_out[turn] : 0));
                error += std::abs(int(count) - int(wanted[turn]));
            }
        }
        return error;
    }

    void apply(const Change& change) {
        for (std::size_t block = 0; block < blocks_; ++block) {
            Counts sum = given_[block];
            for (std::size_t turn = 0; turn < turns_in_block; ++turn) {
                sum.by_turn[turn] += row(change.in, block)[turn] - row(change.out, block)[turn] +
                                     row(change.other_in, block)[turn] -
                                     row(change.other_out, block)[turn];
            }
            given_[block] = sum;
        }
    }

    Change one(std::size_t in, std::size_t out) const { return {in, out, no_row_, no_row_}; }

private:
    const std::array<std::uint8_t, turns_in_block>& row(std::size_t index,
                                                        std::size_t block) const {
        return rows_[(index * blocks_) + block].by_turn;
    }
    std::uint8_t& at(std::vector<Counts>& table, std::size_t index, std::size_t turn) const {
        return table[(index * blocks_) + (turn / turns_in_block)].by_turn.at(turn % turns_in_block);
    }

    std::size_t blocks_;
    std::vector<Counts> rows_;
    std::vector<Counts> wanted_;
    std::vector<Counts> given_;
    std::size_t no_row_;
};

class RandomWalk {
public:
    RandomWalk(const Rules& rules, std::span<const Turn> history, std::uint64_t seed)
        : rules_(rules), length_(rules.length), digits_(rules.highest - rules.lowest + 1),
          has_no_leading_zero_(rules.lowest == 0 && !rules.leading_zero),
          bulls_(length_ * digits_, history.size()), shared_(length_ * digits_, history.size()),
          random_state_(seed) {
        for (std::size_t turn = 0; const auto& [guess, answer] : history) {
            bulls_.set_wanted(turn, answer.bulls);
            shared_.set_wanted(turn, answer.bulls + answer.cows);
            decltype(times_) earlier{};
            for (std::size_t place = 0; place < length_; ++place) {
                const std::size_t digit = guess[place] - rules.lowest;
                bulls_.mark(row_of(place, digit), turn);
                shared_.mark(row_of(earlier.at(digit)++, digit), turn);
            }
            ++turn;
        }
        for (std::size_t place = 0; place < length_;) {
            if (const std::size_t digit = next_random() % digits_; may_put(digit, place)) {
                code_.at(place) = digit;
                bulls_.apply(bulls_.one(row_of(place++, digit), bulls_.no_row()));
                shared_.apply(shared_.one(row_of(times_.at(digit)++, digit), shared_.no_row()));
            }
        }
        measure_error();
    }

    bool is_at_candidate() const { return bulls_error_ + shared_error_ == 0; }

    Code code() const {
        Code code;
        for (const std::size_t digit : std::span(code_).first(length_)) {
            code.push_back(rules_.lowest + int(digit));
        }
        return code;
    }

    void step() {
        if (steps_++ % steps_for_each_chance == 0) {
            set_chances(chances.at(steps_ / steps_for_each_chance % chances.size()));
        }
        const std::uint64_t random = next_random();
        const auto below = [&](int shift, std::size_t count) {
            return ((random >> shift & 0xffff) * count) >> 16;
        };
        const std::size_t place = below(0, length_);
        const auto luck = std::uint32_t(random >> 32);
        if (steps_ % 2 == 0) {
            try_swap(place, below(16, length_), luck);
        } else if (times_[code_[place]] < many_times) {
            try_digit(place, below(16, digits_), luck);
        } else if (steps_ % 8 == 1) {
            try_digit_everywhere(code_[place], below(16, digits_), luck);
        } else {
            try_digit(place, steps_ % 8 == 3 ? code_[below(16, length_)] : below(16, digits_),
                      luck);
        }
    }

private:
    static constexpr std::uint64_t certain = std::uint64_t{1} << 32;
    static constexpr std::size_t most_digits = 36;
    /// People choose secrets with few different digits. A digit that a code has so often can't
    /// leave it one place at a time, because the codes in between are far worse.
    static constexpr std::size_t many_times = 5;

    std::uint64_t next_random() { return scramble(random_state_ += 0x9e3779b97f4a7c15); }
    /// For the bulls, `index` is a place. For the shared digits, it counts the digit's repeats.
    std::size_t row_of(std::size_t index, std::size_t digit) const {
        return (index * digits_) + digit;
    }

    bool may_put(std::size_t digit, std::size_t place) const {
        return (rules_.repeats || times_[digit] == 0) &&
               (!has_no_leading_zero_ || digit + place > 0);
    }

    void set_chances(std::uint64_t hundredths) {
        chance_of_rise_.front() = certain;
        for (std::size_t rise = 1; rise < chance_of_rise_.size(); ++rise) {
            chance_of_rise_[rise] = chance_of_rise_[rise - 1] * hundredths / 100;
        }
    }

    bool accepts(int rise, std::uint32_t luck) const {
        return luck < chance_of_rise_[std::clamp(rise, 0, int(chance_of_rise_.size()) - 1)];
    }

    void try_swap(std::size_t place, std::size_t other, std::uint32_t luck) {
        const std::size_t digit = code_[place];
        const std::size_t other_digit = code_[other];
        const CountsByTurn::Change change{row_of(place, other_digit), row_of(place, digit),
                                          row_of(other, digit), row_of(other, other_digit)};
        const int error = bulls_.error_after<true>(change);
        if (!accepts(error - bulls_error_, luck) || digit == other_digit ||
            (has_no_leading_zero_ && (place + other_digit == 0 || other + digit == 0))) {
            return;
        }
        bulls_.apply(change);
        bulls_error_ = error;
        std::swap(code_[place], code_[other]);
    }

    void try_digit(std::size_t place, std::size_t digit, std::uint32_t luck) {
        const std::size_t old = code_[place];
        if (digit == old || !may_put(digit, place)) {
            return;
        }
        const auto of_bulls = bulls_.one(row_of(place, digit), row_of(place, old));
        const auto of_shared =
            shared_.one(row_of(times_[digit], digit), row_of(times_[old] - 1, old));
        const int bulls_error = bulls_.error_after<false>(of_bulls);
        const int shared_error = shared_.error_after<false>(of_shared);
        const int rise = bulls_error + shared_error - bulls_error_ - shared_error_;
        if (!accepts(rise, luck)) {
            return;
        }
        put(digit, place);
        bulls_error_ = bulls_error;
        shared_error_ = shared_error;
    }

    void try_digit_everywhere(std::size_t old, std::size_t digit, std::uint32_t luck) {
        if (digit == old || (code_.front() == old && !may_put(digit, 0))) {
            return;
        }
        const auto before = code_;
        const int error = bulls_error_ + shared_error_;
        for (std::size_t place = 0; place < length_; ++place) {
            put(before[place] == old ? digit : before[place], place);
        }
        measure_error();
        if (!accepts(bulls_error_ + shared_error_ - error, luck)) {
            for (std::size_t place = 0; place < length_; ++place) {
                put(before[place], place);
            }
            measure_error();
        }
    }

    void put(std::size_t digit, std::size_t place) {
        if (const std::size_t old = std::exchange(code_[place], digit); old != digit) {
            bulls_.apply(bulls_.one(row_of(place, digit), row_of(place, old)));
            shared_.apply(shared_.one(row_of(times_[digit]++, digit), row_of(--times_[old], old)));
        }
    }

    void measure_error() {
        bulls_error_ = bulls_.error_after<false>(bulls_.one(0, 0));
        shared_error_ = shared_.error_after<false>(shared_.one(0, 0));
    }

    Rules rules_;
    std::size_t length_;
    std::size_t digits_;
    bool has_no_leading_zero_;
    CountsByTurn bulls_;
    CountsByTurn shared_;
    std::array<std::size_t, Code::max_length> code_{}; ///< counted from the lowest digit
    std::array<std::size_t, most_digits> times_{};     ///< how often the code has each
    int bulls_error_ = 0;
    int shared_error_ = 0;

    std::uint64_t random_state_;
    std::uint64_t steps_ = 0;
    std::array<std::uint64_t, 32> chance_of_rise_{};
};

} // namespace

std::vector<Code> sample_candidates(const GameRules& rules, std::span<const PackedTurn> history,
                                    std::size_t count, std::uint64_t seed) {
    std::vector<Turn> turns;
    for (const PackedTurn turn : history) {
        turns.push_back({rules.code(turn.guess), counts_of(turn.answer, rules.fields())});
    }
    RandomWalk walk(rules.fields(), turns, seed);
    std::vector<Code> found;
    std::unordered_set<Code> seen;
    const std::uint64_t steps =
        std::min(count, most_steps_for_one / steps_for_each_code) * steps_for_each_code;
    const std::uint64_t steps_between_codes = steps_between_for_each_place * rules.length();
    // Once the walk meets only codes that it has seen, few others are left.
    std::size_t seen_in_a_row = 0;
    for (std::uint64_t step = 0, last_look = 0;
         found.size() < count && seen_in_a_row < 16 + (2 * found.size()) &&
         step < (found.empty() ? most_steps_for_one : steps);
         ++step) {
        walk.step();
        if (walk.is_at_candidate() && (found.empty() || step >= last_look + steps_between_codes)) {
            last_look = step;
            ++seen_in_a_row;
            if (seen.insert(walk.code()).second) {
                found.push_back(walk.code());
                seen_in_a_row = 0;
            }
        }
    }
    return found;
}

} // namespace bullpen::search
