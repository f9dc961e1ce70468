#include "game/json.hpp"

#include "game/counted_secrets.hpp"
#include "game/digits.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace bullpen::inline game {

void to_json(Json& json, const GameRules& rules) {
    const Rules& digits = rules.digits();
    json = {{"length", digits.length},
            {"digits", digit_range(digits)},
            {"repeats", digits.repeats},
            {"leading_zero", digits.leading_zero}};
    if (digits.free_guesses) {
        json["free_guesses"] = true;
    }
}

Json history_json(const PackedHistory& history, const GameRules& rules) {
    Json turns = Json::array();
    for (const PackedTurn& turn : history) {
        const auto [bulls, cows] = answer_of(turn.answer);
        turns.push_back({{"guess", rules.text(turn.guess)}, {"bulls", bulls}, {"cows", cows}});
    }
    return turns;
}

void append_history_json(std::string& text, const PackedHistory& history, const GameRules& rules) {
    text += '[';
    for (const auto& [guess, answer] : history) {
        text += text.back() == '[' ? R"({"guess":")" : R"(,{"guess":")";
        rules.append_text(text, guess);
        fmt::format_to(std::back_inserter(text), R"(","bulls":{},"cows":{}}})",
                       answer_of(answer).bulls, answer_of(answer).cows);
    }
    text += ']';
}

Json fault_json(const Fault& fault, const GameRules& rules) {
    return {{"verdict", name_of(fault.verdict)},
            {"message", fault.message},
            {"history", history_json(fault.history, rules)},
            {"secret", rules.text(fault.secret)},
            {"games", fault.games}};
}

Json rules_for_page(const GameRules& rules) {
    const Rules& digits = rules.digits();
    return {{"length", digits.length},
            {"lowest", digits.lowest},
            {"highest", digits.highest},
            {"repeats", digits.repeats},
            {"leadingZero", digits.leading_zero},
            {"freeGuesses", digits.free_guesses},
            {"codes", rules.count_secrets()},
            {"description", rules.description()}};
}

void from_json(const Json& json, GameRules& rules) {
    const Code range(json.at("digits").get<std::string>());
    require_field(range.size() == 3 && range[0] >= 0 && range[0] <= range[2], "digits");
    rules = Rules{bounded_field(json, "length", 1, BULLPEN_MAX_LENGTH),
                  range[0],
                  range[2],
                  json.at("repeats"),
                  json.at("leading_zero"),
                  json.value("free_guesses", false)};
    require_field(rules.count_secrets() > 0 && rules.count_guesses() <= max_codes, "rules");
}

PackedHistory history_from(const Json& json, const GameRules& rules) {
    PackedHistory history;
    for (const Json& turn : json.get_ref<const Json::array_t&>()) {
        const auto guess = rules.guess_id(Code(turn.at("guess").get<std::string>()));
        require_field(guess.has_value(), "guess");
        history.push_back(
            {*guess, answer_id({bounded_field(turn, "bulls", 0, BULLPEN_MAX_LENGTH),
                                bounded_field(turn, "cows", 0, BULLPEN_MAX_LENGTH)})});
    }
    return history;
}

Fault fault_from(const Json& json, const GameRules& rules) {
    const auto secret = rules.secret_id(Code(json.at("secret").get<std::string>()));
    require_field(secret.has_value(), "secret");
    return {.verdict = Verdict(named_field(json, "verdict", verdict_names)),
            .message = json.at("message"),
            .history = history_from(json.at("history"), rules),
            .secret = *secret,
            .games = std::uint32_t(bounded_field(json, "games", 1, max_counted_games))};
}

} // namespace bullpen::inline game
