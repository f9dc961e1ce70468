// Highway includes this file once for each instruction set.
//
// Each lane holds one guess. A shuffle looks up the lane's digit in a candidate's table, and the
// sum over the places names the answer. More shuffles turn the answer into a 1 in the low or the
// high half of a byte, so that one addition counts for two slots.
#include "search/kernel.hpp"

#include <algorithm>
#include <hwy/detect_compiler_arch.h>

#ifndef HWY_DISABLED_TARGETS
#if HWY_ARCH_X86
#define HWY_DISABLED_TARGETS ((HWY_AVX2 - 1) | HWY_SSE4) // lower bits are wider vectors
#else
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_COMPILE_ONLY_STATIC
#endif
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "search/kernel.cpp"
#include <hwy/foreach_target.h> // must come before highway.h

#include <hwy/highway.h>

#include "search/vectors-inl.hpp" // must come before the next

#include "search/list_kernel-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace bullpen::search::HWY_NAMESPACE {
namespace {

/// A vector of codes, with a byte for each place, the last place first.
template <int Length> struct Columns {
    Bytes digits[Length];  // NOLINT(modernize-avoid-c-arrays): a template would drop alignment
    Bytes earlier[Length]; // NOLINT(modernize-avoid-c-arrays): how often the digit came before

    /// Lanes past the end of `codes` repeat its last code.
    HWY_INLINE Columns(std::span<const PackedCode> codes, std::size_t begin) {
        std::array<PackedCode, lanes> padded;
        const PackedCode* source = padded.data();
        if (begin + lanes <= codes.size()) {
            source = &codes[begin];
        } else {
            padded.fill(codes.back());
            std::ranges::copy(codes.subspan(std::min(begin, codes.size())), padded.begin());
        }
        Bytes pairs[4]; // NOLINT(modernize-avoid-c-arrays)
        hn::LoadInterleaved4(tag, reinterpret_cast<const std::uint8_t*>(source), pairs[0], pairs[1],
                             pairs[2], pairs[3]);
#pragma GCC unroll 8
        for (int place = 0; place < Length; ++place) {
            const Bytes pair = pairs[place / 2];
            digits[place] =
                place % 2 == 0 ? hn::And(pair, hn::Set(tag, 15)) : hn::ShiftRight<4>(pair);
        }
    }

    HWY_INLINE void find_repeats() {
#pragma GCC unroll 8
        for (int place = 0; place < Length; ++place) {
            earlier[place] = hn::Zero(tag);
#pragma GCC unroll 8
            for (int other = 0; other < place; ++other) {
                const auto same = hn::Eq(digits[other], digits[place]);
                earlier[place] = hn::Sub(earlier[place], hn::VecFromMask(tag, same));
            }
        }
    }

    /// A digit is shared if the probe has more of it than came before. Needs `find_repeats`.
    HWY_INLINE Bytes shared(const Probe& probe) const {
        const hn::RebindToSigned<Tag> signs;
        auto sum = hn::Zero(signs);
#pragma GCC unroll 8
        for (int place = 0; place < Length; ++place) {
            const auto count = hn::BitCast(signs, look_up(probe.counts.data(), digits[place]));
            const auto more = hn::Gt(count, hn::BitCast(signs, earlier[place]));
            sum = hn::Sub(sum, hn::VecFromMask(signs, more));
        }
        return hn::BitCast(tag, sum);
    }

    HWY_INLINE Bytes add_places(const Probe& probe, Bytes sum) const {
#pragma GCC unroll 8
        for (int place = 0; place < Length; ++place) {
            sum = hn::Add(sum, look_up(probe.places[place].data(), digits[place]));
        }
        return sum;
    }
};

/// Counts the scores of one window into neighbouring slots, two for each table.
struct Pass {
    int first_score = 0;
    int first_slot = 0;
    std::array<DigitTable, 7> tables{};
};

template <int Length> struct Passes {
    /// As many tables as keep their counters in registers, spread evenly over the passes.
    static constexpr int tables = Length <= 4 ? (slot_count(Length) + 1) / 2 : 5;
    std::array<Pass, 6> list{};
    int size = 0;

    constexpr Passes() {
        int slot = 0;
        for (int bulls = 0; bulls < Length; ++bulls) {
            const int most_cows = bulls == Length - 1 ? 0 : Length - bulls;
            for (int cows = 0; cows <= most_cows; ++cows, ++slot) {
                const int score = cows + (bulls * (Length + 1));
                if (size == 0 || score - list[size - 1].first_score >= 16 ||
                    slot - list[size - 1].first_slot == 2 * tables) {
                    list[size++] = {score, slot};
                }
                Pass& pass = list[size - 1];
                const int nth = slot - pass.first_slot;
                pass.tables[nth / 2][score - pass.first_score] = nth % 2 == 0 ? 0x01 : 0x10;
            }
        }
    }
};

/// Writes zeros to the slots after its own, so passes must run in order.
template <int Tables>
HWY_INLINE void count_scores(const Pass& pass, const std::uint8_t* scores, std::size_t size,
                             BlockSizes<std::uint8_t>& sizes, std::size_t lane) {
    constexpr std::size_t half_byte = 15;
    for (std::size_t begin = 0; begin < size; begin += half_byte) {
        Bytes pairs[Tables]; // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 8
        for (int table = 0; table < Tables; ++table) {
            pairs[table] = hn::Zero(tag);
        }
        const std::uint8_t* end = scores + (std::min(size, begin + half_byte) * lanes);
#pragma GCC unroll 4
        for (const std::uint8_t* next = scores + (begin * lanes); next != end; next += lanes) {
            const Bytes index = window(hn::Load(tag, next), pass.first_score);
#pragma GCC unroll 8
            for (int table = 0; table < Tables; ++table) {
                pairs[table] = hn::Add(pairs[table], look_up(pass.tables[table].data(), index));
            }
        }
#pragma GCC unroll 16
        for (int nth = 0; nth < 2 * Tables; ++nth) {
            const Bytes pair = pairs[nth / 2];
            const Bytes half =
                nth % 2 == 0 ? hn::And(pair, hn::Set(tag, 15)) : hn::ShiftRight<4>(pair);
            std::uint8_t* row = &sizes.slots[pass.first_slot + nth][lane];
            hn::Store(begin == 0 ? half : hn::Add(half, hn::Load(tag, row)), tag, row);
        }
    }
}

template <int Length>
void count_block(const CandidateBatch& batch, std::span<const PackedCode> guesses,
                 std::size_t begin, BlockSizes<std::uint8_t>& sizes) {
    static constexpr Passes<Length> passes;
    const std::span<const Probe> probes = batch.probes();
    alignas(block_size) std::array<std::uint8_t, CandidateBatch::capacity * lanes> scores;
    for (std::size_t lane = 0; lane < block_size; lane += lanes) {
        Columns<Length> columns(guesses, begin + lane);
        Bytes shared = hn::Zero(tag);
        if (batch.repeats()) {
            columns.find_repeats();
            for (std::size_t i = 0; i < probes.size(); ++i) {
                if (probes[i].new_counts) {
                    shared = columns.shared(probes[i]);
                }
                hn::Store(columns.add_places(probes[i], shared), tag, &scores[i * lanes]);
            }
        } else {
            for (std::size_t i = 0; i < probes.size(); ++i) {
                hn::Store(columns.add_places(probes[i], shared), tag, &scores[i * lanes]);
            }
        }
        for (int pass = 0; pass < passes.size; ++pass) {
            count_scores<Passes<Length>::tables>(passes.list[pass], scores.data(), probes.size(),
                                                 sizes, lane);
        }
    }
}

template <int Slots> HWY_INLINE bool apply(const Filter& filter, FilteredBlock& block) {
    const Bytes last_size = hn::Set(tag, filter.last_size);
    Bytes any = hn::Zero(tag);
    for (std::size_t lane = 0; lane < block_size; lane += lanes) {
        Bytes weight = hn::Zero(tag);
        for (unsigned first = 0; first <= filter.last_size; first += 16) {
#pragma GCC unroll 4
            for (int slot = 0; slot < Slots; ++slot) {
                const Bytes size =
                    hn::Min(hn::Load(tag, &block.sizes.slots[slot][lane]), last_size);
                weight = hn::SaturatedAdd(
                    weight, look_up(&filter.weights[first], window(size, int(first))));
            }
        }
        const Bytes spare = hn::SaturatedSub(hn::Set(tag, filter.limit), weight);
        hn::Store(spare, tag, &block.passed[lane]);
        any = hn::Or(any, spare);
    }
    return !hn::AllTrue(tag, hn::Eq(any, hn::Zero(tag)));
}

template <int Length>
void score(const Probe& probe, std::span<const PackedCode> codes, std::uint8_t* scores) {
    for (std::size_t begin = 0; begin < codes.size(); begin += lanes) {
        Columns<Length> columns(codes, begin);
        columns.find_repeats();
        hn::StoreU(columns.add_places(probe, columns.shared(probe)), tag, scores + begin);
    }
}

template <int Length>
std::size_t filter_guesses(const CandidateBatch& batch, std::span<const PackedCode> guesses,
                           const Filter& filter, FilteredBlock& block) {
    for (std::size_t begin = 0; begin < guesses.size(); begin += block_size) {
        count_block<Length>(batch, guesses, begin, block.sizes);
        if (apply<slot_count(Length)>(filter, block)) {
            return begin;
        }
    }
    return guesses.size();
}

template <int Length>
void count(const CandidateBatch& batch, std::span<const PackedCode> guesses,
           BlockSizes<std::uint32_t>* blocks) {
    const hn::CappedTag<std::uint32_t, block_size> wide;
    const hn::Rebind<std::uint8_t, decltype(wide)> narrow;
    BlockSizes<std::uint8_t> sizes;
    for (std::size_t begin = 0; begin < guesses.size(); begin += block_size, ++blocks) {
        count_block<Length>(batch, guesses, begin, sizes);
        for (int slot = 0; slot < slot_count(Length); ++slot) {
            for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(wide)) {
                std::uint32_t* total = &blocks->slots[slot][lane];
                const auto more = hn::PromoteTo(wide, hn::Load(narrow, &sizes.slots[slot][lane]));
                hn::Store(hn::Add(hn::Load(wide, total), more), wide, total);
            }
        }
    }
}

