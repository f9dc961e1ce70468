// A file has a checksum, the nodes of the tree, and then the table's sets.
#include "solver/checkpoint.hpp"

#include "support/hash.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

namespace bullpen::solver {
namespace {

constexpr std::string_view checkpoint_extension = ".checkpoint";
constexpr std::size_t digits_in_name = 12;
constexpr std::size_t most_sets_saved = 2'000'000;
constexpr std::size_t largest_checkpoint = std::size_t{1} << 29;

} // namespace

std::string name_of_question(const GameRules& rules, const Objective& objective) {
    const CountedSecrets secrets = objective.secrets.value_or(CountedSecrets());
    return hex(hash_fields(
        {rules.full_description() +
             (objective.opening ? ", opening with " + rules.text(*objective.opening) : ""),
         fmt::format("{} {} {} {} {}", secrets.codes, secrets.counts, objective.prices,
                     objective.max_guesses.value_or(0), objective.candidates_only)}));
}

Checkpoint::Checkpoint(CheckpointFolder folder, SharedSearchState& shared,
                       std::optional<Shard> shard)
    : folder_(std::move(folder)), shared_(shared), shard_(shard),
      objective_(name_of_question(shared.rules, shared.objective)),
      prefix_(folder_.question.substr(0, digits_in_name) + '-' +
              objective_.substr(0, digits_in_name)),
      own_file_(folder_.path /
                fmt::format("{}{}{}", prefix_,
                            shard ? fmt::format("-{}-of-{}", shard->index, shard->count) : "",
                            checkpoint_extension)) {
    make_folder(folder_.path);
}

std::string Checkpoint::checksum_of(std::string_view body) const {
    return hex(hash_fields({"checkpoint 1", folder_.question, objective_, body}));
}

std::vector<Tree> Checkpoint::load() const {
    std::vector<Tree> trees;
    for (const fs::path& file : fs::directory_iterator(folder_.path)) {
        const std::string name = file.filename();
        if (file.extension() != checkpoint_extension) {
            continue;
        }
        if (!name.starts_with(prefix_.substr(0, digits_in_name))) {
            throw std::runtime_error(printable(file.string()) +
                                     " is the checkpoint of a search with other rules, secrets or "
                                     "flags; name another folder");
        }
        if (!name.starts_with(prefix_) || (shard_ && file != own_file_)) {
            continue;
        }
        try {
            const std::string bytes = read_file(file, largest_checkpoint);
            ByteReader reader(bytes);
            const std::string_view checksum = reader.take_bytes(2 * Digest().size());
            if (checksum != checksum_of(std::string_view(bytes).substr(checksum.size()))) {
                throw Malformed("its checksum is wrong");
            }
            Tree& tree = trees.emplace_back();
            for (auto left = reader.take<std::uint64_t>(); left > 0; --left) {
                const auto [parent, games, guess, answer, solves] =
                    reader.take<std::array<std::uint32_t, 5>>();
                tree.push_back({parent, games, guess, AnswerId(answer), solves != 0});
            }
            shared_.table.load(reader);
        } catch (const Malformed& error) {
            throw std::runtime_error(fmt::format("{} is damaged or is from another search ({}); "
                                                 "delete it, and the search does that work again",
                                                 printable(file.string()), error.what()));
        }
    }
    return trees;
}

void Checkpoint::save(const Tree& tree) const {
    std::string body;
    put(body, std::uint64_t{tree.size()});
    for (const Node& node : tree) {
        put(body, std::array<std::uint32_t, 5>{node.parent, node.games, node.guess, node.answer,
                                               node.solves ? 1U : 0U});
    }
    shared_.table.save(body, most_sets_saved);
    write_atomically(own_file_, checksum_of(body) + body);
}

} // namespace bullpen::solver
