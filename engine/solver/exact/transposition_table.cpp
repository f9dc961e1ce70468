#include "solver/exact/transposition_table.hpp"

#include <algorithm>
#include <bit>

namespace bullpen::solver {
namespace {

// From the top, a slot's data has 7 bits that grow with the set's size, 56 bits of cost, and
// whether the cost is exact.
constexpr int size_shift = 57;
constexpr std::size_t size_classes = 128;

constexpr std::uint64_t encode(const CostBound& known, std::size_t set_size) {
    constexpr std::size_t small = 96;
    const std::uint64_t size_class =
        set_size < small ? set_size : small + std::bit_width(set_size / small);
    return size_class << size_shift | std::uint64_t(std::min(known.least, impossible)) << 1 |
           std::uint64_t(known.exact);
}

constexpr CostBound decode(std::uint64_t data) {
    return {.least = Cost(data >> 1 & impossible), .exact = (data & 1) != 0};
}

std::uint64_t read_word(std::uint64_t& word) {
    return std::atomic_ref(word).load(std::memory_order_relaxed);
}

} // namespace

std::size_t usual_table_slots(const GameRules& rules) {
    const std::size_t codes = rules.count_secrets();
    // Without symmetry, there are many more different sets.
    const std::size_t sets =
        rules.list() != nullptr ? codes * rules.count_guesses() : codes * codes / 8;
    constexpr std::size_t max_table_slots = std::size_t{1} << 25; // 512 MiB
    return std::clamp<std::size_t>(sets, 1 << 16, max_table_slots);
}

TranspositionTable::TranspositionTable(std::size_t slots)
    : mask_(std::bit_floor(std::max<std::size_t>(1, slots / Bucket().size())) - 1),
      buckets_((mask_ + 1) * sizeof(Bucket)) {}

std::optional<CostBound> TranspositionTable::find(SetHash key) const {
    for (Slot& slot : bucket_of(key)) {
        if (const std::uint64_t data = read_word(slot.data);
            (read_word(slot.checksum) ^ data) == key.check) {
            return decode(data);
        }
    }
    return std::nullopt;
}

void TranspositionTable::store(SetHash key, const CostBound& known, std::size_t set_size) {
    store_data(key, encode(known, set_size));
}

void TranspositionTable::store_data(SetHash key, std::uint64_t data) {
    Slot* chosen = bucket_of(key).data();
    for (Slot& slot : bucket_of(key)) {
        const std::uint64_t held = read_word(slot.data);
        if ((read_word(slot.checksum) ^ held) == key.check) {
            if (held > data) {
                return; // another thread has proved more
            }
            chosen = &slot;
            break;
        }
        chosen = held < read_word(chosen->data) ? &slot : chosen;
    }
    std::atomic_ref(chosen->data).store(data, std::memory_order_relaxed);
    std::atomic_ref(chosen->checksum).store(key.check ^ data, std::memory_order_relaxed);
}

void TranspositionTable::save(std::string& bytes, std::size_t most) const {
    const std::span slots(buckets_.as<Slot>(), (mask_ + 1) * Bucket().size());
    std::array<std::size_t, size_classes> counts{};
    for (Slot& slot : slots) {
        ++counts.at(read_word(slot.data) >> size_shift);
    }
    std::size_t smallest = size_classes; // The class 0 holds the empty slots.
    for (std::size_t taken = 0; smallest > 1 && (taken += counts.at(smallest - 1)) <= most;) {
        --smallest;
    }
    put(bytes, mask_);
    for (Slot& slot : slots) {
        if (const std::uint64_t data = read_word(slot.data); data >> size_shift >= smallest) {
            put(bytes, std::uint32_t((&slot - slots.data()) / Bucket().size()));
            put(bytes, std::array{read_word(slot.checksum) ^ data, data});
        }
    }
}

void TranspositionTable::load(ByteReader& reader) {
    if (reader.take<std::size_t>() != mask_) {
        throw Malformed("its table has another size");
    }
    while (!reader.empty()) {
        const auto bucket = reader.take<std::uint32_t>();
        const auto [check, data] = reader.take<std::array<std::uint64_t, 2>>();
        store_data({bucket, check}, data);
    }
}

} // namespace bullpen::solver
