#include "players/program/printed_words.hpp"

#include <utf8proc.h>

#include <algorithm>

namespace bullpen::players {
namespace {

enum class CharacterKind : std::uint8_t { other, letter, digit, sign };

CharacterKind kind_of_symbol(int symbol) {
    if (symbol < detail::first_other_symbol) {
        return symbol < 0    ? CharacterKind::other
               : symbol < 10 ? CharacterKind::digit
                             : CharacterKind::letter;
    }
    const char category = *utf8proc_category_string(symbol - detail::first_other_symbol);
    return category == 'L' || category == 'M' ? CharacterKind::letter : CharacterKind::sign;
}

struct PrintedCharacter {
    std::size_t begin;
    std::size_t end;
    bool is_sign;
};

/// A sign such as ' or = may be a symbol of the game, and also punctuation around a word.
PrintedCode word_of(std::span<const PrintedCharacter> run, std::string_view text, int length) {
    while (std::ssize(run) > length && (run.front().is_sign || run.back().is_sign)) {
        run = run.back().is_sign ? run.first(run.size() - 1) : run.subspan(1);
    }
    const std::size_t begin = run.front().begin;
    return {typed_code(text.substr(begin, run.back().end - begin)), begin, run.back().end};
}

} // namespace

std::vector<PrintedCode> printed_words(std::string_view text, const GameRules& rules) {
    const CodeList& list = *rules.list();
    const bool has_letters = std::ranges::any_of(list.alphabet(), [](int symbol) {
        return kind_of_symbol(symbol) == CharacterKind::letter;
    });
    std::vector<PrintedCode> words;
    std::vector<PrintedCharacter> run;
    const auto end_run = [&] {
        if (!run.empty()) {
            words.push_back(word_of(run, text, rules.length()));
        }
        run.clear();
    };
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t begin = text.size() - rest.size();
        const int symbol = detail::take_symbol(rest);
        const CharacterKind kind = kind_of_symbol(symbol);
        if (kind == CharacterKind::digit || (kind == CharacterKind::letter && has_letters) ||
            list.index_of(symbol)) {
            run.push_back({begin, text.size() - rest.size(), kind == CharacterKind::sign});
        } else {
            end_run();
        }
    }
    end_run();
    return words;
}

} // namespace bullpen::players
