#include "config/json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bullpen::config {
namespace {

constexpr std::string_view lists_folder = "lists";

fs::path stored_list(const fs::path& folder, const std::string& fingerprint) {
    return folder / lists_folder / (fingerprint + ".txt");
}

Json secrets_json(const Settings& settings) {
    if (const auto* sample = std::get_if<Sample>(&settings.secrets)) {
        return sample->size;
    }
    if (const auto* list = listed_secrets(settings.secrets)) {
        Json codes = Json::array();
        for (const CodeId secret : *list) {
            codes.push_back(settings.rules.text(secret));
        }
        const auto* counted = std::get_if<CountedSecrets>(&settings.secrets);
        return counted != nullptr ? Json{{"codes", codes}, {"counts", counted->counts}} : codes;
    }
    return "all";
}

Secrets secrets_from(const Json& settings, const GameRules& rules) {
    const Json& secrets = settings.at("secrets");
    if (secrets.is_number()) {
        const auto largest = double(std::min(rules.count_secrets() - 1, max_codes));
        return Sample{std::uint32_t(bounded_field(settings, "secrets", 1, largest))};
    }
    if (secrets == "all") {
        return AllSecrets{};
    }
    std::vector<CodeId> list;
    for (const std::string text : secrets.is_object() ? secrets.at("codes") : secrets) {
        const std::optional<CodeId> code = rules.secret_id(Code(text));
        require_field(code && (list.empty() || rules.code_order()(list.back(), *code)), "secrets");
        list.push_back(*code);
    }
    require_field(!list.empty(), "secrets");
    if (!secrets.is_object()) {
        return list;
    }
    CountedSecrets counted{list, secrets.at("counts")};
    const auto is_a_count = [](std::uint64_t count) {
        return count > 0 && count <= max_counted_games;
    };
    require_field(counted.counts.size() == list.size() &&
                      std::ranges::all_of(counted.counts, is_a_count) &&
                      counted.games() <= max_counted_games,
                  "secrets");
    return counted;
}

} // namespace

void to_json(Json& json, const Settings& settings) {
    const sandbox::Limits& limits = settings.limits;
    json = {{"seed", settings.seed},
            {"rounds", settings.rounds},
            {"secrets", secrets_json(settings)},
            {"sandbox", name_of(settings.sandbox)},
            {"rank_by", rank_by_names.at(std::size_t(settings.rank_by))},
            {"rules", settings.rules},
            {"limits",
             {{"guesses", limits.guesses},
              {"move_seconds", limits.move_seconds},
              {"match_seconds", limits.match_seconds},
              {"memory_mib", limits.memory_mib}}}};
    if (settings.game_score) {
        json["game_score"] = settings.game_score->formula;
    }
}

void store_word_lists(const GameRules& rules, const fs::path& folder) {
    if (rules.has_words()) {
        const CodeList& list = *rules.list();
        make_folder(folder / lists_folder);
        write_atomically(stored_list(folder, list.secrets_fingerprint()), list.secrets_text());
        write_atomically(stored_list(folder, list.guesses_fingerprint()), list.guesses_text());
    }
}

Settings settings_from(const Json& json, const fs::path& folder) {
    const Json& limits = json.at("limits");
    const GameRules rules = rules_from(json.at("rules"), [&](const std::string& fingerprint) {
        constexpr std::size_t largest_list = std::size_t{32} << 20;
        return read_file(stored_list(folder, fingerprint), largest_list);
    });
    Settings settings{
        .seed = json.at("seed"),
        .rounds = bounded_field(json, "rounds", 1, max_rounds),
        .secrets = secrets_from(json, rules),
        .sandbox = sandbox::SandboxMode(named_field(json, "sandbox", sandbox::sandbox_mode_names)),
        .rules = rules,
        .limits = {bounded_field(limits, "guesses", 1, sandbox::max_guesses),
                   limits.at("move_seconds"), limits.at("match_seconds"),
                   bounded_field(limits, "memory_mib", 1, 1e9)},
        .rank_by = RankBy(named_field(json, "rank_by", rank_by_names))};
    if (json.contains("game_score") || settings.rank_by == RankBy::game_score) {
        settings.game_score =
            evaluate_game_score(json.at("game_score"), rules, settings.limits.guesses);
    }
    return settings;
}

} // namespace bullpen::config
