#include "players/program/guess_finder.hpp"

#include "game/program_text.hpp"
#include "support/text.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace bullpen::players {
namespace {

bool is_word_byte(std::string_view text, std::size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
}

/// What may stand between the digits of one code, as in "[1, 1, 0, 0]".
bool is_separator(std::string_view gap) {
    return gap.size() <= 8 && gap.find_first_not_of(" \t,;|-'\"[]()") == std::string_view::npos;
}

} // namespace

std::string without_escapes(std::string text) {
    static const RE2 escape(R"(\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*\x07|[ -/]*[0-~]))",
                            RE2::Latin1);
    if (text.find('\x1b') != std::string::npos) {
        RE2::GlobalReplace(&text, escape, "");
    }
    return text;
}

bool could_be_secret(const Code& code, const PackedHistory& history, const GameRules& rules) {
    const std::optional<CodeId> secret = rules.secret_id(code);
    return secret && rules.fits(*secret, history);
}

GuessFinder::GuessFinder(const ConsoleKeys& keys, const GameRules& rules)
    : rules_(rules), symbols_(printed_symbols(rules, keys.symbols)) {
    if (!keys.guess.empty()) {
        RE2::Options options(RE2::Latin1);
        options.set_log_errors(false);
        if (const RE2 as_written(keys.guess, options); !as_written.ok()) {
            throw std::invalid_argument("it is not a pattern that RE2 can read: " +
                                        printable(as_written.error()));
        }
        pattern_ = std::make_shared<RE2>("(?m)" + keys.guess, options); // ^ and $ are per line
    }
}

std::optional<Code> GuessFinder::find(std::string_view text) const {
    if (pattern_) {
        return last_match(text);
    }
    const std::vector<PrintedCode> codes = codes_in(text);
    return codes.empty() ? std::nullopt : std::optional(codes.back().code);
}

std::vector<PrintedCode> GuessFinder::words_in(std::string_view text) const {
    if (rules_.has_words()) {
        return printed_words(text, rules_);
    }
    const std::string lower = lower_case(std::string(text));
    std::vector<PrintedCode> words;
    for (std::size_t at = 0; at < lower.size(); ++at) {
        if (is_word_byte(lower, at - 1) && is_word_byte(lower, at)) {
            continue;
        }
        PrintedCode word{.begin = at, .end = at};
        const auto comes_next = [&](const auto& symbol) {
            return std::string_view(lower).substr(word.end).starts_with(symbol.first);
        };
        for (auto next = symbols_.end();
             (next = std::ranges::find_if(symbols_, comes_next)) != symbols_.end();) {
            word.code.push_back(next->second);
            word.end += next->first.size();
        }
        if (word.end > at &&
            !(is_word_byte(lower, word.end - 1) && is_word_byte(lower, word.end))) {
            words.push_back(word);
        }
        at = std::max(at + 1, word.end) - 1;
    }
    return words;
}

std::vector<PrintedCode> GuessFinder::codes_in(std::string_view text) const {
    const std::vector<PrintedCode> words = words_in(text);
    const auto length = std::size_t(rules_.length());
    const auto is_single = [&](std::size_t i) {
        return i < words.size() && words[i].code.size() == 1;
    };
    const auto joins_next = [&](std::size_t i) {
        return is_single(i) && is_single(i + 1) &&
               is_separator(text.substr(words[i].end, words[i + 1].begin - words[i].end));
    };
    std::vector<PrintedCode> codes;
    std::size_t singles = 0; // in the row that ends at this word
    for (std::size_t i = 0; i < words.size(); ++i) {
        singles = joins_next(i - 1) ? singles + 1 : std::size_t(is_single(i));
        if (words[i].code.raw().length == rules_.length()) {
            codes.push_back(words[i]);
        } else if (!joins_next(i) && (singles == length || singles == length + 1)) {
            // One more may be the number of the turn.
            PrintedCode& row =
                codes.emplace_back(Code(), words[i + 1 - length].begin, words[i].end);
            for (std::size_t j = i + 1 - length; j <= i; ++j) {
                row.code.push_back(words[j].code[0]);
            }
        }
    }
    const auto is_illegal = [&](const PrintedCode& printed) {
        return !rules_.guess_id(printed.code);
    };
    if (!rules_.has_words() && !std::ranges::all_of(codes, is_illegal)) {
        std::erase_if(codes, is_illegal);
    }
    return codes;
}

