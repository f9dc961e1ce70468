// Splitting a few codes and a million, and the counting loops on each instruction set.
#include "search/split.hpp"
#include "search/part_count_filter.hpp"

#include <benchmark/benchmark.h>

namespace bullpen {
namespace {

using namespace search;

void split(benchmark::State& state) {
    constexpr Rules rules{.length = 6, .repeats = true};
    const std::vector<PackedCode> all = all_codes(rules);
    std::vector<PackedCode> codes;
    Splitter splitter(rules);
    while (state.KeepRunning()) {
        codes.assign(all.begin(), all.begin() + state.range());
        benchmark::DoNotOptimize(splitter.split(codes, 0x001123).data());
    }
    state.SetItemsProcessed(state.iterations() * state.range());
}
BENCHMARK(split)->Arg(1)->Arg(4)->Arg(16)->Arg(1000)->Arg(1'000'000);

/// An item is one guess scored against one candidate, and counted.
void count(benchmark::State& state) {
    constexpr Rules rules;
    const InstructionSet& set = instruction_sets()[state.range()];
    const std::vector<PackedCode> codes = all_codes(rules);
    CandidateBatch batch(rules, rules.length);
    batch.assign(std::span(codes).first(CandidateBatch::capacity));
    std::vector<BlockSizes<std::uint32_t>> totals((codes.size() / block_size) + 1);
    while (state.KeepRunning()) {
        set.kernel(rules.length).count(batch, codes, totals.data());
    }
    state.SetLabel(std::string(set.name));
    state.SetItemsProcessed(state.iterations() *
                            std::int64_t(codes.size() * CandidateBatch::capacity));
}
BENCHMARK(count)->DenseRange(0, int(instruction_sets().size()) - 1);

/// An item is one guess scored against one candidate, for the number of parts alone.
void count_parts(benchmark::State& state) {
    constexpr Rules rules;
    constexpr std::size_t candidates = 14;
    const InstructionSet& set = instruction_sets()[state.range()];
    const std::vector<PackedCode> codes = all_codes(rules);
    PartCountFilter filter(rules, codes, set.kernel(rules.length));
    while (state.KeepRunning()) {
        filter.start(std::span(codes).first(candidates));
        // They begin with the same two digits, so no guess has this many parts.
        benchmark::DoNotOptimize(filter.next(slot_count(rules.length)).data());
    }
    state.SetLabel(std::string(set.name));
    state.SetItemsProcessed(state.iterations() * std::int64_t(codes.size() * candidates));
}
BENCHMARK(count_parts)->DenseRange(0, int(instruction_sets().size()) - 1);

} // namespace
} // namespace bullpen
