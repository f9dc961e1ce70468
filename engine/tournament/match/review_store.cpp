#include "tournament/match/review_store.hpp"

#include "support/bytes.hpp"
#include "support/hash.hpp"

#include <bit>

namespace bullpen::tournament {
namespace {

/// It covers the format and the name too, so a file of another format or tree counts as damaged.
Digest review_checksum(std::string_view name, std::string_view body) {
    return hash_fields({"review 2", name, body});
}

} // namespace

std::optional<Review> ReviewStore::find(const std::string& name) const try {
    constexpr std::size_t largest_review = std::size_t{1} << 30;
    const std::string bytes = read_file(folder_ / name, largest_review);
    ByteReader reader(bytes);
    const auto checksum = reader.take<Digest>();
    if (checksum != review_checksum(name, std::string_view(bytes).substr(checksum.size()))) {
        return std::nullopt;
    }
    const auto optimum = reader.take<std::int64_t>();
    Review review{.optimum = optimum > 0 ? std::optional(optimum) : std::nullopt,
                  .positions = reader.take<std::uint64_t>(),
                  .seconds_allowed = reader.take<double>()};
    for (auto left = reader.take<std::uint64_t>(); left > 0; --left) {
        review.unknown_nodes.push_back(reader.take<std::uint32_t>());
    }
    while (!reader.empty()) {
        review.losses.push_back({reader.take<std::uint32_t>(), reader.take<std::uint32_t>(),
                                 reader.take<CodeId>(), reader.take<std::int64_t>()});
    }
    return review;
} catch (const std::runtime_error&) {
    return std::nullopt;
}

void ReviewStore::write(const std::string& name, const Review& review) const {
    std::string body;
    put(body, review.optimum.value_or(0));
    put(body, std::array{review.positions, std::bit_cast<std::uint64_t>(review.seconds_allowed),
                         std::uint64_t{review.unknown_nodes.size()}});
    for (const std::uint32_t node : review.unknown_nodes) {
        put(body, node);
    }
    for (const Loss& loss : review.losses) {
        put(body, std::array{loss.node, loss.games, loss.best});
        put(body, loss.guesses);
    }
    std::string bytes;
    put(bytes, review_checksum(name, body));
    make_folder(folder_);
    write_atomically(folder_ / name, bytes + body);
}

} // namespace bullpen::tournament
