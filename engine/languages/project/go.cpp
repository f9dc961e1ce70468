#include "languages/program/main_file.hpp"
#include "languages/project/project.hpp"
#include "support/text.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <utility>

namespace bullpen::languages {
namespace {

bool is_in_package_main(const std::string& text) {
    static const RE2 clause(R"(^\s*package\s+main\b)", RE2::Latin1);
    return RE2::PartialMatch(without_comments_and_literals(text), clause);
}

/// Go doesn't look at the build constraints of the files that its command names.
bool is_not_for_linux(const fs::path& name, const std::string& text) {
    static const RE2 suffix(R"(_(windows|darwin)(_\w+)?\.go$)", RE2::Latin1);
    static const RE2 constraint(R"((?m)^//go:build (ignore|windows|darwin|!linux|!unix)\s*$)",
                                RE2::Latin1);
    return RE2::PartialMatch(name.string(), suffix) || RE2::PartialMatch(text, constraint);
}

/// Sets the project's sources to the main file, and the other files of its package.
void choose_main_package(Project& project) {
    static const RE2 main_function(R"(\bfunc\s+main\s*\()", RE2::Latin1);
    Source& source = project.source;
    std::vector<fs::path> package = project.sources;
    std::erase_if(package, [&](const fs::path& name) {
        const std::string& text = source.files.at(name);
        return !is_in_package_main(text) ||
               (name != source.lead && project.sources.size() > 1 && is_not_for_linux(name, text));
    });
    std::vector<fs::path> mains = package;
    std::erase_if(mains, [&](const fs::path& name) {
        return !RE2::PartialMatch(without_comments_and_literals(source.files.at(name)),
                                  main_function);
    });
    if (mains.empty()) {
        throw SourceFlaw("it is not a program; one of its files must begin with \"package main\", "
                         "and have func main()");
    }
    const fs::path main = project.main_file = main_file(source, mains);
    std::erase(mains, main);
    if (source.provided.contains(main)) {
        // The teacher's driver may call what lies beside the student's own main.
        for (const fs::path& name : std::exchange(mains, {})) {
            RE2::GlobalReplace(&source.files.at(name), main_function, "func _(");
        }
    }
    std::erase_if(package, [&](const fs::path& name) {
        return name.parent_path() != main.parent_path() || std::ranges::count(mains, name) > 0;
    });
    project.sources = package;
}

/// Go looks for go.mod in the folder in which it runs.
void move_to_module(Project& project, const fs::path& module) {
    FileMap files;
    for (auto& [name, text] : project.source.files) {
        if (const fs::path inner = name.lexically_relative(module); *inner.begin() != "..") {
            files[inner] = std::move(text);
        }
    }
    project.source.files = std::move(files);
    for (fs::path& name : project.sources) {
        name = name.lexically_relative(module);
    }
}

} // namespace

void arrange_go(Project& project) {
    static const RE2 module_line(R"((?m)^\s*module\s+(\S+))", RE2::Latin1);
    choose_main_package(project);
    fs::path module = project.sources.front().parent_path();
    while (!module.empty() && !project.source.files.contains(module / "go.mod")) {
        module = module.parent_path();
    }
    const auto settings = project.source.files.find(module / "go.mod");
    std::string name;
    if (settings == project.source.files.end() ||
        !RE2::PartialMatch(std::string(without_byte_order_mark(settings->second)), module_line,
                           &name)) {
        return;
    }
    // What else it asks for can't be fetched, and may be only for its tests. An older Go can't even
    // read the lines in which a newer one names its version.
    static const RE2 version_line(R"((?m)^\s*go\s+(1\.\d+))", RE2::Latin1);
    std::string version = "1.16"; // what Go takes if there is no such line
    RE2::PartialMatch(settings->second, version_line, &version);
    settings->second = "module " + name + "\ngo " + version + '\n';
    move_to_module(project, module);
    project.build_environment = {"GO111MODULE=on", "GOFLAGS=-mod=mod", "GOPROXY=off", "GOWORK=off"};
}

} // namespace bullpen::languages
