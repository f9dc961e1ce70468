#include "game/json.hpp"

#include "game/counted_secrets.hpp"
#include "game/digits.hpp"
#include "game/explain_rules.hpp"
#include "game/rule_names.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace bullpen::inline game {

namespace {

Json list_json(std::size_t size, const std::string& fingerprint) {
    return {{"size", size}, {"fingerprint", fingerprint}};
}

std::vector<Code> stored_words(const Json& list, const ReadWordList& read_list) {
    const std::string fingerprint = list.at("fingerprint");
    require_field(fingerprint.find_first_not_of("0123456789abcdef") == std::string::npos,
                  "fingerprint");
    std::vector<Code> words;
    std::istringstream text(read_list(fingerprint));
    for (std::string line; std::getline(text, line);) {
        words.emplace_back(line);
        require_field(words.back().size() == words.front().size() && !line.empty(), "words");
    }
    require_field(!words.empty(), "words");
    return words;
}

template <class Kind>
Kind optional_name(const Json& json, const std::string& field,
                   std::span<const std::string_view> names) {
    return Kind(json.contains(field) ? named_field(json, field, names) : 0);
}

} // namespace

void to_json(Json& json, const GameRules& rules) {
    const Rules& own = rules.fields();
    json = {{"length", own.length}};
    if (rules.has_words()) {
        json["words"] = list_json(rules.count_secrets(), rules.list()->secrets_fingerprint());
        json["guesses"] = list_json(rules.count_guesses(), rules.list()->guesses_fingerprint());
    } else {
        json.update({{"digits", digit_range(own)},
                     {"repeats", own.repeats},
                     {"leading_zero", own.leading_zero}});
    }
    if (own.free_guesses) {
        json["free_guesses"] = true;
    }
    if (own.answer != Rules().answer) {
        json["answer"] = answer_kind_names.at(std::size_t(own.answer));
    }
    if (own.cows_anywhere) {
        json["cows"] = cow_kind_names.back();
    }
    if (rules.has_hard_mode()) {
        json["hard_mode"] = hard_mode_names.at(std::size_t(own.hard_mode));
    }
}

Json history_json(const PackedHistory& history, const GameRules& rules) {
    std::string text;
    append_history_json(text, history, rules);
    return Json::parse(text);
}

void append_code_json(std::string& text, CodeId code, const GameRules& rules) {
    if (rules.has_words()) {
        text += json_line(rules.text(code));
        return;
    }
    text += '"';
    rules.append_text(text, code);
    text += '"';
}

void append_history_json(std::string& text, const PackedHistory& history, const GameRules& rules) {
    text += '[';
    for (const auto& [guess, answer] : history) {
        text += text.back() == '[' ? R"({"guess":)" : R"(,{"guess":)";
        append_code_json(text, guess, rules);
        const auto [bulls, cows] = counts_of(answer, rules.fields());
        fmt::format_to(std::back_inserter(text), R"(,"bulls":{},"cows":{})", bulls, cows);
        if (rules.has_marks()) {
            text += R"(,"marks":")" + rules.answer_text(answer, AnswerForm::key) + '"';
        }
        text += '}';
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
    const Rules& own = rules.fields();
    Json json{{"length", own.length},
              {"lowest", own.lowest},
              {"highest", own.highest},
              {"repeats", own.repeats},
              {"leadingZero", own.leading_zero},
              {"freeGuesses", own.free_guesses},
              {"codes", rules.can_be_listed() ? Json(rules.count_secrets()) : Json()},
              {"description", rules.description()},
              {"explanation", explain_answers(rules)},
              {"symbolNoun", symbol_noun_of(rules)},
              {"answer", answer_kind_names.at(std::size_t(own.answer))},
              {"cowsAnywhere", own.cows_anywhere}};
    if (rules.has_hard_mode()) {
        json["hardMode"] = hard_mode_names.at(std::size_t(own.hard_mode));
    }
    if (rules.has_words()) {
        json["words"] = {{"secrets", rules.list()->secrets_fingerprint()},
                         {"guesses", rules.list()->guesses_fingerprint()}};
    }
    return json;
}

GameRules rules_from(const Json& json, const ReadWordList& read_list) {
    Rules own{.length = bounded_field(json, "length", 1, BULLPEN_MAX_LENGTH),
              .free_guesses = json.value("free_guesses", false),
              .answer = optional_name<Rules::Answers>(json, "answer", answer_kind_names),
              .cows_anywhere = optional_name<bool>(json, "cows", cow_kind_names),
              .hard_mode = optional_name<Rules::HardMode>(json, "hard_mode", hard_mode_names)};
    require_field(own.hard_mode != Rules::HardMode::hints || own.answer == Rules::Answers::marks,
                  "hard_mode");
    require_field(own.answer != Rules::Answers::marks || own.length <= BULLPEN_MAX_MARKS, "length");
    if (json.contains("words")) {
        std::vector<Code> secrets = stored_words(json.at("words"), read_list);
        std::vector<Code> guesses = stored_words(json.at("guesses"), read_list);
        require_field(std::ssize(secrets.front()) == own.length &&
                          std::ssize(guesses.front()) == own.length,
                      "words");
        GameRules rules(own, CodeList(std::move(secrets), std::move(guesses)));
        if (const Json read = rules;
            read.at("words") != json.at("words") || read.at("guesses") != json.at("guesses")) {
            throw Malformed("a word list has changed");
        }
        return rules;
    }
    require_field(read_digit_range(json.at("digits").get<std::string>(), own), "digits");
    own.repeats = json.at("repeats");
    own.leading_zero = json.at("leading_zero");
    require_field(count_codes(own) > 0 &&
                      (!needs_list(own) || count_codes(guess_rules(own)) <= max_listed_codes),
                  "rules");
    return own;
}

PackedHistory history_from(const Json& json, const GameRules& rules) {
    PackedHistory history;
    for (const Json& turn : json.get_ref<const Json::array_t&>()) {
        const auto guess = rules.guess_id(Code(turn.at("guess").get<std::string>()));
        require_field(guess.has_value(), "guess");
        const std::optional<AnswerId> answer =
            rules.has_marks() ? id_of_marks(turn.at("marks").get<std::string>(), rules.fields())
                              : id_of_counts({bounded_field(turn, "bulls", 0, rules.length()),
                                              bounded_field(turn, "cows", 0, rules.length())},
                                             rules.fields());
        require_field(answer.has_value(), "marks");
        history.push_back({*guess, *answer});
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
