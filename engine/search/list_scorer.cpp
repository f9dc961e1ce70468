#include "search/list_scorer.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace bullpen::search {
namespace {

/// With a large alphabet, the columns are dropped whenever they fill this.
constexpr std::size_t most_column_bytes = std::size_t{16} << 20;

constexpr std::uint32_t places_per_code = BULLPEN_MAX_MARKS;

MarkWeights weights_for(const Rules& rules) {
    constexpr int low_places = 5;
    MarkWeights weights{.length = rules.length};
    const bool has_marks = rules.answer == Rules::Answers::marks;
    weights.high_places = has_marks ? std::max(0, rules.length - low_places) : 0;
    const int bull = rules.answer == Rules::Answers::shared ? 1 : answer_id({.bulls = 1});
    const int cow = rules.answer == Rules::Answers::bulls ? 0 : 1;
    for (int place = rules.length - 1, power = 1; place >= 0; --place, power *= 3) {
        power = place + 1 == weights.high_places ? 1 : power;
        weights.bit.at(place).fill(1U << place);
        weights.bull.at(place).fill(has_marks ? 2 * power : bull);
        weights.cow.at(place).fill(has_marks ? power : cow);
    }
    return weights;
}

} // namespace

ListScorer::ListScorer(const GameRules& rules, const InstructionSet& set)
    : weights_(rules.length() <= BULLPEN_MAX_MARKS ? weights_for(rules.fields()) : MarkWeights()),
      rules_(rules), list_(rules.length() <= BULLPEN_MAX_MARKS ? rules.list() : nullptr),
      kernel_(set.list_kernel), symbols_(list_ != nullptr ? list_->alphabet().size() : 0) {}

void ListScorer::set_codes(std::span<const CodeId> codes) {
    if (std::ranges::equal(codes, codes_)) {
        return;
    }
    if (list_ == nullptr) {
        codes_.assign(codes.begin(), codes.end());
        spelled_.resize(codes.size());
        std::ranges::transform(codes, spelled_.begin(), std::bind_front(&GameRules::code, &rules_));
        return;
    }
    drop_columns();
    if (codes_.size() * list_->length() > symbols_.size()) {
        std::ranges::fill(symbols_, Symbol());
    } else {
        for (const CodeId code : codes_) {
            for (const CodeList::SymbolIndex symbol : list_->row(code)) {
                symbols_[symbol].last_place = none;
            }
        }
    }
    codes_.assign(codes.begin(), codes.end());
    earlier_place_.resize(std::max(earlier_place_.size(), codes.size() * places_per_code));
    for (std::uint32_t index = 0; index < codes.size(); ++index) {
        std::uint32_t place = index * places_per_code;
        for (const CodeList::SymbolIndex symbol : list_->row(codes[index])) {
            earlier_place_[place] = std::exchange(symbols_[symbol].last_place, place);
            ++place;
        }
    }
    column_size_ = ((codes.size() / block_size) + 1) * block_size;
    const std::size_t columns =
        std::min(symbols_.size() + places_per_code, most_column_bytes / column_size_);
    columns_.resize(std::max(columns_.size(), columns * column_size_));
    answers_.resize(std::max(answers_.size(), column_size_));
}

void ListScorer::drop_columns() {
    for (Symbol* symbol : with_column_) {
        symbol->column = nullptr;
    }
    with_column_.clear();
}

void ListScorer::make_column(Symbol& symbol) {
    std::uint8_t* column = &columns_[with_column_.size() * column_size_];
    std::fill_n(column, column_size_, 0);
    for (std::uint32_t place = symbol.last_place; place != none; place = earlier_place_[place]) {
        column[place / places_per_code] |= 1U << (place % places_per_code);
    }
    symbol.column = column;
    with_column_.push_back(&symbol);
}

std::span<const AnswerId> ListScorer::answers(CodeId guess) {
    return list_ != nullptr && guess < list_->size() ? answers_to_row(list_->row(guess))
                                                     : answers(rules_.code(guess));
}

std::span<const AnswerId> ListScorer::answers_one_by_one(const Code& guess) {
    answers_.resize(spelled_.size());
    std::ranges::transform(spelled_, answers_.begin(), [&](const Code& code) {
        return answer_between(guess, code, rules_.fields());
    });
    return answers_;
}

std::span<const AnswerId> ListScorer::answers(const Code& guess) {
    if (list_ == nullptr) {
        return answers_one_by_one(guess);
    }
    std::array<CodeList::SymbolIndex, BULLPEN_MAX_MARKS> row{};
    std::ranges::transform(guess, row.begin(),
                           [&](int symbol) { return list_->index_of(symbol).value(); });
    return answers_to_row(std::span(row).first(guess.size()));
}

std::span<const AnswerId> ListScorer::answers_to_row(std::span<const CodeList::SymbolIndex> guess) {
    if ((with_column_.size() + guess.size()) * column_size_ > columns_.size()) {
        drop_columns();
    }
    for (std::size_t place = 0; place < guess.size(); ++place) {
        symbols_[guess[place]].places_in_guess |= 1U << place;
    }
    // With cows anywhere, a repeated symbol is marked as if it stood alone.
    const unsigned counted_repeats = rules_.fields().cows_anywhere ? 0 : ~0U;
    std::array<GuessPlace, BULLPEN_MAX_MARKS> places;
    for (std::size_t place = 0; place < guess.size(); ++place) {
        Symbol& symbol = symbols_[guess[place]];
        if (symbol.column == nullptr) {
            make_column(symbol);
        }
        places[place] = {symbol.column, symbol.places_in_guess & counted_repeats};
    }
    for (const CodeList::SymbolIndex symbol : guess) {
        symbols_[symbol].places_in_guess = 0;
    }
    kernel_.answers(places.data(), weights_, codes_.size(), answers_.data());
    // The guess itself shares every symbol, as an anagram does, but only it wins.
    if (rules_.fields().answer == Rules::Answers::shared) {
        for (std::size_t index = 0; index < codes_.size(); ++index) {
            if (answers_[index] == guess.size() &&
                std::ranges::equal(guess, list_->row(codes_[index]))) {
                answers_[index] = rules_.winning_answer();
            }
        }
    }
    return std::span(answers_).first(codes_.size());
}

} // namespace bullpen::search
