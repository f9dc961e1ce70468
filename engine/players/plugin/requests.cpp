#include "players/plugin/requests.hpp"

#include <algorithm>

namespace bullpen::players {

static_assert(max_batch_size * (sandbox::max_message_size + 3) <
              sandbox::SharedMemory::messages_capacity);

/// One more position must still fit, even with the most turns and the longest codes.
constexpr std::size_t full_batch_bytes = std::size_t{2} << 20;

std::string write_setup(const WorkerSetup& setup) {
    std::string bytes;
    put_text(bytes, setup.library.native());
    put_rules(bytes, setup.rules);
    put(bytes, setup.key);
    put(bytes, setup.protection);
    put(bytes, setup.withheld);
    put(bytes, setup.clock_ahead_seconds);
    sandbox::put_policy(bytes, setup.policy);
    put(bytes, setup.options.size());
    for (const auto& [name, value] : setup.options) {
        put_text(bytes, name);
        put_text(bytes, value);
    }
    return bytes;
}

WorkerSetup read_setup(std::string_view request) {
    ByteReader reader(request);
    WorkerSetup setup{.library = reader.take_text()};
    setup.rules = take_rules(reader);
    setup.key = reader.take<Digest>();
    setup.protection = reader.take<sandbox::Protection>();
    setup.withheld = reader.take<Withheld>();
    setup.clock_ahead_seconds = reader.take<std::int64_t>();
    setup.policy = sandbox::take_policy(reader);
    for (auto left = reader.take<std::size_t>(); left > 0; --left) {
        const std::string name(reader.take_text());
        setup.options[name] = reader.take_text();
    }
    return setup;
}

// A position shares most of its turns with the one before it, so only the other turns are sent.
std::size_t write_batch(std::span<const PackedHistory> positions, const GameRules& rules,
                        std::string& request) {
    request.clear();
    std::span<const PackedTurn> previous;
    std::size_t count = 0;
    for (const PackedHistory& history : positions) {
        if (count == max_batch_size || request.size() > full_batch_bytes) {
            break;
        }
        const auto first_new = std::ranges::mismatch(history, previous).in1;
        put(request, std::uint16_t(first_new - history.begin()));
        put(request, std::uint16_t(history.end() - first_new));
        for (const PackedTurn& turn : std::span(first_new, history.end())) {
            rules.put_turn(request, turn);
        }
        previous = history;
        ++count;
    }
    return count;
}

void write_next_position(const PackedHistory& history, const GameRules& rules,
                         std::string& request) {
    const std::uint16_t added = history.empty() ? 0 : 1;
    put(request, std::array{std::uint16_t(history.size() - added), added});
    if (added == 1) {
        rules.put_turn(request, history.back());
    }
}

std::size_t read_position(ByteReader& reader, const GameRules& rules, PackedHistory& history) {
    const auto shared = reader.take<std::uint16_t>();
    history.resize(shared);
    for (auto left = reader.take<std::uint16_t>(); left > 0; --left) {
        history.push_back(rules.take_turn(reader));
    }
    return shared;
}

} // namespace bullpen::players