template <int Length>
void count_parts(const Slice* block, std::span<const SliceProbe> candidates, int parts,
                 Slice& passed) {
    mark_enough_parts<Length, slot_count(Length)>(block, candidates, parts, passed);
}

/// Each lane gathers a bit for each answer that it sees, and a win sets two. `visit` gets each
/// vector of merits with its first column, and returns whether to go on.
template <int Length, class Visit>
HWY_INLINE void visit_merits(std::span<const std::uint8_t* const> rows, std::size_t columns,
                             Visit visit) {
    alignas(16) static constexpr std::array<DigitTable, 3> bits{
        {{1, 2, 4, 8, 16, 32, 64, 128},
         {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128},
         {1 + 2, 0, 4, 8, 16, 32, 64, 128}}};
    constexpr int bytes = (first_slot_answer + slot_count(Length) + 7) / 8;
    constexpr std::size_t vectors = bytes <= 2 ? 4 : 2; // This many fit in the registers.
    for (std::size_t begin = 0; begin < columns; begin += vectors * lanes) {
        Bytes seen[vectors * bytes]; // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 12
        for (Bytes& each : seen) {
            each = hn::Zero(tag);
        }
        for (const std::uint8_t* row : rows) {
#pragma GCC unroll 4
            for (std::size_t v = 0; v < vectors; ++v) {
                const Bytes answers = hn::Load(tag, row + begin + (v * lanes));
#pragma GCC unroll 6
                for (int byte = 0; byte < bytes; ++byte) {
                    const Bytes index = bytes <= 2 ? answers : window(answers, byte / 2 * 16);
                    Bytes& own = seen[(v * bytes) + byte];
                    own = hn::Or(own, look_up(bits[byte == 0 ? 2 : byte % 2].data(), index));
                }
            }
        }
#pragma GCC unroll 4
        for (std::size_t v = 0; v < vectors; ++v) {
            Bytes merit = hn::Zero(tag);
#pragma GCC unroll 6
            for (int byte = 0; byte < bytes; ++byte) {
                merit = hn::Add(merit, hn::PopulationCount(seen[(v * bytes) + byte]));
            }
            if (!visit(merit, begin + (v * lanes))) {
                return;
            }
        }
    }
}

