// Scores one guess after another against a set of codes, in a game from a list.
//
// The marks of a symbol depend only on the places where the guess has it and the places where the
// code has it. So each symbol gets a column, with a byte of places for each code, and a guess reads
// one column for each of its places. That is as quick as reading a table of all pairs would be, and
// it takes a byte for each symbol and code.
#pragma once

#include "game/rules.hpp"
#include "search/kernel.hpp"

namespace bullpen::search {

class ListScorer {
public:
    /// For any game that isn't of packed digits.
    explicit ListScorer(const GameRules& rules,
                        const InstructionSet& set = instruction_sets().front());

    /// These are the codes that give the answers. They must be possible secrets, or be in the list.
    void set_codes(std::span<const CodeId> codes);

    /// Each code's answer. They are valid until the next call.
    std::span<const AnswerId> answers(CodeId guess);
    /// The guess must be legal, but need not be in the list.
    std::span<const AnswerId> answers(const Code& guess);

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Symbol {
        /// The last place, among those of all the codes in a row, that holds it.
        std::uint32_t last_place = none;
        const std::uint8_t* column = nullptr; ///< It is made when it is first needed.
        unsigned places_in_guess = 0;
    };

    std::span<const AnswerId> answers_to_row(std::span<const CodeList::SymbolIndex> guess);
    std::span<const AnswerId> answers_one_by_one(const Code& guess);
    void make_column(Symbol& symbol);
    void drop_columns();

    MarkWeights weights_;
    GameRules rules_;
    /// It is null if there is none, or if its codes have too many places for a byte. The codes
    /// are then kept in `spelled_`.
    const CodeList* list_;
    std::vector<Code> spelled_;
    ListKernel kernel_;
    std::vector<CodeId> codes_;
    std::vector<Symbol> symbols_;
    /// For each place of each code, the place before it that holds the same symbol.
    std::vector<std::uint32_t> earlier_place_;
    std::size_t column_size_ = 0;
    std::vector<std::uint8_t> columns_;
    std::vector<Symbol*> with_column_;
    std::vector<AnswerId> answers_;
};

} // namespace bullpen::search
