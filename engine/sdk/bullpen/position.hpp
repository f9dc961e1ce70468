// All that a strategy knows when it must guess.
#pragma once

#include <bullpen/cost.hpp>
#include <bullpen/marks.hpp>
#include <bullpen/option.hpp>
#include <bullpen/rules.hpp>

namespace bullpen {

// The worker's arrays are read in place, as the C++ types that wrap their items.
static_assert(sizeof(Code) == sizeof(bullpen_code) && std::is_standard_layout_v<Code>);
static_assert(sizeof(Turn) == sizeof(bullpen_turn) && std::is_standard_layout_v<Turn>);
static_assert(sizeof(detail::MarksText) == sizeof(bullpen_marks));

/// The rules and the turns so far. It, and each list that it gives, lives until `guess` returns.
class Position {
public:
    explicit Position(const bullpen_position& raw) : raw_(&raw), rules_(rules_of(*raw.rules)) {}
    Position(const Position&) = default;
    Position& operator=(const Position&) = default;
    virtual ~Position() = default;

    const Rules& rules() const { return rules_; }

    /// The turns so far, oldest first.
    View<Turn> history() const {
        return {reinterpret_cast<const Turn*>(raw_->history), raw_->turns};
    }

    /// The marks of each turn, oldest first. Throws std::logic_error if the answer isn't marks.
    View<detail::MarksText> marks() const {
        if (rules_.answer != Rules::Answers::marks) {
            throw std::logic_error("position.marks() needs a game whose answer is \"marks\"");
        }
        return {reinterpret_cast<const detail::MarksText*>(raw_->marks), raw_->turns};
    }

#ifndef BULLPEN_WITHHOLD_SCORE
    /// The answer that the guess would get from the secret, under these rules.
    Answer score(const Code& guess, const Code& secret) const {
        require_word_games();
        bullpen_answer answer{};
        require(raw_->score(raw_, &guess.raw(), &secret.raw(), &answer, nullptr) == BULLPEN_OK);
        return {answer.bulls, answer.cows};
    }
#endif

    /// Whether the code agrees with every answer so far. It need not be a possible secret.
    bool fits(const Code& code) const {
        require_word_games();
        const int result = raw_->fits(raw_, &code.raw());
        require(result >= 0);
        return result != 0;
    }

    /// The codes that fit the history, ascending. Never empty, and computed only when asked for.
    View<Code> candidates() const { return list(raw_->candidates); }

    /// From 1 to `n` different candidates, chosen at random. It works in a game of any size.
    View<Code> sample(std::size_t n) const {
        if (raw_->size <= offsetof(bullpen_position, sample)) {
            throw std::runtime_error("position.sample needs a newer Bullpen");
        }
        std::size_t count = 0;
        const bullpen_code* codes = raw_->sample(raw_, n, &count);
        require(codes != nullptr);
        return {reinterpret_cast<const Code*>(codes), count};
    }

    /// Every code that may be the secret, ascending.
    View<Code> codes() const { return list(raw_->codes); }

    /// Every guess that is legal in this position, ascending. In a word game, it keeps to the lists
    /// even if guesses are free.
    View<Code> guesses() const {
        return list(raw_->size > offsetof(bullpen_position, guesses) ? raw_->guesses : raw_->codes);
    }

    /// Uniform in [0, n), and the same on every platform for one seed, round and history.
    template <class Integer>
        requires std::is_integral_v<Integer>
    Integer random(Integer n) const {
        if (n < 1) {
            throw std::invalid_argument("position.random(n) needs an n of at least 1");
        }
        return static_cast<Integer>(raw_->random(raw_, static_cast<uint64_t>(n)));
    }

    /// A value from the entry's `options`, as the type of the fallback: bool, a number, Code or
    /// std::string. Throws std::invalid_argument if the value isn't of that type.
    template <class T> T option(const std::string& name, T fallback) const {
        const char* text = raw_->option(raw_, name.c_str());
        if (text == nullptr) {
            return fallback;
        }
        return detail::parse_option<T>(name, text);
    }
    std::string option(const std::string& name, const char* fallback) const {
        return option(name, std::string(fallback));
    }

    /// The sizes of the parts into which a legal guess splits the candidates.
    Parts parts(const Code& guess) const {
        int sizes[BULLPEN_MAX_PARTS]; // NOLINT(modernize-avoid-c-arrays): spares plugins <array>
        const std::size_t count = raw_->parts(raw_, &guess.raw(), sizes);
        require(count != 0);
        return {sizes, count};
    }

    /// The legal guess of least cost, for a cost made by `sum_of` or `max_of`. Ties go to a
    /// candidate, then to the lowest code; costs that differ by rounding alone are tied.
    template <int Kind, class Function>
    Code best_guess(detail::PartCost<Kind, Function> cost) const {
        detail::CostCall<Function> call{cost.function, {}};
        return search({sizeof(bullpen_cost), Kind, &call, call.of_part, nullptr, next_label()},
                      call.thrown);
    }

    /// The same for any function of `const Parts&`. Slower, as it is called for each guess.
    template <class Function> Code best_guess(Function cost) const {
        static_assert(std::is_invocable_v<Function&, const Parts&>,
                      "a cost takes const bullpen::Parts&; wrap a function of one part's size in "
                      "bullpen::sum_of or bullpen::max_of");
        detail::CostCall<Function> call{cost, {}};
        return search(
            {sizeof(bullpen_cost), BULLPEN_COST_WHOLE, &call, nullptr, call.of_parts, next_label()},
            call.thrown);
    }

private:
    static Rules rules_of(const bullpen_rules& raw) {
        Rules rules{raw.length, raw.lowest, raw.highest, raw.repeats != 0, raw.leading_zero != 0};
        rules.free_guesses =
            raw.size > offsetof(bullpen_rules, free_guesses) && raw.free_guesses != 0;
        if (raw.size > offsetof(bullpen_rules, words)) {
            rules.answer = Rules::Answers(raw.answer);
            rules.cows_anywhere = raw.cows_anywhere != 0;
            rules.hard_mode = Rules::HardMode(raw.hard_mode);
            rules.words = raw.words;
        }
        return rules;
    }

    void require_word_games() const {
        if (raw_->size <= offsetof(bullpen_position, fits)) {
            throw std::runtime_error("position.score and position.fits need a newer Bullpen");
        }
    }

    /// For the next search: see bullpen_cost.
    virtual uint64_t next_label() const { return 0; }

    void require(bool succeeded) const {
        if (!succeeded) {
            throw std::runtime_error(raw_->reason(raw_));
        }
    }

    View<Code> list(decltype(bullpen_position::codes) fetch) const {
        std::size_t count = 0;
        const bullpen_code* codes = fetch(raw_, &count);
        require(codes != nullptr);
        return {reinterpret_cast<const Code*>(codes), count};
    }

    Code search(const bullpen_cost& cost, const std::exception_ptr& thrown) const {
        bullpen_code guess{};
        const bullpen_status status = raw_->best_guess(raw_, &cost, &guess);
        if (thrown) {
            std::rethrow_exception(thrown);
        }
        require(status == BULLPEN_OK);
        return Code(guess);
    }

    const bullpen_position* raw_;
    Rules rules_;
};

} // namespace bullpen
