#include "languages/program/main_file.hpp"

#include "support/json.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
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
    return choice.extension() == ".class" ? lower_case(file.extension()) == ".java" &&
                                                declares_class(source.files.at(file), choice)
                                          : choice == file;
}

/// The part of a file in which it can name another file that it uses.
std::string naming_part(const fs::path& file, const std::string& text) {
    static const RE2 import_line(
        R"((?m)^[ \t]*((?:import|from)\b.*|.*\b(?:require|from) *[("'].*))", RE2::Latin1);
    const Language* language =
        language_with_extension(lower_case(file.extension()), bundled_languages());
    if (language == nullptr || (language->name != "python" && language->name != "javascript")) {
        return without_comments(text);
    }
    std::string imports;
    re2::StringPiece rest(text);
    for (std::string line; RE2::FindAndConsume(&rest, import_line, &line);) {
        imports += line + '\n';
    }
    return imports;
}

/// What a package.json says that `npm start` runs, or else its main file.
std::string start_of_node_package(const Source& source) {
    const auto file = std::ranges::find_if(
        source.files, [](const auto& each) { return each.first.filename() == "package.json"; });
    const Json package =
        Json::parse(file != source.files.end() ? file->second : "", nullptr, false);
    for (const char* path : {"/scripts/start", "/main"}) {
        if (const Json::json_pointer key(path); package.contains(key) && package[key].is_string()) {
            return package[key];
        }
    }
    return "";
}

/// A file, or a class, that could start the program.
struct Choice {
    fs::path name;
    fs::path file; ///< the source that it comes from
    std::string text;

    std::string stem() const { return lower_case(name.stem().string()); }
};

Choice choice_of(const fs::path& name, const Source& source) {
    const auto file = std::ranges::find_if(
        source.files, [&](const auto& each) { return comes_from(name, each.first, source); });
    return file != source.files.end() ? Choice{name, file->first, file->second}
                                      : Choice{name, name, ""};
}

bool has_start_mark(const Choice& choice) {
    const Language* language =
        language_with_extension(lower_case(choice.file.extension()), bundled_languages());
    return language == nullptr || may_start_program(*language, choice.text);
}

} // namespace

bool is_beside_the_program(const fs::path& file) {
    static const RE2 pattern(
        R"((?i)(^|/)((docs?|examples?|tests?|benches|backup|__history|old)/|)"
        R"((setup|conftest)\.py$|build\.rs$|[^/]*\.(config|test|spec)\.[cm]?js$))",
        RE2::Latin1);
    return RE2::PartialMatch(file.native(), pattern);
}

fs::path main_file(const Source& source, const std::vector<fs::path>& names) {
    std::vector<Choice> choices;
    for (const fs::path& name : names) {
        if (source.driver.empty() || comes_from(name, source.driver, source)) {
            choices.push_back(choice_of(name, source));
        }
    }
    if (choices.empty() && !source.driver.empty()) {
        throw SourceFlaw(fmt::format("the assignment's {} has no main function",
                                     printable(source.driver.filename().string())));
    }
    const auto prefer = [&](const auto& is_better) {
        if (std::ranges::any_of(choices, is_better)) {
            std::erase_if(choices, [&](const Choice& choice) { return !is_better(choice); });
        }
    };
    prefer([&](const Choice& choice) {
        return !source.lead.empty() && choice.name.stem() == source.lead.stem();
    });
    prefer([&](const Choice& choice) {
        return std::ranges::count(source.provided, choice.name.stem(), &fs::path::stem) == 0;
    });
    const std::string started = start_of_node_package(source);
    prefer(
        [&](const Choice& choice) { return has_word(started, choice.file.filename().string()); });
    prefer([](const Choice& choice) { return !is_beside_the_program(choice.file); });
    prefer([](const Choice& choice) {
        return choice.stem() == "main" || choice.stem() == "__main__";
    });
    prefer([](const Choice& choice) {
        return !choice.stem().starts_with("test") && !choice.stem().ends_with("test");
    });
    std::map<fs::path, std::string> naming; // by file
    for (const Choice& choice : choices) {
        naming[choice.file] = naming_part(choice.file, choice.text);
    }
    prefer([&](const Choice& choice) {
        return choice.stem() != "__init__" && std::ranges::none_of(naming, [&](const auto& other) {
                   return other.first != choice.file &&
                          has_word(other.second, choice.name.stem().string());
               });
    });
    prefer(has_start_mark);
    prefer([](const Choice& choice) {
        return has_word(choice.text, "main") || has_word(choice.text, "__main__");
    });
    if (choices.size() != 1) {
        std::vector<std::string> files;
        files.reserve(choices.size());
        for (const Choice& choice : choices) {
            files.push_back(choice.file);
        }
        throw SourceFlaw(fmt::format(
            "{} could each start the program; keep only one of them, or call that one main",
            fmt::join(files, " and ")));
    }
    return choices.front().name;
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
    return choice_of(class_file, source).file;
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
