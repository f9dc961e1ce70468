#include "languages/project/project.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace bullpen::languages {
namespace {

/// Makes the library a module of the program, under the name that it has as a crate.
void add_library_to_program(Project& project, const fs::path& folder, const std::string& crate) {
    static const RE2 own_root(R"(\bcrate::)", RE2::Latin1);
    FileMap& files = project.source.files;
    std::string& main = files.at(folder / "main.rs");
    const auto declares = [&](const std::string& module) {
        return RE2::PartialMatch(
            main, RE2(R"(\bmod\s+)" + RE2::QuoteMeta(module) + R"(\b)", RE2::Latin1));
    };
    if (!has_word(main, crate) || declares("lib") || declares(crate)) {
        return;
    }
    for (const fs::path& name : project.sources) {
        const std::string module = name.lexically_relative(folder).begin()->stem();
        if (module != "main" && !declares(module)) {
            RE2::GlobalReplace(&files.at(name), own_root, "crate::" + crate + "::");
        }
    }
    main += "\n#[path = \"lib.rs\"] #[allow(dead_code)] mod " + crate + ";\n";
}

} // namespace

void arrange_rust(Project& project) {
    static const RE2 package_name(R"((?m)^name\s*=\s*["']([\w-]+))", RE2::Latin1);
    const FileMap& files = project.source.files;
    const auto settings = std::ranges::find_if(files, [&](const auto& file) {
        const fs::path folder = file.first.parent_path() / "src";
        return file.first.filename() == "Cargo.toml" && files.contains(folder / "main.rs") &&
               files.contains(folder / "lib.rs");
    });
    if (std::string crate;
        settings != files.end() && RE2::PartialMatch(settings->second, package_name, &crate)) {
        std::ranges::replace(crate, '-', '_');
        add_library_to_program(project, settings->first.parent_path() / "src", crate);
    }
}

} // namespace bullpen::languages