std::vector<PrintedCode> GuessFinder::short_numbers_in(std::string_view text) const {
    std::vector<PrintedCode> numbers;
    for (const PrintedCode& word : words_in(text)) {
        if (word.code.raw().length < rules_.length()) {
            numbers.push_back(word);
        }
    }
    return numbers;
}

std::optional<Code> GuessFinder::last_match(std::string_view text) const {
    constexpr int most_matches = 1000; // each search may read all the rest of the text
    const re2::StringPiece whole(text.data(), text.size());
    std::vector<re2::StringPiece> groups(1 + pattern_->NumberOfCapturingGroups());
    std::string found;
    std::size_t at = 0;
    for (int count = 0; count < most_matches && at < text.size() &&
                        pattern_->Match(whole, at, text.size(), RE2::UNANCHORED, groups.data(),
                                        int(groups.size()));
         ++count) {
        at = std::max<std::size_t>(at + 1, groups[0].data() + groups[0].size() - text.data());
        found.clear();
        for (std::size_t i = groups.size() > 1 ? 1 : 0; i < groups.size(); ++i) {
            found.append(groups[i].begin(), groups[i].end()).append(" ");
        }
    }
    std::vector<int> digits;
    for (const PrintedCode& word : words_in(found)) {
        digits.insert(digits.end(), word.code.begin(), word.code.end());
    }
    if (digits.empty()) {
        return std::nullopt;
    }
    Code code;
    std::ranges::for_each(digits, [&](int digit) { code.push_back(digit); });
    const bool may_be_an_integer = is_number(code.text()) || !rules_.has_words();
    const bool is_one_word = found.size() == digits.size() + 1;
    return may_be_an_integer && is_one_word ? rules_.with_lost_zeros(code).value_or(code) : code;
}

std::string GuessFinder::pattern_for(std::string_view text, const PrintedCode& printed) const {
    constexpr std::size_t most_bytes = 40;
    std::string before(text.substr(0, printed.begin));
    // The words since the start of its line or sentence, with any number in them left open.
    before.erase(0, before.find_last_of("\n\r.!?'") + 1);
    before.erase(0, before.find_first_not_of(' ', before.size() > most_bytes
                                                      ? before.find(' ', before.size() - most_bytes)
                                                      : 0));
    RE2::GlobalReplace(&before, RE2(R"([][\\^$|*+(){}])", RE2::Latin1), R"(\\\0)");
    RE2::GlobalReplace(&before, RE2(R"(\d+)", RE2::Latin1), R"(\\d+)");
    if (printable(before) != before) { // A config can hold only UTF-8.
        RE2::GlobalReplace(&before, RE2("[^ -~]", RE2::Latin1), ".");
    }
    if (rules_.has_words()) {
        const bool is_spaced = text.substr(printed.begin, printed.end - printed.begin).find(' ') !=
                               std::string_view::npos;
        const std::size_t line = text.substr(0, printed.begin).find_last_of("\r\n") + 1;
        return line == printed.begin ? (is_spaced ? R"(^(\S+(?: \S+)+)\s*$)" : R"(^(\S+)\s*\n)")
                                     : before + (is_spaced ? "(.+)" : R"((\S+))");
    }
    const std::size_t last = text.substr(0, printed.begin).find_last_not_of(' ');
    if ((last == text.npos || text[last] == '\n') && text[printed.begin] <= '9') {
        return R"(^ *(\d[\w, ]*))";
    }
    const bool is_one_word = text.substr(printed.begin).starts_with(printed.code.text());
    return before + (is_one_word ? R"((\w+))" : R"(([\w, ]+))");
}

} // namespace bullpen::players
