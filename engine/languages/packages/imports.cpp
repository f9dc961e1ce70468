#include "languages/packages/imports.hpp"

#include "support/text.hpp"

#include <re2/re2.h>

namespace bullpen::languages {
namespace {

/// Its groups are the module after "from", and the list after a plain "import".
constexpr const char* import_statement =
    R"((?:from[ \t]+(\w+)[\w.]*[ \t\\\r\n]+import\b|import[ \t]((?:[\w., \t]|\\\r?\n)+)))";

void add_matches(const RE2& pattern, std::string_view text, std::set<std::string>& names) {
    re2::StringPiece rest(text.data(), text.size());
    for (std::string name; RE2::FindAndConsume(&rest, pattern, &name);) {
        names.insert(name);
    }
}

std::set<std::string> imports_matching(const RE2& statement, std::string_view text) {
    static const RE2 first_word_of_item(R"((\w+)[^,]*)", RE2::Latin1);
    text = without_byte_order_mark(text);
    re2::StringPiece rest(text.data(), text.size());
    std::set<std::string> names;
    for (std::string module, list; RE2::FindAndConsume(&rest, statement, &module, &list);) {
        add_matches(first_word_of_item, module + list, names);
    }
    return names;
}

} // namespace

std::set<std::string> certain_imports(std::string_view text) {
    static const RE2 statement(std::string("(?m)^") + import_statement, RE2::Latin1);
    return imports_matching(statement, text);
}

std::set<std::string> possible_imports(std::string_view text) {
    static const RE2 statement(std::string(R"((?m)(?:^|[\r;:'"])[ \t]*)") + import_statement,
                               RE2::Latin1);
    std::set<std::string> names = imports_matching(statement, text);
    if (text.find("import_module") != text.npos || text.find("__import__") != text.npos) {
        static const RE2 quoted_name(R"(['"](\w+)[\w.]*['"])", RE2::Latin1);
        add_matches(quoted_name, text, names);
    }
    return names;
}

} // namespace bullpen::languages
