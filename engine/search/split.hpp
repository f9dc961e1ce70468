// Splitting codes by the answer that each gives to one guess.
#pragma once

#include "search/list_scorer.hpp"

namespace bullpen::search {

/// A range of codes that give the same answer.
struct Part {
    AnswerId answer;
    std::uint32_t begin;
    std::uint32_t size;
};

/// Keeps its working memory between calls, so that splitting rarely allocates.
class Splitter {
public:
    explicit Splitter(const GameRules& rules,
                      const InstructionSet& set = instruction_sets().front());

    /// Returns the parts that aren't empty, by ascending answer. They are valid until the next
    /// call.
    std::span<const Part> measure(std::span<const CodeId> codes, CodeId guess);
    /// The same for a legal guess that may have no id yet.
    std::span<const Part> measure(std::span<const CodeId> codes, const Code& guess);

    /// Like measure(), but also moves each code into its part. Codes keep their order in a part.
    std::span<const Part> split(std::span<CodeId> codes, CodeId guess);

    /// Returns each code's answer. They are valid until the next call.
    std::span<const AnswerId> answers(std::span<const CodeId> codes, CodeId guess);

private:
    std::span<const std::uint8_t> digit_answers(std::span<const PackedCode> codes,
                                                PackedCode guess);
    std::span<const Part> parts_of_digits(std::span<const std::uint8_t> answers);
    std::span<const Part> parts_of_list(std::span<const AnswerId> answers);
    template <class Answers> void move_into_parts(std::span<CodeId> codes, const Answers& answers);

    int length_;
    int digit_offset_;
    Kernel kernel_{};
    std::unique_ptr<ListScorer> list_scorer_; ///< It is null in a game of packed digits.
    std::vector<std::uint32_t> sizes_;        ///< by answer, and all zero between calls
    std::vector<std::uint8_t> digit_answers_;
    std::vector<AnswerId> answers_;
    std::vector<CodeId> moved_;
    std::vector<Part> parts_;
};

} // namespace bullpen::search
