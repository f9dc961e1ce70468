#include "entries/find_entry.hpp"

#include "config/find_file.hpp"
#include "config/syntax.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace bullpen::entries {
namespace {

/// An exact match comes before one in another letter case.
std::optional<std::string> match(const std::string& word, const std::vector<std::string>& names) {
    auto found = std::ranges::find(names, word);
    if (found == names.end()) {
        found = std::ranges::find(names, lower_case(word), lower_case);
    }
    return found == names.end() ? std::nullopt : std::optional(*found);
}

std::string default_name(const fs::path& path) {
    // A file's name needn't be UTF-8.
    return printable(
        (fs::is_directory(path) ? path.filename() : languages::without_notepad_suffix(path).stem())
            .string());
}

[[noreturn]] void fail_unknown(const std::string& use, const fs::path& folder,
                               std::vector<std::string> names) {
    for (const char* extension :
         {".cpp", ".c", ".py", ".java", ".js", ".rs", ".go", ".pas", ".so", ".toml"}) {
        if (std::error_code unreadable; fs::exists(folder / (use + extension), unreadable)) {
            names = {use + extension};
        }
    }
    std::string advice = suggestion(use, names);
    if (advice.empty()) {
        advice = "; give a file's path, or a name that `bullpen list` shows";
    }
    throw UsageError(fmt::format("unknown strategy {}{}", config::excerpt(use), advice));
}

} // namespace

std::vector<std::string> bundled_names(const InstallPaths& paths) {
    std::vector<std::string> names;
    std::error_code no_folder; // then nothing is bundled, and paths still work
    for (const auto& file : fs::directory_iterator(paths.strategies(), no_folder)) {
        if (file.path().extension() == ".so") {
            names.push_back(file.path().stem().string());
        }
    }
    std::ranges::sort(names);
    return names;
}

std::vector<std::string> bundled_players(const InstallPaths& paths, const GameRules& rules) {
    std::vector<std::string> names = bundled_names(paths);
    std::erase(names, "book");
    if (rules.can_be_listed()) {
        std::erase(names, "sampled-entropy"); // It would only be a slower `entropy`.
    }
    return names;
}

Entry find_entry(const std::string& use, const fs::path& folder, const InstallPaths& paths,
                 Entry entry) {
    entry.use = use;
    entry.folder = config::absolute_folder(folder);
    const bool is_bare =
        use.find('/') == use.npos && !config::had_backslash(use) && !fs::path(use).has_extension();
    std::error_code unreadable;
    const bool exists = !use.empty() && fs::exists(entry.folder / use, unreadable);

    // A bundled name may itself hold a dot, as "entropy.v2" does.
    if (is_bare || !exists) {
        const std::vector<std::string> names = bundled_names(paths);
        if (const auto name = match(use, names)) {
            entry.name = entry.name_is_fixed ? entry.name : printable(*name);
            entry.bundled = true;
            entry.path = fs::absolute(paths.strategies() / (*name + ".so"));
            return entry;
        }
        if (is_bare && !exists) {
            fail_unknown(use, entry.folder, names);
        }
    }
    entry.path = exists && fs::is_directory(entry.folder / use)
                     ? fs::canonical(entry.folder / use)
                     : config::find_file(use, entry.folder);
    entry.name = entry.name_is_fixed ? entry.name : default_name(entry.path);
    return entry;
}

std::vector<Entry> entries_within(const Entry& folder, config::IgnoredFiles& ignored_files) {
    const languages::FolderListing listing =
        languages::list_folder(folder.path, folder.programs.choice);
    for (const fs::path& path : listing.ignored_files) {
        ignored_files.names.push_back(folder.use / path.filename());
        ignored_files.has_programs = ignored_files.has_programs ||
                                     languages::is_refused_program(path, folder.programs.choice);
    }
    std::vector<Entry> entries;
    for (const fs::path& path : listing.strategies) {
        Entry& entry = entries.emplace_back(folder);
        entry.name = default_name(path);
        entry.use = (folder.use / path.filename()).string();
        entry.path = path;
        entry.nearby_files = {languages::NearbyFiles::same_stem};
    }
    return entries;
}

void make_names_distinct(std::vector<Entry>& entries) {
    for (const bool in_full : {false, true}) {
        std::map<std::string, int> counts;
        for (const Entry& entry : entries) {
            ++counts[entry.name];
        }
        for (Entry& entry : entries) {
            const fs::path use = entry.use;
            if (!entry.name_is_fixed && counts[entry.name] > 1) {
                entry.name =
                    printable((in_full || !use.has_filename() ? use : use.filename()).string());
            }
        }
    }
}

} // namespace bullpen::entries
