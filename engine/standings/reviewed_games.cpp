#include "standings/reviewed_games.hpp"

namespace bullpen::standings {

LossBasis loss_basis(const config::Settings& settings) {
    if (config::listed_secrets(settings.secrets) != nullptr) {
        return LossBasis::listed;
    }
    return std::holds_alternative<config::Sample>(settings.secrets) ? LossBasis::candidates
                                                                    : LossBasis::all;
}

std::optional<CountedSecrets> listed_counts(const config::Settings& settings) {
    if (const auto* file = std::get_if<CountedSecrets>(&settings.secrets)) {
        return *file;
    }
    if (const std::vector<CodeId>* list = config::listed_secrets(settings.secrets)) {
        return CountedSecrets{*list, std::vector<std::uint64_t>(list->size(), 1)};
    }
    return std::nullopt;
}

} // namespace bullpen::standings
