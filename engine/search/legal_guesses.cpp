// With hints, the last turn decides alone. Its guess kept all the earlier hints, so its marks give
// each of them again.
#include "search/legal_guesses.hpp"

#include "search/scramble.hpp"

#include <algorithm>
#include <bit>

namespace bullpen::search {
namespace {

constexpr std::size_t bits_in_word = 32;

void set_bit(LegalGuesses::Bits& bits, std::size_t index) {
    bits[index / bits_in_word] |= 1U << (index % bits_in_word);
}

} // namespace

LegalGuesses::LegalGuesses(const GameRules& rules, std::vector<CodeId> order)
    : scorer_(rules), rules_(rules), order_(std::move(order)),
      by_turns_{Bits(order_.size() / bits_in_word, ~0U)} {
    if (const std::size_t rest = order_.size() % bits_in_word; rest > 0) {
        by_turns_.front().push_back((1U << rest) - 1);
    }
}

std::span<const CodeId> LegalGuesses::after(std::span<const PackedTurn> history) {
    if (!rules_.has_hard_mode() || history.empty()) {
        return order_;
    }
    list(bits_after(history));
    return listed_;
}

const LegalGuesses::Bits& LegalGuesses::bits_after(std::span<const PackedTurn> history) {
    return !rules_.has_hard_mode() || history.empty() ? by_turns_.front()
           : rules_.is_strict()                       ? fitting(history)
                                                      : keeping_hints(history.back());
}

void LegalGuesses::list(const Bits& bits) {
    listed_.clear();
    listed_indices_.clear();
    for (std::size_t word = 0; word < bits.size(); ++word) {
        for (std::uint32_t left = bits[word]; left != 0; left &= left - 1) {
            listed_indices_.push_back((word * bits_in_word) + std::countr_zero(left));
            listed_.push_back(order_[listed_indices_.back()]);
        }
    }
}

const LegalGuesses::Bits& LegalGuesses::keeping_hints(PackedTurn last) {
    const Code guess = rules_.code(last.guess);
    const Marks marks = marks_of(last.answer, rules_.fields());
    with_hints_ = by_turns_.front();
    const auto keep = [&](const Bits& others) {
        std::uint32_t* __restrict own = with_hints_.data();
        const std::uint32_t* __restrict other = others.data();
#pragma GCC unroll 4
        for (std::size_t word = 0, size = others.size(); word < size; ++word) {
            own[word] &= other[word];
        }
    };
    Code marked;
    for (int place = 0; const char mark : marks) {
        const int symbol = guess[place];
        if (mark == 'B') {
            keep(guesses_with(symbol, place, 0));
        }
        if (mark != '-') {
            marked.push_back(symbol);
            const int times = rules_.fields().cows_anywhere ? 1 : marked.count(symbol);
            if (mark == 'C' || times > 1) {
                keep(guesses_with(symbol, std::nullopt, times));
            }
        }
        ++place;
    }
    return with_hints_;
}

const LegalGuesses::Bits& LegalGuesses::guesses_with(int symbol, std::optional<int> place,
                                                     int times) {
    constexpr std::size_t most_kept = 2000; // Only a large alphabet has so many.
    if (by_hint_.size() > most_kept) {
        by_hint_.clear();
    }
    Bits& bits = by_hint_[std::uint64_t(symbol) << 16 | place.value_or(0) << 8 | times];
    if (bits.empty()) {
        bits.resize(by_turns_.front().size());
        const CodeList& codes = *rules_.list();
        const CodeList::SymbolIndex wanted = codes.index_of(symbol).value();
        for (std::size_t index = 0; index < order_.size(); ++index) {
            const auto row = codes.row(order_[index]);
            if (place ? row[*place] == wanted : std::ranges::count(row, wanted) >= times) {
                set_bit(bits, index);
            }
        }
    }
    return bits;
}

const LegalGuesses::Bits& LegalGuesses::fitting(std::span<const PackedTurn> history) {
    const std::size_t shared = std::ranges::mismatch(history, history_).in1 - history.begin();
    if (shared < history.size()) {
        history_.assign(history.begin(), history.end());
        by_turns_.resize(std::max(by_turns_.size(), history.size() + 1));
    }
    for (std::size_t turn = shared; turn < history.size(); ++turn) {
        list(by_turns_[turn]);
        scorer_.set_codes(listed_);
        Bits& kept = by_turns_[turn + 1];
        kept.assign(by_turns_.front().size(), 0);
        for (std::size_t index = 0; const AnswerId answer : scorer_.answers(history[turn].guess)) {
            if (answer == history[turn].answer) {
                set_bit(kept, listed_indices_[index]);
            }
            ++index;
        }
    }
    return by_turns_[history.size()];
}

std::uint64_t hash_of_legal_guesses(std::uint64_t earlier, PackedTurn last,
                                    const GameRules& rules) {
    if (rules.is_strict()) {
        return earlier + scramble(std::uint64_t{last.guess + 1} << 16 | last.answer);
    }
    const Code guess = rules.code(last.guess);
    std::uint64_t hash = 0;
    for (int place = 0; const char mark : marks_of(last.answer, rules.fields())) {
        const std::uint64_t symbol = guess[place++] + 1;
        hash += mark == '-' ? 0 : scramble(symbol << 8 | (mark == 'B' ? place : 0));
    }
    return hash;
}

} // namespace bullpen::search
