#include "languages/files/source_files.hpp"

#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <system_error>
#include <utility>
#include <vector>

namespace bullpen::languages {
namespace {

std::string shown(const fs::path& name) {
    return printable(name.string());
}

/// A zip may inflate to any size, so reading spare files must end somewhere. Small ones go on for
/// longer, so that a few large films can't crowd out the data that comes after them.
std::size_t spare_file_limit(std::size_t read_so_far) {
    constexpr std::size_t small_file = std::size_t{1} << 20;
    if (read_so_far < 8 * max_source_bytes) {
        return max_source_bytes;
    }
    return read_so_far < 32 * max_source_bytes ? small_file : 0;
}

bool lies_in(const fs::path& name, const std::set<fs::path>& folders) {
    fs::path above;
    return std::ranges::any_of(
        name.parent_path(), [&](const fs::path& part) { return folders.contains(above /= part); });
}

/// Whether the author's Python imports from a folder with this name. It needs no __init__.py.
bool is_imported(const std::string& folder, const FileMap& files) {
    return std::ranges::any_of(files, [&](const auto& file) {
        const auto has = [&](const std::string& text) {
            return file.second.find(text) != text.npos;
        };
        return plugin_kind_of(file.first) == PluginKind::python &&
               !lies_in_tool_folder(file.first) &&
               (has("from " + folder + '.') || has("from " + folder + ' ') ||
                has("from ." + folder) || has("import " + folder + '.'));
    });
}

std::string a_few_of(const std::set<fs::path>& names) {
    constexpr std::size_t most = 5;
    std::vector<std::string> listed;
    for (auto name = names.begin(); name != names.end() && listed.size() < most; ++name) {
        listed.push_back(shown(*name));
    }
    return fmt::format("{}{}", fmt::join(listed, ", "),
                       names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

} // namespace

FileReader reader_of(const fs::path& file) {
    return [file](std::size_t limit) {
        std::string bytes(std::min<std::uintmax_t>(fs::file_size(file), limit + 1), '\0');
        if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
            throw std::system_error(errno, std::generic_category(), "cannot read " + shown(file));
        }
        return bytes;
    };
}

void SourceFiles::add(const fs::path& name, fs::file_type type, const FileReader& read) {
    if (has_tool_file_in_path(name) && !is_hidden_data(name, type)) {
        return;
    }
    if (++items_ > max_source_items) {
        throw SourceFlaw(
            fmt::format("it is over the limit of {} files and folders", max_source_items));
    }
    if (type == fs::file_type::directory) {
        return;
    }
    if (is_hidden_data(name, type)) {
        if (std::ranges::count(name.native(), '/') <= max_source_depth) {
            add_spare(name, read);
        }
        return;
    }
    names_.insert(name);
    if (std::ranges::count(name.native(), '/') > max_source_depth) {
        if (choice_.is_code(name)) {
            code_left_out_ =
                fmt::format("it is over the limit of folders {} deep", max_source_depth);
        }
    } else if (type != fs::file_type::regular) {
        if (choice_.is_code(name)) {
            code_left_out_ = shown(name) + " is a link or a special file; hand in the file itself";
        }
    } else {
        note_generated_folders(name);
        if (plugin_kind_of(name) == PluginKind::library) {
            libraries_.insert(name);
        }
        if ((is_attachment(name) && choice_.program_language_of(name) == nullptr) ||
            lies_in_tool_folder(name) || lies_in(name, generated_)) {
            add_spare(name, read);
        } else {
            add_needed(name, read);
        }
    }
}

void SourceFiles::add_folder(const fs::path& folder) {
    // Deeper than files are kept, so that a reason can tell of code that lies too deep.
    constexpr int deepest = 4 * max_source_depth;
    std::map<fs::path, fs::file_type> items;
    for (auto item = fs::recursive_directory_iterator(folder);
         item != end(item) && items.size() <= max_source_items; ++item) {
        const fs::path name = item->path().filename();
        const fs::file_type type = item->symlink_status().type();
        if ((is_tool_file(name) && !is_hidden_data(name, type)) || item.depth() > deepest) {
            item.disable_recursion_pending();
        } else {
            items[item->path().lexically_relative(folder)] = type;
        }
    }
    for (const auto& [name, type] : items) {
        add(name, type, reader_of(folder / name));
    }
}

void SourceFiles::add_needed(const fs::path& name, const FileReader& read) {
    // A read that fails part way may have cost all that was left.
    const std::size_t before = std::exchange(bytes_, max_source_bytes);
    std::string content = read(max_source_bytes - before);
    if (before + content.size() > max_source_bytes) {
        throw SourceFlaw(fmt::format("{} takes it over the limit of {} MiB of files", shown(name),
                                     max_source_bytes >> 20));
    }
    bytes_ = before + content.size();
    const auto [file, is_new] = needed_.try_emplace(name);
    if (!is_new && file->second != content) {
        replaced_.insert(name);
    }
    file->second = std::move(content);
    if (needed_.size() > max_source_files) {
        throw SourceFlaw(fmt::format("it is over the limit of {} files", max_source_files));
    }
}

void SourceFiles::add_spare(const fs::path& name, const FileReader& read) {
    const std::size_t limit = spare_file_limit(spare_bytes_read_);
    if (limit == 0) {
        return;
    }
    spare_bytes_read_ += limit; // in case the read fails part way
    std::string content = read(limit);
    const std::size_t size = content.size();
    spare_bytes_read_ = spare_bytes_read_ - limit + size;
    if (size > limit) {
        if (choice_.is_code(name)) {
            code_left_out_ =
                fmt::format("{} is over the limit of {} MiB", shown(name), limit >> 20);
        }
        return;
    }
    const bool is_tools = lies_in_tool_folder(name) || lies_in(name, generated_);
    if (spare_.insert_or_assign({is_tools, size, name}, std::move(content)).second) {
        spare_bytes_ += size;
    }
    while (spare_bytes_ > max_source_bytes || spare_.size() > max_source_files) {
        spare_bytes_ -= spare_.extract(std::prev(spare_.end())).mapped().size();
    }
}

/// A virtual environment or a build folder may have any name.
void SourceFiles::note_generated_folders(const fs::path& name) {
    const fs::path folder = name.parent_path();
    if (name.filename() == "pyvenv.cfg") {
        // Not the folder itself, which may be the author's own.
        for (const char* part : {"bin", "Scripts", "Lib", "lib64", "Include", "share", "etc"}) {
            generated_.insert(folder / part);
        }
    } else if (name.filename() == "CMakeCache.txt" && !folder.empty()) {
        generated_.insert(folder);
    }
}

/// Sources that tools made or copied give way to the author's, if there are any.
void SourceFiles::drop_generated(FileMap& files) const {
    std::set<fs::path> packages;          // of the author's, with a name such as debug
    std::map<std::string, bool> imported; // by the folder's name
    for (const auto& [name, content] : files) {
        fs::path top = name;
        while (lies_in_tool_folder(top)) {
            top = top.parent_path();
        }
        if (top != name && plugin_kind_of(name) == PluginKind::python) {
            const auto [known, is_new] = imported.try_emplace(top.filename());
            known->second = is_new ? is_imported(known->first, files) : known->second;
            if (known->second) {
                packages.insert(top);
            }
        }
        if (name.filename() == "__init__.py" && !lies_in_tool_folder(name.parent_path()) &&
            !lies_in(name, generated_)) {
            packages.insert(name.parent_path());
        }
    }
    const auto is_text_of_code = [&](const fs::path& name) {
        return is_source(name) || choice_.program_language_of(name) != nullptr;
    };
    const auto is_generated = [&](const auto& file) {
        return is_text_of_code(file.first) && !lies_in(file.first, packages) &&
               (lies_in_tool_folder(file.first) || lies_in(file.first, generated_));
    };
    if (std::ranges::any_of(files, [&](const auto& file) {
            return is_text_of_code(file.first) && !is_generated(file);
        })) {
        std::erase_if(files, is_generated);
    }
}

bool SourceFiles::has_code() const {
    return std::ranges::any_of(names_, [&](const fs::path& name) { return choice_.is_code(name); });
}

FileMap SourceFiles::take() {
    FileMap files = std::move(needed_);
    std::size_t bytes = bytes_;
    for (auto& [rank, content] : spare_) {
        bytes += content.size();
        if (bytes > max_source_bytes || files.size() == max_source_files) {
            break;
        }
        files[std::get<fs::path>(rank)] = std::move(content);
    }
    drop_generated(files);
    return files;
}

SourceFlaw SourceFiles::why_nothing_plays() const {
    if (names_.empty()) {
        return SourceFlaw("it is empty");
    }
    if (libraries_.size() > 1) {
        return SourceFlaw(fmt::format(
            "it holds several built libraries ({}); keep only one of them", a_few_of(libraries_)));
    }
    if (code_left_out_ || choice_.admits_programs) {
        return SourceFlaw(code_left_out_.value_or(
            "it holds no source file in a language that Bullpen knows, only " + a_few_of(names_)));
    }
    const std::string reason = "it holds no .cpp, .c, .py or .so file, only " + a_few_of(names_);
    return std::ranges::any_of(names_, is_in_program_language)
               ? SourceFlaw(reason + "; " + std::string(how_to_admit_programs),
                            BrokenCause::program_not_taken)
               : SourceFlaw(reason);
}

} // namespace bullpen::languages
