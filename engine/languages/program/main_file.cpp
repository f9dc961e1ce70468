#include "languages/program/main_file.hpp"

#include "support/text.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

namespace bullpen::languages {
namespace {

/// What tells a file that starts a program from a helper, once comments and strings are gone.
struct StartMark {
    std::string_view language;
    const char* pattern;
    bool marks_helper = false;
};

constexpr const char* c_main = R"(\b(_t)?main\s*\([^;{}]*\)[^;{}]*\{)";
constexpr auto start_marks = std::to_array<StartMark>({
    {"c", c_main},
    {"cpp", c_main},
    {"java", R"(\bvoid\s+main\s*\()"},
    {"rust", R"(\bfn\s+main\s*\()"},
    {"go", R"(\bfunc\s+main\s*\()"},
    {"pascal", R"((?i)\bunit\s+[\w.]+\s*;)", true},
    {"javascript", R"(\bexports?\b)", true},
});

/// Also drops what is compiled only on request, such as a helper's test of itself.
std::string without_comments(std::string text) {
    static const RE2 ignored(R"(//.*|/\*(?s:.*?)\*/|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])')"
                             R"(|#\s*if(def)?\b(?s:.*?)#\s*(endif|else))",
                             RE2::Latin1);
    RE2::GlobalReplace(&text, ignored, " ");
    return text;
}

/// `class_file` is a path such as game/Driver$Inner.class.
bool declares_class(const std::string& java, const fs::path& class_file) {
    static const RE2 package_line(R"(\bpackage\s+([^\s;]+)\s*;)", RE2::Latin1);
    const std::string text = without_comments(java);
    std::string package;
    RE2::PartialMatch(text, package_line, &package);
    std::ranges::replace(package, '.', '/');
    const std::string stem = class_file.stem();
    const RE2 declaration(R"(\b(class|interface|enum|record)\s+)" +
                              RE2::QuoteMeta(stem.substr(0, stem.find('$'))) + R"([\s{<(])",
                          RE2::Latin1);
    return package == class_file.parent_path() && RE2::PartialMatch(text, declaration);
}

/// A choice is a source file, or a class that was compiled from one.
bool comes_from(const fs::path& choice, const fs::path& file, const Source& source) {
    return choice.extension() == ".class" ? declares_class(source.files.at(file), choice)
                                          : choice == file;
}

} // namespace

fs::path main_file(const Source& source, std::vector<fs::path> choices) {
    if (!source.driver.empty()) {
        std::erase_if(choices, [&](const fs::path& file) {
            return !comes_from(file, source.driver, source);
        });
        if (choices.empty()) {
            throw SourceFlaw(fmt::format("the assignment's {} has no main function",
                                         printable(source.driver.filename().string())));
        }
    }
    const auto prefer = [&](const auto& is_better) {
        if (std::ranges::any_of(choices, is_better)) {
            std::erase_if(choices, [&](const fs::path& file) { return !is_better(file); });
        }
    };
    const auto stem_of = [](const fs::path& file) { return lower_case(file.stem().string()); };
    prefer([&](const fs::path& file) {
        return !source.lead.empty() && file.stem() == source.lead.stem();
    });
    prefer([&](const fs::path& file) {
        return std::ranges::count(source.provided, file.stem(), &fs::path::stem) == 0;
    });
    prefer([&](const fs::path& file) {
        return stem_of(file) == "main" || stem_of(file) == "__main__";
    });
    prefer([&](const fs::path& file) {
        return !stem_of(file).starts_with("test") && !stem_of(file).ends_with("test");
    });
    const std::vector<fs::path> left = choices;
    prefer([&](const fs::path& file) {
        return stem_of(file) != "__init__" &&
               std::ranges::none_of(left, [&](const fs::path& other) {
                   const auto text = source.files.find(other);
                   return other != file && text != source.files.end() &&
                          has_word(lower_case(text->second), stem_of(file));
               });
    });
    prefer([&](const fs::path& file) {
        const auto text = source.files.find(file);
        return text != source.files.end() &&
               (has_word(text->second, "main") || has_word(text->second, "__main__"));
    });
    if (choices.size() != 1) {
        const std::vector<std::string> names(choices.begin(), choices.end());
        throw SourceFlaw(fmt::format(
            "{} could each start the program; keep only one of them, or call that one main",
            fmt::join(names, " and ")));
    }
    return choices.front();
}

std::vector<fs::path> files_in(const Language& language, const Source& source) {
    std::vector<fs::path> names;
    for (const auto& [name, text] : source.files) {
        if (std::ranges::count(language.extensions, lower_case(name.extension().string())) > 0 &&
            !name.native().ends_with("_test.go")) {
            names.push_back(name);
        }
    }
    return names;
}

std::string main_class(const Source& source, const fs::path& classes) {
    using namespace std::string_view_literals;
    std::vector<fs::path> choices;
    std::error_code no_folder;
    for (const fs::path& file : fs::recursive_directory_iterator(classes, no_folder)) {
        // A class file holds each method's name, and its type, as a text after its length.
        const std::string bytes =
            file.extension() == ".class" ? read_file(file, max_source_bytes) : "";
        if (bytes.find("\x01\x00\x04main"sv) != bytes.npos &&
            bytes.find("([Ljava/lang/String;)V") != bytes.npos) {
            choices.push_back(file.lexically_relative(classes));
        }
    }
    if (choices.empty()) {
        throw SourceFlaw(
            "none of its classes has the method public static void main(String[] args)");
    }
    std::ranges::sort(choices);
    std::string name = main_file(source, choices).replace_extension();
    std::ranges::replace(name, '/', '.');
    return name;
}

fs::path file_of_class(const Source& source, const std::string& name) {
    std::string class_file = name;
    std::ranges::replace(class_file, '.', '/');
    class_file += ".class";
    const auto found = std::ranges::find_if(source.files, [&](const auto& file) {
        return lower_case(file.first.extension()) == ".java" &&
               declares_class(file.second, class_file);
    });
    return found != source.files.end() ? found->first : fs::path(class_file);
}

bool may_start_program(const Language& language, std::string text) {
    const auto* mark = std::ranges::find(start_marks, language.name, &StartMark::language);
    return mark == start_marks.end() ||
           RE2::PartialMatch(without_comments(std::move(text)), RE2(mark->pattern, RE2::Latin1)) !=
               mark->marks_helper;
}

fs::path file_with_main(const Language& language, const Source& source) {
    std::vector<fs::path> files = files_in(language, source);
    std::erase_if(files, [&](const fs::path& file) {
        return !may_start_program(language, source.files.at(file));
    });
    return files.size() == 1 ? files.front() : source.lead;
}

} // namespace bullpen::languages
