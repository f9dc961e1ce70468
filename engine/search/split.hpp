// Splitting codes by the answer that each gives to one guess.
#pragma once

#include "game/rules.hpp"
#include "search/kernel.hpp"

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
    explicit Splitter(int length, const InstructionSet& set = instruction_sets().front())
        : length_(length), kernel_(set.kernel(length)) {}
    explicit Splitter(const GameRules& rules) : Splitter(rules.length()) {}

    /// Returns the parts that aren't empty, by ascending answer. They are valid until the next
    /// call.
    std::span<const Part> measure(std::span<const PackedCode> codes, PackedCode guess);

    /// Like measure(), but also moves each code into its part. Codes keep their order in a part.
    std::span<const Part> split(std::span<PackedCode> codes, PackedCode guess);

    /// Returns each code's answer. They are valid until the next call.
    std::span<const AnswerId> answers(std::span<const PackedCode> codes, PackedCode guess);

private:
    int length_;
    Kernel kernel_;
    std::array<std::uint32_t, answer_ids> sizes_{}; // all zero between calls
    std::vector<AnswerId> answers_;
    std::vector<PackedCode> moved_;
    std::vector<Part> parts_;
};

} // namespace bullpen::search
