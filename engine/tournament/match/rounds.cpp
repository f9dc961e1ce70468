#include "tournament/match/rounds.hpp"

#include "support/random.hpp"
#include "support/text.hpp"

namespace bullpen::tournament {
namespace {

Digest key_for(std::string_view purpose, const config::Settings& settings, int round) {
    return hash_fields({purpose, settings.seed, std::to_string(round)});
}

} // namespace

Digest worker_key(const config::Settings& settings, int round) {
    return key_for("worker", settings, round);
}

std::vector<CodeId> secrets_of(const config::Settings& settings, int round) {
    if (const auto* sample = std::get_if<config::Sample>(&settings.secrets)) {
        return settings.rules.sample(sample->size,
                                     RandomStream(key_for("sample", settings, round), ""));
    }
    if (const auto* list = listed_secrets(settings.secrets)) {
        return *list;
    }
    return settings.rules.secrets();
}

std::size_t games_per_round(const config::Settings& settings) {
    if (const auto* sample = std::get_if<config::Sample>(&settings.secrets)) {
        return sample->size;
    }
    const auto* list = listed_secrets(settings.secrets);
    return list != nullptr ? list->size() : settings.rules.count_secrets();
}

std::uint64_t games_counted(const config::Settings& settings) {
    const auto* secrets = std::get_if<CountedSecrets>(&settings.secrets);
    return secrets != nullptr ? secrets->games() : games_per_round(settings);
}

std::string describe_secrets(const config::Settings& settings) {
    constexpr std::array kinds{"all ", "a sample of ", "a list of ", "a file of "};
    return kinds.at(settings.secrets.index()) + counted(games_per_round(settings), "secret") +
           (games_counted(settings) > games_per_round(settings)
                ? " that count as " + counted(games_counted(settings), "game")
                : "");
}

} // namespace bullpen::tournament
