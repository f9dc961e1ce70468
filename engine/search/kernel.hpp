// The vector loops of the search, compiled for several instruction sets and picked at run time.
#pragma once

#include "game/digits.hpp"
#include "search/candidate_batch.hpp"
#include "search/slice.hpp"

#include <string_view>

namespace bullpen::search {

/// Guesses are counted this many at a time, each in one lane of a vector.
constexpr std::size_t block_size = 32;

/// The number of answers other than a win. Each has a slot, in which its candidates are counted.
constexpr int slot_count(int length) {
    return ((length + 1) * (length + 2) / 2) - 2;
}

/// The part sizes of a block of guesses, by slot and then lane. The extra rows are working space.
template <class Size> struct alignas(block_size) BlockSizes {
    std::array<std::array<Size, block_size>, 64> slots;
};

/// Rejects a guess if the weights of the sizes in its slots add up to `limit` or more.
struct Filter {
    std::array<std::uint8_t, CandidateBatch::capacity + 1> weights{};
    /// All greater sizes have the same weight as this one.
    std::uint8_t last_size = 0;
    std::uint8_t limit = 1;
};

struct FilteredBlock {
    BlockSizes<std::uint8_t> sizes;
    /// Not zero for each guess that the filter let through.
    alignas(block_size) std::array<std::uint8_t, block_size> passed;
};

// An AnswerTable holds an answer as its slot + `first_slot_answer`, or as one of the other two.
constexpr std::uint8_t first_slot_answer = 2;
constexpr std::uint8_t winning_answer = 0;
constexpr std::uint8_t no_answer = 0x80;
/// Its rows are padded to a multiple of this.
constexpr std::size_t merit_stride = 128;

struct ColumnMerit {
    int merit;
    std::size_t column;
};

/// The loops for one instruction set and one length of code.
struct Kernel {
    /// Scores each code against a probe that was made for repeats. Writes whole blocks.
    void (*score)(const Probe& probe, std::span<const PackedCode> codes, std::uint8_t* scores);

    /// Returns the start of the first block in which the filter accepts a guess, or the number of
    /// guesses if there is no such block. Ignore the lanes after the last guess.
    std::size_t (*filter_guesses)(const CandidateBatch& batch, std::span<const PackedCode> guesses,
                                  const Filter& filter, FilteredBlock& block);

    /// Adds the batch to the sizes of each block of guesses.
    void (*count)(const CandidateBatch& batch, std::span<const PackedCode> guesses,
                  BlockSizes<std::uint32_t>* blocks);

    /// See mark_enough_parts.
    void (*count_parts)(const Slice* block, std::span<const SliceProbe> candidates, int parts,
                        Slice& passed);

    /// See AnswerTable::best_guess.
    ColumnMerit (*merits)(std::span<const std::uint8_t* const> rows, std::size_t columns,
                          int enough);

    /// Adds each column whose merit is at least `needed`, in order.
    void (*list_merits)(std::span<const std::uint8_t* const> rows, std::size_t columns, int needed,
                        std::vector<ColumnMerit>& found);
};

/// One place of a guess in a game from a list.
struct GuessPlace {
    /// For each code, a bit for each of its places that holds this place's symbol.
    const std::uint8_t* column;
    /// A bit for each place of the guess that holds the same symbol.
    unsigned same;
};

/// What the mark of each place adds to an answer's id. A byte holds the sum of five places, so the
/// `high_places` before the last five are summed apart, and multiplied by `high_weight`.
struct alignas(block_size) MarkWeights {
    using ByPlace = std::array<std::array<std::uint8_t, block_size>, BULLPEN_MAX_MARKS>;
    // Each of these fills a vector with one value.
    ByPlace bit{};
    ByPlace bull{};
    ByPlace cow{};
    int length = 0;
    int high_places = 0;
    static constexpr int high_weight = 243;
};

// A ListAnswerTable holds an answer as its rank among the answers to the same guess, with the most
// common as 0. A byte holds the rank minus 128, because signed bytes are quicker to compare.
constexpr int rank_bias = 128;
/// All later ranks are held as this one, and count as unlike every other answer.
constexpr int rare_rank = 224;

/// What a search for guesses of great merit reads, by the columns of a ListAnswerTable.
struct MeritScan {
    std::span<const std::int8_t* const> rows; ///< those of the candidates
    const std::uint32_t* legal;               ///< a bit for each column
    const std::uint8_t* is_candidate;         ///< 0 or 1
};

struct MeritBlock {
    /// Each is 0 unless it is at least the merit that was needed. 255 stands for any greater one.
    alignas(block_size) std::array<std::uint8_t, block_size> merits;
};

/// The loops for games from a list.
struct ListKernel {
    /// Writes the answer of each of `count` codes to one guess. It reads and writes whole blocks.
    void (*answers)(const GuessPlace* guess, const MarkWeights& weights, std::size_t count,
                    AnswerId* answers);

    /// Returns the first of these blocks of columns that has a legal guess whose merit is at least
    /// `needed`, which is from 1 to 255. Returns `end` if there is none.
    std::size_t (*find_merits)(const MeritScan& scan, std::size_t begin, std::size_t end,
                               int needed, MeritBlock& found);
};

struct InstructionSet {
    std::string_view name;
    /// For a length of 1 to 8.
    Kernel (*kernel)(int length);
    ListKernel list_kernel;
};

/// Those that this machine has, fastest first. Never empty.
std::span<const InstructionSet> instruction_sets();

} // namespace bullpen::search
