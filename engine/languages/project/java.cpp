#include "languages/program/main_file.hpp"
#include "languages/project/project.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace bullpen::languages {
namespace {

constexpr const char* java_name = R"(([\w$\x80-\xff]+))";

bool is_java_test(const fs::path& name, const std::string& code) {
    static const RE2 framework(
        R"(\b(junit\.framework|org\.(junit|testng|mockito|assertj|hamcrest))\.)", RE2::Latin1);
    return is_beside_the_program(name) || RE2::PartialMatch(code, framework);
}

/// The name of the public type that is not inside another, or else nothing.
std::string public_type_in(const std::string& code) {
    static const RE2 declaration(
        std::string(R"(\bpublic\s[^;]*?\b(?:class|interface|enum|record)\s+)") + java_name,
        RE2::Latin1);
    std::string outermost;
    int depth = 0;
    for (const char letter : code) {
        depth += int(letter == '{') - int(letter == '}');
        if (depth == 0) {
            outermost += letter == '}' ? ' ' : letter;
        }
    }
    std::string name;
    RE2::PartialMatch(outermost, declaration, &name);
    return name;
}

void leave_out_unused_tests(Project& project, const FileMap& codes) {
    static const RE2 word(java_name, RE2::Latin1);
    const Source& source = project.source;
    std::multimap<std::string, fs::path> unused; // by the name of the class
    std::vector<fs::path> used;
    for (const auto& [name, code] : codes) {
        if (name != source.lead && !source.provided.contains(name) && is_java_test(name, code)) {
            unused.emplace(name.stem(), name);
        } else if (name.filename() != "module-info.java") { // which may require JUnit
            used.push_back(name);
        }
    }
    for (const fs::path& name : used) {
        unused.erase(name.stem()); // It is an older copy.
    }
    for (std::size_t next = 0; next < used.size() && !unused.empty(); ++next) {
        re2::StringPiece rest(codes.at(used[next]));
        for (std::string name; RE2::FindAndConsume(&rest, word, &name);) {
            while (auto test = unused.extract(name)) {
                used.push_back(test.mapped());
            }
        }
    }
    // If only a test has a main method, the compiler's error says more than the lack of one.
    if (std::ranges::any_of(
            used, [&](const fs::path& name) { return has_word(codes.at(name), "main"); })) {
        project.sources = used;
    }
}

} // namespace

void arrange_java(Project& project) {
    Source& source = project.source;
    FileMap codes;
    for (const fs::path& name : project.sources) {
        codes[name] = without_comments_and_literals(source.files.at(name));
    }
    leave_out_unused_tests(project, codes);
    for (fs::path& name : project.sources) {
        const std::string type = public_type_in(codes.at(name));
        const fs::path wanted =
            name.parent_path() / ((type.empty() ? name.stem().string() : type) + ".java");
        if (!source.files.contains(wanted) && !source.provided.contains(name)) {
            source.files[wanted] = source.files.extract(name).mapped();
            source.lead = source.lead == name ? wanted : source.lead;
            project.first_names[wanted] = name;
            name = wanted;
        }
    }
}

} // namespace bullpen::languages
