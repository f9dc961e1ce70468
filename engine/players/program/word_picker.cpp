#include "players/program/word_picker.hpp"

#include "players/program/guess_finder.hpp"
#include "support/text.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace bullpen::players {
namespace {

/// How a word is set in its line. The value is its points.
enum class Setting : std::uint8_t {
    in_list = 0,     ///< crane, crate, craze
    in_sentence = 1, ///< Enter the marks:
    ends_phrase = 2, ///< How about crane?
    set_off = 4,     ///< alone, after a colon, in quotation marks, in capitals or spaced
    announced = 6,   ///< Try crane
    stated = 7,      ///< My guess is crane
};

constexpr int points_in_place_of_last_guess = 3;
constexpr int points_for_candidate = 1;
constexpr int points_if_unlisted = -1;
constexpr int points_if_usual_in_prompts = -3;
constexpr int points_if_repeated = -5;
/// A pick is doubtful unless it leads every other word by this much.
constexpr int clear_lead = 2;
/// So much of a line is read on each side of a word.
constexpr std::size_t context_bytes = 48;

bool is_english_prompt_word(const std::string& word) {
    static const RE2 usual(
        "a|about|again|an|and|answers?|any|are|attempts?|best|bits|black|blank|bot|bulls?|check|"
        "choice|choose|clues?|colou?rs?|common|correct|could|count|cows?|digits?|done|each|empty|"
        "enter|entropy|error|exact|example|exit|feedback|final|first|five|for|format|found|four|"
        "game|got|gr[ae]y|great|green|guess(es|ing)?|hello|hints?|how|i|in|input|invalid|is|it|"
        "jotto|left|letters?|list|loaded|many|marks?|match(es)?|maybe|might|miss|moves?|my|next|no|"
        "not|"
        "number|of|or|other|pattern|place|play|please|possible|press|quit|ready|reply|response|"
        "results?|right|round|score|secret|shared?|solved?|solver|sorry|start|still|the|there|"
        "think|three|tiles?|to|total|tries|try|turns?|type|using|valid|welcome|what|which|white|"
        "wordle|words?|would|wrong|yellow|yes|you|your");
    return RE2::FullMatch(word, usual);
}

std::string text_before(std::string_view text, const PrintedCode& printed) {
    const std::size_t size = std::min(printed.begin, context_bytes);
    const std::string_view before = text.substr(printed.begin - size, size);
    return std::string(before.substr(before.find_last_of("\r\n") + 1));
}

/// It stays the same from turn to turn, though the numbers and the earlier sentences may not.
std::string phrase_before(std::string_view text, const PrintedCode& printed) {
    static const RE2 number(R"( *\d[\d.]*(st|nd|rd|th)?)", RE2::Latin1);
    static const RE2 earlier_sentences(R"(^.*[^#][.!?,] +)", RE2::Latin1);
    std::string before = text_before(text, printed);
    RE2::GlobalReplace(&before, number, "#");
    RE2::Replace(&before, earlier_sentences, "");
    return before;
}

bool is_alone_on_line(std::string_view text, const PrintedCode& printed) {
    static const RE2 no_words(R"([^A-Za-z\xc3-\xe1\xe3-\xed]*)", RE2::Latin1);
    const std::string_view rest = text.substr(printed.end, context_bytes);
    const std::string after(rest.substr(0, rest.find_first_of("\r\n")));
    return after.size() < rest.size() && RE2::FullMatch(text_before(text, printed), no_words) &&
           RE2::FullMatch(after, no_words);
}

Setting setting_of(std::string_view text, const PrintedCode& printed) {
    static const RE2 announcement(
        R"((?i)(\b(guess(ing)?|try(ing)?|play(ing|s)?|suggest(ion|ed|s)?|recommend(ed)?|pick|choose|)"
        R"(how about|maybe|)"
        R"(attempt|is it|it is|it's|must be|(word|answer|secret|solution) (is|was)|(next|best) word))"
        R"(\b( (is|the|word|number|will be))*[ #(\[]*[\d/]*[)\]]?( is)?[ :=>*"'\[(.-]*)$)",
        RE2::Latin1);
    static const RE2 plain_statement(R"((?i)(:|guess is)\W*$)", RE2::Latin1);
    static const RE2 verb(R"((?i)(try|play|guess|choose|pick) $)", RE2::Latin1);
    static const RE2 not_this_turn(
        R"((?i)\b(last|previous|second.best|runner.up|example|e\.g|such as)\b[^.!?]*$)",
        RE2::Latin1);
    static const RE2 statement_after(R"((?i)^\W* is my (\w+ )?guess\b *([^:= ]|$))", RE2::Latin1);
    static const RE2 after_colon(R"([:=>][ \t*"'\[(]*$)", RE2::Latin1);
    static const RE2 opening_quote(R"((["'*\[]|\xc2\xab|\xe2\x80[\x98\x9c\x9e])$)", RE2::Latin1);
    static const RE2 goes_on(R"(^[ '][A-Za-z\xc3-\xe1\xe3-\xed])", RE2::Latin1);
    static const RE2 label_end(R"(^([ #]*[\d/]+| *\([^)]*\))? *[:=])", RE2::Latin1);
    static const RE2 number_follows(R"(^ #?\d+\b[^.])", RE2::Latin1);

    const std::string before = text_before(text, printed);
    const std::string_view rest = text.substr(printed.end, context_bytes);
    const std::string after(rest.substr(0, rest.find_first_of("\r\n")));
    const std::string word(text.substr(printed.begin, printed.end - printed.begin));
    const bool is_label = RE2::PartialMatch(after, label_end);
    const bool ends_phrase = !RE2::PartialMatch(after, goes_on);
    const bool is_usual = is_english_prompt_word(lower_case(word));
    if (RE2::PartialMatch(before, not_this_turn)) {
        return Setting::in_sentence;
    }
    if (before.empty() && RE2::PartialMatch(after, statement_after)) {
        return Setting::stated;
    }
    // "Try again" and "Guess 2: Enter the marks" announce nothing.
    const bool asks_again = lower_case(word) == "again" && RE2::PartialMatch(before, verb);
    if (RE2::PartialMatch(before, announcement) && !asks_again &&
        (!is_usual || (ends_phrase && !is_label))) {
        return RE2::PartialMatch(before, plain_statement) ? Setting::stated : Setting::announced;
    }
    if (is_label || (is_usual && RE2::PartialMatch(std::string(rest), number_follows))) {
        return Setting::in_sentence;
    }
    const std::string lower = composed_lower_case(word);
    const bool is_spaced = lower != printed.code.text();
    const std::string tail = word.substr(word.size() / 2);
    const bool is_in_capitals = !lower.ends_with(tail) && !is_usual;
    if (is_alone_on_line(text, printed) || is_spaced || is_in_capitals ||
        RE2::PartialMatch(before, opening_quote) ||
        (ends_phrase && RE2::PartialMatch(before, after_colon))) {
        return Setting::set_off;
    }
    return ends_phrase ? Setting::ends_phrase : Setting::in_sentence;
}

/// Which of the codes are items of a list. Two words of a sentence may be neighbours too.
std::vector<bool> list_items_among(std::span<const PrintedCode> codes, std::string_view text,
                                   const CodeList& words) {
    const auto gap_before = [&](std::size_t i) {
        return text.substr(codes[i - 1].end, codes[i].begin - codes[i - 1].end);
    };
    std::vector<bool> is_item(codes.size());
    for (std::size_t first = 0, end = 1; first < codes.size(); first = end++) {
        while (end < codes.size() && words.find(codes[end - 1].code) &&
               words.find(codes[end].code) &&
               gap_before(end).find_first_not_of(" \t,;|'\"") == std::string_view::npos) {
            ++end;
        }
        const std::span<const PrintedCode> row = codes.subspan(first, end - first);
        const auto unusual = std::ranges::count_if(
            row, [](const auto& printed) { return !is_english_prompt_word(printed.code.text()); });
        const bool is_list =
            row.size() > 1 && (row.size() > 3 || unusual > 2 || gap_before(first + 1).size() > 2 ||
                               (unusual == 2 && gap_before(first + 1) != " "));
        std::fill_n(is_item.begin() + std::ptrdiff_t(first), row.size(), is_list);
    }
    return is_item;
}

/// The word as it was printed, with the byte that follows it.
std::string text_from(std::string_view text, const PrintedCode& printed) {
    return std::string(text.substr(printed.begin, printed.end - printed.begin + 1));
}

} // namespace

WordPicker::WordPicker(const ConsoleKeys& keys, const GameRules& rules) : rules_(rules) {
    if (rules.has_marks()) {
        const std::string typed =
            composed_lower_case(reply_text(keys.reply_in(rules), example_answer(rules), rules));
        for (std::string_view rest = typed; !rest.empty();) {
            mark_symbols_.push_back(detail::take_symbol(rest));
        }
    }
}

bool WordPicker::is_usual_in_prompts(const Code& code) const {
    const auto is_mark = [&](int symbol) { return std::ranges::count(mark_symbols_, symbol) > 0; };
    return is_english_prompt_word(code.text()) ||
           (std::ranges::all_of(code, is_mark) && !rules_.list()->find(code));
}

std::optional<WordPicker::Rating> WordPicker::rate(std::string_view text,
                                                   const PrintedCode& printed, bool is_in_list,
                                                   const PackedHistory& history) const {
    const Code& code = printed.code;
    const Setting setting = is_in_list ? Setting::in_list : setting_of(text, printed);
    const std::string before = phrase_before(text, printed);
    const auto [first, last] = last_turn_.equal_range(code);
    const bool is_repeated = std::any_of(first, last,
                                         [&](const auto& old) {
                                             return old.second.before == before &&
                                                    old.second.word == text_from(text, printed);
                                         }) ||
                             std::ranges::any_of(history, [&](PackedTurn turn) {
                                 return rules_.code(turn.guess) == code;
                             });
    // Any line begins with no text, so there the place says little.
    const bool is_in_place = before == before_guess_ && !is_repeated && !is_in_list &&
                             (!before.empty() || setting >= Setting::set_off);
    const bool is_listed = rules_.list()->find(code).has_value();
    const bool is_usual = is_usual_in_prompts(code);
    const bool is_legal =
        is_listed || (rules_.has_unlisted_guesses() && rules_.looks_like_code(code.text()));
    const bool stands_out = setting >= Setting::set_off || is_in_place;
    if (!stands_out && (is_usual || !is_legal)) {
        return std::nullopt;
    }
    const bool is_candidate = !history.empty() && could_be_secret(code, history, rules_);
    return Rating{
        .points = int(setting) + (is_in_place ? points_in_place_of_last_guess : 0) +
                  (is_candidate ? points_for_candidate : 0) + (is_listed ? 0 : points_if_unlisted) +
                  (is_usual && setting != Setting::stated ? points_if_usual_in_prompts : 0) +
                  (is_repeated ? points_if_repeated : 0),
        .is_weak = is_in_list || (is_repeated && !stands_out) ||
                   (is_usual && !is_in_place && !before.empty() && setting < Setting::announced),
        .is_in_place = is_in_place,
        .is_alone = is_listed && !is_usual && !is_repeated && is_alone_on_line(text, printed)};
}

std::optional<PickedGuess> WordPicker::pick(std::string_view text,
                                            std::span<const PrintedCode> codes,
                                            const PackedHistory& history) const {
    std::vector<std::pair<Rating, PrintedCode>> rated;
    const std::vector<bool> is_in_list = list_items_among(codes, text, *rules_.list());
    for (std::size_t i = codes.size(); i-- > 0;) { // Of equals, the last is picked.
        if (const std::optional<Rating> rating = rate(text, codes[i], is_in_list[i], history)) {
            rated.emplace_back(*rating, codes[i]);
        }
    }
    if (rated.empty()) {
        return std::nullopt;
    }
    std::ranges::stable_sort(rated, std::greater(),
                             [](const auto& word) { return word.first.points; });
    const Rating& best = rated.front().first;
    PickedGuess picked{.printed = rated.front().second};
    const auto rival = std::ranges::find_if(
        rated, [&](const auto& word) { return word.second.code != picked.printed.code; });
    // A tip such as "Many people play CRANE" can't be told from an announcement.
    const auto is_alone = [](const auto& word) { return word.first.is_alone; };
    const auto alone = std::ranges::find_if(rated, is_alone);
    if (!best.is_in_place && std::ranges::count_if(rated, is_alone) == 1 &&
        alone->second.code != picked.printed.code) {
        picked.rival = alone->second;
    } else if (rival != rated.end() &&
               (best.is_weak || best.points - rival->first.points < clear_lead)) {
        picked.rival = rival->second;
    } else if (best.is_weak) {
        picked.rival = picked.printed;
    }
    return picked;
}

std::optional<PrintedCode> WordPicker::end_turn(std::string_view text,
                                                std::span<const PrintedCode> codes,
                                                const PrintedCode& guess) {
    const std::string before = phrase_before(text, guess);
    std::optional<PrintedCode> overlooked;
    for (const auto& [code, phrase] : last_turn_) {
        if (before != before_guess_ && !before.empty() && phrase.before == before &&
            code != last_guess_ && code != guess.code && rules_.list()->find(code)) {
            overlooked = phrase.printed;
        }
    }
    last_turn_.clear();
    for (const PrintedCode& printed : codes) {
        last_turn_.emplace(printed.code,
                           Phrase{phrase_before(text, printed), text_from(text, printed), printed});
    }
    before_guess_ = before;
    last_guess_ = guess.code;
    return overlooked;
}

} // namespace bullpen::players