template <int Length>
ColumnMerit merits(std::span<const std::uint8_t* const> rows, std::size_t columns, int enough) {
    ColumnMerit best{};
    visit_merits<Length>(rows, columns, [&](Bytes merit, std::size_t column) HWY_ATTR {
        while (!hn::AllFalse(tag, hn::Gt(merit, hn::Set(tag, best.merit)))) {
            best.column =
                column + hn::FindFirstTrue(tag, hn::Gt(merit, hn::Set(tag, best.merit++)));
        }
        return best.merit < enough;
    });
    return best;
}

template <int Length>
void list_merits(std::span<const std::uint8_t* const> rows, std::size_t columns, int needed,
                 std::vector<ColumnMerit>& found) {
    visit_merits<Length>(rows, columns, [&](Bytes merit, std::size_t column) HWY_ATTR {
        std::uint64_t passed = 0;
        hn::StoreMaskBits(tag, hn::Gt(merit, hn::Set(tag, needed - 1)),
                          reinterpret_cast<std::uint8_t*>(&passed));
        alignas(block_size) std::array<std::uint8_t, lanes> each;
        hn::Store(merit, tag, each.data());
        for (; passed != 0; passed &= passed - 1) {
            const int lane = std::countr_zero(passed);
            found.push_back({each[lane], column + lane});
        }
        return true;
    });
}

