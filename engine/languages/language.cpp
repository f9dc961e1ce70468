#include "languages/language.hpp"

#include "languages/compile/symbols.hpp"
#include "languages/files/file_role.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace bullpen::languages {

const Languages& bundled_languages() {
    static const Languages table{
        {"library", "a built library", {".so"}, PluginKind::library},
        {"cpp", "C++", {".cpp", ".cc", ".cxx", ".c++", ".cp"}, PluginKind::cpp},
        {"c", "C", {".c"}, PluginKind::c},
        {.name = "python",
         .title = "Python",
         .extensions = {".py", ".pyw"},
         .plugin = PluginKind::python,
         .start_seconds = 0.2},
        {.name = "java",
         .title = "Java",
         .extensions = {".java"},
         .build = {"javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData",
                   "-J-Xmx400m", "-proc:none", "-encoding", "{encoding}", "-d", "{program}",
                   "{sources}"},
         .run = {"java", "-XX:+UseSerialGC", "-XX:ActiveProcessorCount=1", "-XX:-UsePerfData",
                 "-XX:MaxRAM={memory_mib}m", "-Xmx{memory_mib}m", "-Xss64m",
                 "-Dfile.encoding={encoding}", "-Dsun.stdout.encoding={encoding}",
                 "-Dstdout.encoding={encoding}", "-cp",
                 "{program}:{folder}:{folder}/src/main/resources:{folder}/src", "{class}"},
         .package = "default-jdk-headless",
         .has_threads = true,
         .start_seconds = 0.5},
        {.name = "javascript",
         .title = "JavaScript",
         .extensions = {".js", ".mjs", ".cjs"},
         .run = {"node", "--max-old-space-size={memory_mib}", "--v8-pool-size=1", "{main}"},
         .environment = {"OPENSSL_CONF=/dev/null"},
         .package = "nodejs",
         .has_threads = true,
         .start_seconds = 0.5},
        {.name = "rust",
         .title = "Rust",
         .extensions = {".rs"},
         .build = {"rustc", "--edition=2021", "--crate-name=main", "-O", "-Cstrip=symbols", "-o",
                   "{program}", "{main}"},
         .run = {"{program}"},
         .package = "rustc"},
        {.name = "go",
         .title = "Go",
         .extensions = {".go"},
         .build = {"go", "build", "-ldflags=-s", "-o", "{program}", "{sources}"},
         .run = {"{program}"},
         .environment = {"GO111MODULE=off", "CGO_ENABLED=0", "GOMAXPROCS=1"},
         .package = "golang-go",
         .has_threads = true},
        {.name = "pascal",
         .title = "Pascal",
         .extensions = {".pas", ".pp", ".dpr", ".lpr"},
         .build = {"fpc", "-l-", "-v0ew", "-O2", "-o{program}", "{main}"},
         .run = {"{program}"},
         .package = "fp-compiler"},
        {.name = "executable", .title = "an executable file", .run = {"{main}"}},
    };
    return table;
}

const Language& language_for(PluginKind kind) {
    return *std::ranges::find(bundled_languages(), kind, &Language::plugin);
}

const Language* find_language(const std::string& word, const Languages& table) {
    const auto named = std::ranges::find(table, lower_case(word), &Language::name);
    return named != table.end() ? &*named : language_with_extension('.' + lower_case(word), table);
}

const Language* language_with_extension(const std::string& extension, const Languages& table) {
    const auto found = std::ranges::find_if(table, [&](const Language& language) {
        return std::ranges::count(language.extensions, extension) > 0;
    });
    return found == table.end() ? nullptr : &*found;
}

const Language* source_language_of(const fs::path& file, const Languages& table) {
    const Language* language = language_with_extension(lower_case(file.extension()), table);
    return language != nullptr && language->plugin != PluginKind::library ? language : nullptr;
}

const Language* LanguageChoice::program_language_of(const fs::path& file) const {
    const Language* language = language_with_extension(lower_case(file.extension()), *table);
    return admits_programs && language != nullptr && !language->plugin ? language : nullptr;
}

bool LanguageChoice::is_code(const fs::path& file) const {
    return plugin_kind_of(file) || program_language_of(file) != nullptr;
}

bool LanguageChoice::may_play(const fs::path& file, std::string_view content) const {
    return is_code(file) || (admits_programs && is_elf_program(content));
}

std::string LanguageChoice::nothing_to_play() const {
    return std::string("no .cpp, .c, .py or .so file") +
           (admits_programs ? ", and no program" : "");
}

bool is_in_program_language(const fs::path& file) {
    return LanguageChoice{.admits_programs = true}.program_language_of(file) != nullptr;
}

} // namespace bullpen::languages
