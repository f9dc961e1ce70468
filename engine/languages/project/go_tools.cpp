#include "languages/project/go_tools.hpp"

#include "languages/cache.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <mutex>

namespace bullpen::languages {

std::optional<GoTools> GoTools::of(const Language& language, const LanguageTools& tools) {
    if (language.build.empty() || fs::path(language.build.front()).filename() != "go") {
        return std::nullopt;
    }
    const fs::path root =
        fs::canonical(tools.locate(language.build).front()).parent_path().parent_path();
    int minor = 0;
    if (!fs::exists(root / "VERSION") ||
        !RE2::PartialMatch(read_file(root / "VERSION", 4096), R"(^go1\.(\d+))", &minor)) {
        return std::nullopt;
    }
    return GoTools(root, minor, tools.hash());
}

void GoTools::limit_version(std::string& go_mod) const {
    static const RE2 line(R"((?m)^go 1\.(\d+)$)", RE2::Latin1);
    if (int minor = 0; RE2::PartialMatch(go_mod, line, &minor) && minor > minor_version_) {
        RE2::Replace(&go_mod, line, fmt::format("go 1.{}", minor_version_));
    }
}

void GoTools::prepare_home(const fs::path& home) {
    write_files(home, {{".config/go/telemetry/mode", "off"}});
}

std::optional<fs::path> GoTools::link_standard_library(const fs::path& home, const Run& run) const {
    constexpr int first_without_library = 20;
    if (minor_version_ < first_without_library) {
        return std::nullopt;
    }
    const auto compile = [&](const fs::path& draft) {
        std::vector<std::string> arguments{"build"};
        for (const char* package :
             {"bufio", "container/heap", "container/list", "flag", "fmt", "io/ioutil", "log",
              "maps", "math/rand", "math/rand/v2", "os/exec", "regexp", "slices", "sort"}) {
            if (fs::exists(root_ / "src" / package)) {
                arguments.emplace_back(package);
            }
        }
        run(arguments, {"GOCACHE=" + (draft / "go-build").string()}, draft);
    };
    static std::mutex mutex; // so that only one thread compiles it
    std::unique_lock lock(mutex);
    fs::path library = cached("go-" + hash_, compile) / "go-build";
    lock.unlock();
    const fs::path own = home / ".cache/go-build";
    make_folder(own);
    for (const fs::directory_entry& item : fs::recursive_directory_iterator(library)) {
        const fs::path name = item.path().lexically_relative(library);
        if (item.is_directory()) {
            make_folder(own / name);
        } else if (name.has_parent_path()) {
            fs::create_symlink(item, own / name);
        }
    }
    return library;
}

} // namespace bullpen::languages