template <int Length = max_packed_length> Kernel kernel(int length) {
    if constexpr (Length > 1) {
        if (length < Length) {
            return kernel<Length - 1>(length);
        }
    }
    return {.score = score<Length>,
            .filter_guesses = filter_guesses<Length>,
            .count = count<Length>,
            .count_parts = count_parts<Length>,
            .merits = merits<Length>,
            .list_merits = list_merits<Length>};
}

} // namespace
} // namespace bullpen::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bullpen::search {

// We ask the compiler what the processor supports. Asking Highway would make every worker load its
// library, which spends 6 ms on calibrating a timer. That is longer than a short match.
std::span<const InstructionSet> instruction_sets() {
    static const std::vector<InstructionSet> sets = [] {
        std::vector<InstructionSet> found;
#if (HWY_TARGETS & ~HWY_STATIC_TARGET) & HWY_AVX2
        // Highway's AVX2 lets the compiler use these others too.
        if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
            __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma")) {
            found.push_back({"AVX2", N_AVX2::kernel<>, N_AVX2::list_kernel()});
        }
#endif
#if (HWY_TARGETS & ~HWY_STATIC_TARGET) & HWY_SSSE3
        if (__builtin_cpu_supports("ssse3")) {
            found.push_back({"SSSE3", N_SSSE3::kernel<>, N_SSSE3::list_kernel()});
        }
#endif
        found.push_back(
            {"baseline", HWY_STATIC_DISPATCH(kernel) < >, HWY_STATIC_DISPATCH(list_kernel)()});
        return found;
    }();
    return sets;
}

} // namespace bullpen::search
#endif
