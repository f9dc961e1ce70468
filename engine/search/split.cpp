#include "search/split.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace bullpen::search {
namespace {

/// A bull also counts as a shared digit, which adds the missing 1 to its AnswerId.
constexpr int bull_weight = answer_id({.bulls = 1, .cows = 0}) - 1;

/// Below this, filling a vector takes longer than scoring one code after another.
constexpr std::size_t few_codes = 6;

std::uint8_t answer_to(PackedCode guess, PackedCode code, int length) {
    std::array<std::int8_t, 16> unmatched{};
    for (int shift = 0; shift < 4 * length; shift += 4) {
        ++unmatched[guess >> shift & 15];
    }
    int id = 0;
    for (int shift = 0; shift < 4 * length; shift += 4) {
        const PackedCode digit = code >> shift & 15;
        id += int(unmatched[digit]-- > 0) + (bull_weight * int(digit == (guess >> shift & 15)));
    }
    return std::uint8_t(id);
}

} // namespace

Splitter::Splitter(const GameRules& rules, const InstructionSet& set)
    : length_(rules.length()), digit_offset_(rules.fields().lowest - rules.packed_rules().lowest),
      sizes_(rules.answer_ids()) {
    if (!rules.is_packed()) {
        list_scorer_ = std::make_unique<ListScorer>(rules, set);
    } else {
        kernel_ = set.kernel(length_);
    }
}

std::span<const std::uint8_t> Splitter::digit_answers(std::span<const PackedCode> codes,
                                                      PackedCode guess) {
    if (digit_answers_.size() < codes.size() + block_size) {
        digit_answers_.resize(codes.size() + block_size);
    }
    if (codes.size() < few_codes) {
        std::ranges::transform(codes, digit_answers_.begin(),
                               [&](PackedCode code) { return answer_to(guess, code, length_); });
    } else {
        Probe probe;
        probe.assign(guess, length_, true, bull_weight);
        kernel_.score(probe, codes, digit_answers_.data());
    }
    return std::span(digit_answers_).first(codes.size());
}

std::span<const AnswerId> Splitter::answers(std::span<const CodeId> codes, CodeId guess) {
    if (list_scorer_) {
        list_scorer_->set_codes(codes);
        return list_scorer_->answers(guess);
    }
    const std::span<const std::uint8_t> own = digit_answers(codes, guess);
    answers_.assign(own.begin(), own.end());
    return answers_;
}

std::span<const Part> Splitter::measure(std::span<const CodeId> codes, CodeId guess) {
    return list_scorer_ ? parts_of_list(answers(codes, guess))
                        : parts_of_digits(digit_answers(codes, guess));
}

std::span<const Part> Splitter::measure(std::span<const CodeId> codes, const Code& guess) {
    if (!list_scorer_) {
        return measure(codes, pack(guess, digit_offset_));
    }
    list_scorer_->set_codes(codes);
    return parts_of_list(list_scorer_->answers(guess));
}

std::span<const Part> Splitter::parts_of_list(std::span<const AnswerId> answers) {
    answers_.resize(answers.size());
    std::size_t count = 0;
    for (const AnswerId answer : answers) {
        answers_[count] = answer;
        count += std::size_t(sizes_[answer]++ == 0);
    }
    answers_.resize(count);
    std::ranges::sort(answers_);
    parts_.clear();
    for (std::uint32_t begin = 0; const AnswerId answer : answers_) {
        parts_.push_back({answer, begin, sizes_[answer]});
        begin += std::exchange(sizes_[answer], 0);
    }
    return parts_;
}

std::span<const Part> Splitter::parts_of_digits(std::span<const std::uint8_t> answers) {
    std::uint32_t* const sizes = sizes_.data();
    // `seen` has a bit for each answer, so that a small split needn't visit all the answers. Only
    // "eight bulls" doesn't fit in 64 bits. It sets the bit of "eight cows", and is added last.
    constexpr AnswerId eight_bulls = answer_id({.bulls = 8, .cows = 0});
    std::uint64_t seen = 0;
    for (const AnswerId answer : answers) {
        ++sizes[answer];
        seen |= std::uint64_t{1} << (answer % 64);
    }
    parts_.clear();
    std::uint32_t begin = 0;
    const auto add_part = [&](AnswerId answer) {
        if (sizes[answer] != 0) {
            Part& part = parts_.emplace_back();
            part.answer = answer;
            part.begin = begin;
            part.size = std::exchange(sizes[answer], 0);
            begin += part.size;
        }
    };
    for (; seen != 0; seen &= seen - 1) {
        add_part(AnswerId(std::countr_zero(seen)));
    }
    add_part(eight_bulls);
    return parts_;
}

template <class Answers>
void Splitter::move_into_parts(std::span<CodeId> codes, const Answers& answers) {
    if (parts_.size() <= 1) {
        return;
    }
    std::uint32_t* const next = sizes_.data();
    for (const Part& part : parts_) {
        next[part.answer] = part.begin;
    }
    moved_.assign(codes.begin(), codes.end());
    for (std::size_t i = 0; i < codes.size(); ++i) {
        codes[next[answers[i]]++] = moved_[i];
    }
    for (const Part& part : parts_) {
        next[part.answer] = 0;
    }
}

std::span<const Part> Splitter::split(std::span<CodeId> codes, CodeId guess) {
    if (list_scorer_) {
        const std::span<const AnswerId> own = answers(codes, guess);
        parts_of_list(own);
        move_into_parts(codes, own);
    } else {
        const std::span<const std::uint8_t> own = digit_answers(codes, guess);
        parts_of_digits(own);
        move_into_parts(codes, own);
    }
    return parts_;
}

} // namespace bullpen::search
