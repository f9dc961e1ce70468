#include "config/word_lists.hpp"

#include "config/find_file.hpp"
#include "config/syntax.hpp"
#include "config/tables/word_list.hpp"
#include "support/install_paths.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <utility>

namespace bullpen::config {
namespace {

/// With the Debian package that each is made from.
const std::map<std::string, std::string> bundled_lists{{"english", "wamerican"},
                                                       {"english-common", "wamerican-small"}};

fs::path word_list_file(const ConfigValue& value) {
    if (!names_bundled_list(value)) {
        return look_up(value, find_file);
    }
    const std::string name = lower_case(value.text(max_path_bytes));
    fs::path file = own_install_paths().word_lists() / (name + ".txt");
    if (std::error_code unknown; !fs::is_regular_file(file, unknown)) {
        value.fail(fmt::format("the list \"{}\" is missing, because Bullpen was built without "
                               "Debian's package {}; install it and build Bullpen again (see "
                               "docs/install.md), or name a file of your own",
                               name, bundled_lists.at(name)));
    }
    return file;
}

std::vector<Code> words_written_in(const ConfigValue& list, std::optional<int> length) {
    std::vector<Code> words;
    for (const ConfigValue& item : list.items(max_listed_codes)) {
        const std::string text = item.text(max_path_bytes);
        const Code word = typed_code(text);
        const int own_length = word.raw().length;
        if (text.empty() || text.find_first_of(" ,;") != text.npos || printable(text) != text) {
            item.fail(fmt::format("{} is not one word; correct it, or remove it", excerpt(text)));
        }
        if (length && own_length != length) {
            continue;
        }
        if (std::cmp_greater(own_length, Code::max_length)) {
            item.fail(fmt::format("the word {} has {} symbols, over the limit of {}", excerpt(text),
                                  own_length, Code::max_length));
        }
        if (!words.empty() && word.size() != words.front().size()) {
            item.fail(fmt::format(
                R"(the word {} has {}, but the first word has {}; correct the list, or set "length")",
                excerpt(text), counted(word.size(), "symbol"), words.front().size()));
        }
        words.push_back(word);
    }
    return words;
}

std::vector<Code> words_named_by(const ConfigValue& value, std::optional<int> length) {
    if (value.kind() == ConfigValue::Kind::list) {
        return words_written_in(value, length);
    }
    if (!length && names_bundled_list(value)) {
        value.fail(
            fmt::format(R"(the list {} has words of many lengths; add a line such as "length = 5")",
                        excerpt(value.text(max_path_bytes))));
    }
    std::vector<Code> words = read_word_list(word_list_file(value), length);
    if (words.empty()) {
        value.fail(fmt::format(R"({} has no word of {}; change "length")",
                               excerpt(value.text(max_path_bytes)),
                               counted(length.value_or(0), "symbol")));
    }
    return words;
}

} // namespace

bool names_bundled_list(const ConfigValue& value) {
    return value.kind() == ConfigValue::Kind::text &&
           bundled_lists.contains(lower_case(value.text(max_path_bytes)));
}

std::vector<fs::path> word_list_files(const ConfigValue& top) {
    const std::optional<ConfigValue> criteria = top.find("criterion");
    std::vector<ConfigValue> tables =
        criteria ? criteria->items(SIZE_MAX) : std::vector<ConfigValue>();
    tables.push_back(top);
    std::vector<fs::path> files;
    for (const ConfigValue& table : tables) {
        const std::optional<ConfigValue> rules = table.find("rules");
        for (const char* key : {"words", "more_guesses"}) {
            const std::optional<ConfigValue> list = rules ? rules->find(key) : std::nullopt;
            if (list && list->kind() == ConfigValue::Kind::text) {
                files.push_back(word_list_file(*list));
            }
        }
    }
    return files;
}

CodeList read_word_lists(const ConfigValue& words, const std::optional<ConfigValue>& more_guesses,
                         std::optional<int> length) {
    std::vector<Code> secrets = words_named_by(words, length);
    if (secrets.empty()) {
        words.fail(length ? fmt::format(R"("words" has no word of {}; change "length")",
                                        counted(*length, "symbol"))
                          : R"("words" is empty; add a word)");
    }
    const int own_length = int(secrets.front().size());
    std::vector<Code> more;
    if (more_guesses) {
        more =
            words_named_by(*more_guesses, names_bundled_list(*more_guesses) ? own_length : length);
        if (!more.empty() && std::ssize(more.front()) != own_length) {
            more_guesses->fail(
                fmt::format(R"(the words of "more_guesses" have {}, but those of "words" have {})",
                            counted(more.front().size(), "symbol"), own_length));
        }
    }
    try {
        return {std::move(secrets), std::move(more)};
    } catch (const std::length_error& error) {
        words.fail(error.what());
    }
}

} // namespace bullpen::config
