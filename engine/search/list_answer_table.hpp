// A table of the answers for all pairs of codes in a game from a list. With it, vector loops find
// the guesses that make many parts, although a guess may have hundreds of answers.
#pragma once

#include "search/answer_table.hpp"
#include "search/legal_guesses.hpp"

namespace bullpen::search {

/// It has a row for each secret, and a column for each guess. The guesses that make the most parts
/// of all the secrets come first, so a search soon finds a good one, and can leave out the last.
class ListAnswerTable {
public:
    /// The table must fit in 256 MiB.
    static bool suits(const GameRules& rules) {
        return rules.count_secrets() * rules.count_guesses() <= 1U << 28;
    }

    explicit ListAnswerTable(const GameRules& rules, int jobs = 1);

    /// No guess makes more parts than this.
    int most_parts() const { return most_parts_.front(); }

private:
    friend class ListMerits;

    void fill_columns(ListScorer& scorer, std::size_t first);
    const std::int8_t* row(CodeId secret) const {
        return ranks_.as<std::int8_t>() + (row_of_[secret] * row_size_);
    }

    GameRules rules_;
    std::size_t row_size_;
    LargeBuffer ranks_;
    std::vector<CodeId> guess_of_column_;
    std::vector<std::uint32_t> column_of_; ///< by id
    std::vector<std::uint32_t> row_of_;    ///< by id
    std::vector<int> most_parts_;          ///< of each block of columns and all later ones
};

/// One thread's use of the table. Each set of candidates has at least one secret.
class ListMerits {
public:
    explicit ListMerits(const ListAnswerTable& table,
                        const InstructionSet& set = instruction_sets().front());

    /// The greatest merit of a candidate, among no more than 16.
    int best_candidate(std::span<const CodeId> candidates) const;
    /// Returns a legal guess with the greatest merit, but may stop at one whose merit is `enough`.
    Merit best_guess(std::span<const PackedTurn> history, std::span<const CodeId> candidates,
                     int enough);
    /// Overwrites `found` with the legal guesses whose merit is at least `needed`.
    void list_guesses(std::span<const PackedTurn> history, std::span<const CodeId> candidates,
                      int needed, std::vector<Merit>& found);

private:
    /// `visit` gets each guess of the needed merit, and returns the merit that is needed next.
    template <class Visit>
    void scan(std::span<const PackedTurn> history, std::span<const CodeId> candidates, int needed,
              Visit visit);
    int exact_merit(std::span<const CodeId> candidates, CodeId guess);

    ListScorer scorer_;
    LegalGuesses legal_guesses_;
    const ListAnswerTable& table_;
    ListKernel kernel_;
    std::vector<const std::int8_t*> rows_;
    std::vector<std::uint8_t> is_candidate_; ///< by column, and all zero between calls
    std::vector<std::uint8_t> is_seen_;      ///< by answer, and likewise
};

} // namespace bullpen::search
