#include "languages/files/source.hpp"

#include "languages/compile/symbols.hpp"
#include "languages/files/utf16.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

namespace bullpen::languages {
namespace {

/// A script that names its interpreter, or an ELF file that is a program and not a library.
bool is_executable(const fs::path& file) {
    const std::string start = reader_of(file)(4096);
    if (start.starts_with("#!")) {
        return access(file.c_str(), X_OK) == 0;
    }
    return is_elf_program(start);
}

bool is_playable(const fs::path& file, const LanguageChoice& choice) {
    return choice.is_code(file) || (choice.admits_programs && is_executable(file));
}

/// Not counting what a tool put there, such as a virtual environment's scripts.
bool holds_code(const fs::path& folder, const LanguageChoice& choice) {
    if (fs::exists(folder / "pyvenv.cfg") ||
        (fs::exists(folder / "CMakeCache.txt") && !fs::exists(folder / "CMakeLists.txt"))) {
        return std::ranges::any_of(fs::directory_iterator(folder), is_source);
    }
    for (auto item = fs::recursive_directory_iterator(folder); item != end(item); ++item) {
        if (is_tool_file(item->path().filename()) || item.depth() > max_source_depth) {
            item.disable_recursion_pending();
        } else if (fs::is_regular_file(item->symlink_status()) && is_playable(*item, choice)) {
            return true;
        }
    }
    return false;
}

/// Gives a file that Notepad saved the name that its author meant, unless another file has it.
void undo_notepad(FileMap& files) {
    for (auto file = files.begin(); file != files.end();) {
        const fs::path meant = without_notepad_suffix(file->first);
        if (meant == file->first) {
            ++file;
        } else {
            files.try_emplace(meant, std::move(file->second));
            file = files.erase(file);
        }
    }
}

void convert_utf16(Source& source) {
    for (auto& [name, text] : source.files) {
        if (is_source(name) || is_header(name) ||
            source.choice.program_language_of(name) != nullptr) {
            text = without_utf16(std::move(text));
        }
    }
}

void add_language_of(const fs::path& name, std::set<PluginKind>& languages) {
    if (is_source(name)) {
        languages.insert(*plugin_kind_of(name));
    }
    if (may_be_c_or_cpp(name)) {
        languages.insert(PluginKind::cpp);
    }
}

void add_program_language(const fs::path& name, Source& source) {
    const Language* language = source.choice.program_language_of(name);
    if (language != nullptr && source.program_language &&
        source.program_language->name != language->name && source.languages.empty()) {
        throw SourceFlaw(fmt::format(
            "it holds files in both {} and {}; keep only those of the program that plays",
            source.program_language->title, language->title));
    }
    if (language != nullptr) {
        source.program_language = *language;
    }
}

void find_languages(Source& source) {
    bool has_cpp = false;
    for (const auto& [name, text] : source.files) {
        add_language_of(name, source.languages);
        has_cpp |= plugin_kind_of(name) == PluginKind::cpp;
    }
    if (has_cpp) {
        source.languages.erase(PluginKind::c); // its C files are helpers
    }
    for (const auto& [name, text] : source.files) {
        add_program_language(name, source);
    }
}

void take_as_executable(const fs::path& name, Source& source) {
    source.lead = name;
    source.program_language = *find_language("executable", *source.choice.table);
}

void read_folder(Source& source) {
    SourceFiles gathered(source.choice);
    gathered.add_folder(source.folder);
    source.files = gathered.take();
    undo_notepad(source.files);
    find_languages(source);
    if (!source.languages.empty() ||
        (source.program_language && gathered.libraries().size() != 1)) {
        return;
    }
    if (gathered.libraries().size() == 1) {
        source.languages = {PluginKind::library};
        source.lead = *gathered.libraries().begin();
        source.files.erase(source.lead);
        return;
    }
    const auto runs = [&](const auto& file) { return is_executable(source.folder / file.first); };
    if (!source.choice.admits_programs || std::ranges::count_if(source.files, runs) != 1) {
        throw gathered.why_nothing_plays();
    }
    take_as_executable(std::ranges::find_if(source.files, runs)->first, source);
}

[[noreturn]] void refuse_file(const fs::path& file, const LanguageChoice& choice) {
    const std::string name = printable(file.filename().string());
    const std::string ending = lower_case(file.extension().string());
    if (!choice.admits_programs && (is_in_program_language(file) || is_executable(file))) {
        throw SourceFlaw(fmt::format("{} is a program, and {}", name, how_to_admit_programs),
                         BrokenCause::program_not_taken);
    }
    throw SourceFlaw(fmt::format("{} is in no language that Bullpen knows; {}", name,
                                 ending == ".zip" ? "unpack it, and name the folder that it makes"
                                 : ending == ".dll" || ending == ".exe" || ending == ".dylib"
                                     ? "it is not built for Linux, so name its source instead"
                                 : ending == ".class" || ending == ".jar"
                                     ? "name its source instead"
                                     : "a [language] table in a config can add one"));
}

void read_one_file(const fs::path& file, const NearbyFileRules& nearby_files, Source& source) {
    source.lead = file.filename();
    // A built library may have any name, such as mine.so.1.
    if (plugin_kind_of(file) == PluginKind::library ||
        (!plugin_kind_of(file) && reader_of(file)(3) == "\177ELF" && !is_executable(file))) {
        source.languages = {PluginKind::library};
        return;
    }
    if (!is_playable(file, source.choice)) {
        refuse_file(file, source.choice);
    }
    if (fs::file_size(file) > max_source_bytes) {
        throw SourceFlaw(fmt::format("it is over the limit of {} MiB", max_source_bytes >> 20));
    }
    source.files[source.lead] = read_file(file, max_source_bytes);
    add_program_language(source.lead, source);
    if (!is_source(file) && !source.program_language) {
        take_as_executable(file.filename(), source);
        return;
    }
    add_nearby_files(file, nearby_files, source.files);
    // The file that was named wins over one that has the name it was meant to have.
    auto named = source.files.extract(source.lead);
    undo_notepad(source.files);
    source.lead = without_notepad_suffix(source.lead);
    source.files[source.lead] = std::move(named.mapped());
    add_language_of(source.lead, source.languages);
    source.may_name_folder = nearby_files.neighbours != NearbyFiles::same_stem;
}

/// Of the files that pass the test, the first of those that lie in the fewest folders.
template <class Test> std::optional<fs::path> uppermost(const FileMap& files, const Test& test) {
    std::optional<fs::path> found;
    for (const auto& [name, content] : files) {
        if (test(name) && (!found || std::ranges::distance(name) < std::ranges::distance(*found))) {
            found = name;
        }
    }
    return found;
}

/// The student's files in other languages can't play, even if they hold a strategy.
void keep_language_of_driver(Source& source) {
    source.program_language.reset();
    if (const Language* language = source.choice.program_language_of(source.driver)) {
        source.program_language = *language;
    }
    const bool is_python = plugin_kind_of(source.driver) == PluginKind::python;
    std::erase_if(source.languages, [&](PluginKind kind) {
        return source.program_language || is_python != (kind == PluginKind::python);
    });
}

/// The teacher's files must be built too, so the file that was named no longer plays by itself.
void add_provided(const FileMap& provided, const fs::path& driver, Source& source) {
    if (source.languages.contains(PluginKind::library)) {
        if (!driver.empty()) {
            throw SourceFlaw(fmt::format("it is a built library, but the assignment's {} needs "
                                         "source files",
                                         printable(driver.string())));
        }
        return;
    }
    const auto code = uppermost(source.files, [&](const fs::path& file) {
        return is_source(file) || source.choice.program_language_of(file) != nullptr;
    });
    const fs::path folder = code.value_or("").parent_path();
    for (const auto& [name, content] : provided) {
        // It replaces the student's copy, wherever that lies.
        const auto is_copy = [wanted = name.filename()](const fs::path& file) {
            return file.filename() == wanted;
        };
        const fs::path place = uppermost(source.files, is_copy).value_or(folder / name);
        source.files[place] = content;
        source.provided.insert(place);
        if (name == driver) {
            source.driver = place;
        }
    }
    source.lead.clear();
    source.may_name_folder = false;
    find_languages(source);
    if (!source.driver.empty()) {
        keep_language_of_driver(source);
    }
}

/// All of a library is read, for its hash.
void require_loadable(const fs::path& library) {
    constexpr int largest_mib = 1024;
    reader_of(library)(0);
    if (fs::file_size(library) > std::uintmax_t{largest_mib} << 20) {
        throw SourceFlaw(fmt::format("its library is over the limit of {} MiB", largest_mib));
    }
}

/// Such as a file's permissions or a loop of links, unlike a disk that fails.
bool is_about_the_file(const std::system_error& error) {
    constexpr std::array causes{EACCES, ELOOP, ENAMETOOLONG, ENOTDIR, EISDIR};
    return std::ranges::count(causes, error.code().value()) > 0;
}

/// What can't be read counts too, so that it gets a verdict.
bool may_play(const fs::directory_entry& item, const LanguageChoice& choice) try {
    std::error_code broken_link;
    return item.is_directory(broken_link)
               ? holds_code(item, choice)
               : item.is_regular_file(broken_link) && is_playable(item, choice);
} catch (const std::system_error& error) {
    if (!is_about_the_file(error)) {
        throw;
    }
    return true;
}

} // namespace

FolderListing list_folder(const fs::path& folder, const LanguageChoice& choice) {
    FolderListing listing;
    for (const fs::directory_entry& item : fs::directory_iterator(folder)) {
        if (is_tool_file(item.path().filename()) || is_header(item)) {
            continue;
        }
        (may_play(item, choice) ? listing.strategies : listing.ignored_files).push_back(item);
    }
    std::ranges::sort(listing.strategies);
    std::ranges::sort(listing.ignored_files);
    return listing;
}

bool is_refused_program(const fs::path& item, const LanguageChoice& choice) {
    std::error_code unreadable; // may_play allows for it
    return !choice.admits_programs &&
           may_play(fs::directory_entry(item, unreadable), {.admits_programs = true});
}

std::string sdk_settings(const Source& source) {
    return std::string(source.withholds_score ? "#define BULLPEN_WITHHOLD_SCORE\n" : "") +
           (source.has_long_codes ? "#define BULLPEN_MAX_LENGTH 32\n" : "");
}

Source read_source(const fs::path& path, const NearbyFileRules& nearby_files,
                   const LanguageChoice& choice, const FileMap& provided, const fs::path& driver) {
    const bool is_folder = fs::is_directory(path);
    Source source{.may_be_program = choice.admits_programs,
                  .choice = choice,
                  .folder = is_folder ? path : path.parent_path()};
    try {
        if (is_folder) {
            read_folder(source);
        } else {
            read_one_file(path, nearby_files, source);
        }
        if (!provided.empty()) {
            add_provided(provided, driver, source);
        }
        convert_utf16(source);
        if (source.languages.contains(PluginKind::library)) {
            require_loadable(source.folder / source.lead);
        }
        if (!source.languages.empty()) {
            source.language = *source.languages.begin();
        }
    } catch (const SourceFlaw& flaw) {
        source.flaw = flaw.what();
        source.cause = flaw.cause();
    } catch (const std::system_error& error) {
        if (!is_about_the_file(error)) {
            throw;
        }
        source.flaw = "one of its files or folders can't be read: " + error.code().message();
    }
    return source;
}

} // namespace bullpen::languages
