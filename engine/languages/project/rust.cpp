#include "languages/project/project.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

namespace bullpen::languages {
namespace {

/// Makes the library a module of the program, under the name that it has as a crate.
void add_library_to_program(Project& project, const fs::path& folder, const fs::path& program,
                            const std::string& crate) {
    static const RE2 own_root(R"(\bcrate::)", RE2::Latin1);
    FileMap& files = project.source.files;
    std::string& main = files.at(program);
    const auto declares = [&](const std::string& module) {
        return RE2::PartialMatch(
            main, RE2(R"(\bmod\s+)" + RE2::QuoteMeta(module) + R"(\b)", RE2::Latin1));
    };
    if (!has_word(main, crate) || declares("lib") || declares(crate)) {
        return;
    }
    for (const fs::path& name : project.sources) {
        const std::string module = name.lexically_relative(folder).begin()->stem();
        if (name != program && !declares(module)) {
            RE2::GlobalReplace(&files.at(name), own_root, "crate::" + crate + "::");
        }
    }
    main +=
        fmt::format("\n#[path = \"{}\"] #[allow(dead_code)] mod {};\n",
                    (folder / "lib.rs").lexically_relative(program.parent_path()).string(), crate);
}

} // namespace

void arrange_rust(Project& project) {
    const FileMap& files = project.source.files;
    const auto settings = std::ranges::find_if(
        files, [](const auto& file) { return file.first.filename() == "Cargo.toml"; });
    if (settings == files.end()) {
        return;
    }
    const auto value_of = [&](const std::string& key) {
        std::string value;
        RE2::PartialMatch(settings->second,
                          RE2("(?m)^" + key + R"(\s*=\s*["']([\w.+-]+))", RE2::Latin1), &value);
        return value;
    };
    std::string crate = value_of("name");
    project.build_environment = {"CARGO_PKG_NAME=" + crate,
                                 "CARGO_PKG_VERSION=" + value_of("version")};
    std::ranges::replace(crate, '-', '_');
    const fs::path folder = settings->first.parent_path() / "src";
    for (const fs::path& name : project.sources) {
        if (!crate.empty() && files.contains(folder / "lib.rs") &&
            (name == folder / "main.rs" || name.parent_path() == folder / "bin")) {
            add_library_to_program(project, folder, name, crate);
            return;
        }
    }
}

} // namespace bullpen::languages
