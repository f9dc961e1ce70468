#include "course/submissions/person_name.hpp"

#include "course/submissions/file_name.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>

namespace bullpen::course {
namespace {

constexpr std::size_t shortest_word = 3; // Shorter words are initials, or the B of Team B.

std::u32string letters_of(const std::string& word) {
    std::u32string letters;
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(word.c_str());
    for (std::size_t at = 0; at < word.size();) {
        utf8proc_int32_t letter = 0;
        at += std::max<utf8proc_ssize_t>(1, utf8proc_iterate(bytes + at, -1, &letter));
        letters += char32_t(letter);
    }
    return letters;
}

/// Whether one letter was added, left out or replaced, or two neighbours were swapped.
bool is_one_typo_apart(std::u32string_view one, std::u32string_view other) {
    while (!one.empty() && !other.empty() && one.front() == other.front()) {
        one.remove_prefix(1);
        other.remove_prefix(1);
    }
    while (!one.empty() && !other.empty() && one.back() == other.back()) {
        one.remove_suffix(1);
        other.remove_suffix(1);
    }
    return (one.size() <= 1 && other.size() <= 1) ||
           (one.size() == 2 && other.size() == 2 && one[0] == other[1] && one[1] == other[0]);
}

/// One letter makes another name if the word is short (Jan and Jun), or if it is at either end
/// (Daniel and Daniela). Korean, Chinese and Japanese names are always short.
bool may_be_two_names(const std::u32string& one, const std::u32string& other) {
    constexpr std::size_t shortest_safe_word = 7;
    constexpr char32_t first_korean_letter = 0x1100;
    const char32_t first = one.front();
    return std::max(one.size(), other.size()) < shortest_safe_word || first != other.front() ||
           one.back() != other.back() || first >= first_korean_letter;
}

} // namespace

std::vector<std::string> plain_words(std::string_view text) {
    constexpr int options = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                            UTF8PROC_STRIPMARK | UTF8PROC_LUMP | UTF8PROC_IGNORE;
    utf8proc_uint8_t* folded = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                     utf8proc_ssize_t(text.size()), &folded, utf8proc_option_t(options));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(folded, std::free);

    std::vector<std::string> words(1);
    for (utf8proc_ssize_t at = 0; at < size; ++at) {
        if (folded[at] >= 0x80 || std::isalnum(folded[at]) != 0) {
            words.back() += char(folded[at]);
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    std::erase(words, "");
    return words;
}

std::vector<std::string> words_with_family_name_last(const std::string& name) {
    const std::size_t comma = name.find(',');
    return plain_words(
        comma == std::string::npos ? name : name.substr(comma) + " " + name.substr(0, comma));
}

std::string as_it_looks(const std::string& name) {
    static const RE2 invisible(R"(\p{Cf})");
    static const RE2 spaces(R"([\p{Z}\s]+)");
    static const RE2 margins("^ | $");
    std::string text = composed(name);
    RE2::GlobalReplace(&text, invisible, "");
    RE2::GlobalReplace(&text, spaces, " ");
    RE2::GlobalReplace(&text, margins, "");
    return text;
}

std::set<std::string> spellings_of(const std::string& name) {
    const auto joined = [](const auto& words) { return fmt::format("{}", fmt::join(words, "")); };
    std::vector<std::string> words = plain_words(name);
    if (words.empty()) {
        return {};
    }
    std::set<std::string> spellings{joined(words)};
    if (name.find(',') != std::string::npos) {
        spellings.insert(joined(words_with_family_name_last(name)));
    } else {
        constexpr std::size_t longest_family_name = 3; // in words, as "van der Berg"
        for (std::size_t moved = 0; moved < longest_family_name; ++moved) {
            std::ranges::rotate(words, words.end() - 1);
            spellings.insert(joined(words));
        }
    }
    std::ranges::sort(words);
    spellings.insert(joined(words));
    return spellings;
}

bool share_a_spelling(const std::string& one, const std::string& other) {
    const std::set<std::string> spellings = spellings_of(one);
    return std::ranges::any_of(spellings_of(other),
                               [&](const std::string& each) { return spellings.contains(each); });
}

bool has_a_word_of(const std::string& name, const std::string& other) {
    const std::string joined = fmt::format("{}", fmt::join(plain_words(name), ""));
    return std::ranges::any_of(plain_words(other), [&](const std::string& word) {
        return word.size() >= shortest_word && joined.find(word) != joined.npos;
    });
}

NameLikeness likeness_of(const std::vector<std::string>& one,
                         const std::vector<std::string>& other) {
    const auto not_in = [](std::vector<std::string> words, const std::vector<std::string>& others) {
        std::erase_if(words,
                      [&](const auto& word) { return std::ranges::count(others, word) > 0; });
        return words;
    };
    const std::vector<std::string> dropped = not_in(one, other);
    const std::vector<std::string> added = not_in(other, one);
    const std::size_t shared = one.size() - dropped.size();
    // The names student-01 and student-02, or Team A and Team B, are meant to differ.
    const auto is_label = [](const std::string& word) {
        return word.size() == 1 || word.find_first_of("0123456789") != std::string::npos;
    };
    if (std::ranges::any_of(dropped, is_label) && std::ranges::any_of(added, is_label)) {
        return NameLikeness::different;
    }
    if (dropped.size() == 1 && added.size() == 1) {
        const std::u32string old_word = letters_of(dropped[0]);
        const std::u32string new_word = letters_of(added[0]);
        if (is_one_typo_apart(old_word, new_word)) {
            return may_be_two_names(old_word, new_word) ? NameLikeness::similar
                                                        : NameLikeness::corrected;
        }
    }
    if (shared > 1 && dropped.size() + added.size() == 1 && one.front() == other.front() &&
        one.back() == other.back()) {
        return NameLikeness::corrected;
    }
    return shared > 0 ? NameLikeness::similar : NameLikeness::different;
}

std::string_view without_number_in_brackets(std::string_view name, std::string_view opening) {
    const std::size_t open = name.rfind(opening);
    const bool has_number =
        open != name.npos && name.ends_with(')') &&
        name.find_first_not_of("0123456789", open + opening.size()) == name.size() - 1;
    return has_number ? name.substr(0, open) : name;
}

} // namespace bullpen::course
