#include "course/submissions/person_name.hpp"

#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>

namespace bullpen::course {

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

std::set<std::string> spellings_of(const std::string& name) {
    const auto joined = [](const auto& words) { return fmt::format("{}", fmt::join(words, "")); };
    std::vector<std::string> words = plain_words(name);
    if (words.empty()) {
        return {};
    }
    std::set<std::string> spellings{joined(words)};
    if (const std::size_t comma = name.find(','); comma != std::string::npos) {
        spellings.insert(joined(plain_words(name.substr(comma) + " " + name.substr(0, comma))));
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
    constexpr std::size_t shortest_word = 3; // Shorter words are initials, or the B of Team B.
    const std::string joined = fmt::format("{}", fmt::join(plain_words(name), ""));
    return std::ranges::any_of(plain_words(other), [&](const std::string& word) {
        return word.size() >= shortest_word && joined.find(word) != joined.npos;
    });
}

std::string_view without_number_in_brackets(std::string_view name, std::string_view opening) {
    const std::size_t open = name.rfind(opening);
    const bool has_number =
        open != name.npos && name.ends_with(')') &&
        name.find_first_not_of("0123456789", open + opening.size()) == name.size() - 1;
    return has_number ? name.substr(0, open) : name;
}

} // namespace bullpen::course
