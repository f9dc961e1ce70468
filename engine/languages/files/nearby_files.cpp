#include "languages/files/nearby_files.hpp"

#include "languages/files/utf16.hpp"
#include "support/text.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>
#include <vector>

namespace bullpen::languages {
namespace {

fs::path stem_of(const fs::path& file) {
    return without_notepad_suffix(file).stem();
}

class NearbyFileSearch {
public:
    NearbyFileSearch(const fs::path& file, const NearbyFileRules& nearby_files, FileMap& files)
        : file_(file), rules_(nearby_files), files_(files),
          code_(without_utf16(files.at(file.filename()))), bytes_(code_.size()) {}

    void run() {
        // A class's folder is long to list, and most sources there read no other file.
        if (rules_.neighbours != NearbyFiles::mentioned && !may_name_a_file()) {
            return;
        }
        list("");
        // What it takes may mention more files.
        for (bool found_more = true; std::exchange(found_more, false);) {
            for (const fs::path& name : std::vector(unseen_.begin(), unseen_.end())) {
                if (is_mentioned(name)) {
                    unseen_.erase(name);
                    found_more = true;
                    take(name);
                }
            }
        }
    }

private:
    bool may_name_a_file() const {
        return std::ranges::any_of(
                   std::array{"include \"", "include\"", "include\t", "include  ", "__file__"},
                   [&](const char* mark) { return code_.find(mark) != code_.npos; }) ||
               code_.find(stem_of(file_).native() + '.') != code_.npos;
    }

    void list(const fs::path& below) {
        std::error_code unreadable; // then it has no neighbours there
        for (const fs::path& path :
             fs::directory_iterator(file_.parent_path() / below, unreadable)) {
            if (below.empty() && plugin_kind_of(path)) {
                source_stems_.insert(stem_of(path));
            }
            if (path != file_ &&
                (!is_tool_file(path.filename()) ||
                 is_hidden_data(path.filename(), fs::status(path, unreadable).type()))) {
                unseen_.insert(below / path.filename());
            }
        }
    }

    bool is_namesake(const fs::path& name) const {
        return !name.has_parent_path() && !plugin_kind_of(name) && !is_in_program_language(name) &&
               stem_of(name) == stem_of(file_);
    }

    bool is_mentioned(const fs::path& name) const {
        const fs::path own = without_notepad_suffix(name.filename());
        // Go imports a package by the name of its folder, which begins with the module's.
        if (file_.extension() == ".go" &&
            (name == "go.mod" || (name.has_parent_path() && own.extension() == ".go"))) {
            return true;
        }
        // In these languages a file is named without its extension.
        if (plugin_kind_of(own) == PluginKind::python ||
            (!plugin_kind_of(file_) && own.has_extension() &&
             own.extension() == file_.extension())) {
            return own == "__init__.py" || has_word(code_, own.stem().native());
        }
        return has_word(code_, own.native()) || (is_namesake(name) && has_word(code_, "__file__"));
    }

    bool is_allowed(const fs::path& name) const {
        const fs::path path = file_.parent_path() / name;
        // A config holds the seed, and a results folder changes while a run is going.
        std::error_code absent;
        if (lower_case(name.extension().string()) == ".toml" ||
            fs::exists(path / "matches", absent) ||
            (rules_.entries && rules_.entries->contains(path))) {
            return false;
        }
        if (is_namesake(name) && name.has_extension()) {
            return true;
        }
        if (rules_.neighbours == NearbyFiles::headers) {
            return is_header(name) && !source_stems_.contains(stem_of(name));
        }
        return rules_.neighbours == NearbyFiles::mentioned && !is_another_entrys_namesake(path);
    }

    bool is_another_entrys_namesake(const fs::path& path) const {
        return rules_.entries && std::ranges::any_of(*rules_.entries, [&](const fs::path& entry) {
                   return entry.parent_path() == path.parent_path() &&
                          stem_of(entry) == stem_of(path);
               });
    }

    void take(const fs::path& name) {
        const fs::path path = file_.parent_path() / name;
        if (!is_allowed(name) || access(path.c_str(), R_OK) != 0) {
            return;
        }
        // A link could lead to anyone's file, but an author may keep a header elsewhere.
        const bool follows = is_header(name) && rules_.neighbours != NearbyFiles::same_stem;
        const fs::file_status status = follows ? fs::status(path) : fs::symlink_status(path);
        if (fs::is_directory(status)) {
            if (rules_.neighbours == NearbyFiles::mentioned &&
                std::ranges::count(name.native(), '/') < max_source_depth) {
                list(name);
            }
        } else if (fs::is_regular_file(status) && files_.size() < max_source_files &&
                   bytes_ + fs::file_size(path) <= max_source_bytes) {
            const std::string& content = files_[name] = read_file(path, max_source_bytes);
            bytes_ += content.size();
            if (is_source(name) || is_header(name) || name.extension() == file_.extension()) {
                code_ += '\n' + without_utf16(content);
            }
        }
    }

    const fs::path& file_;
    const NearbyFileRules& rules_;
    FileMap& files_;
    std::string code_; ///< of all the sources and headers taken so far
    std::size_t bytes_;
    std::set<fs::path> unseen_;
    std::set<fs::path> source_stems_;
};

} // namespace

void add_nearby_files(const fs::path& file, const NearbyFileRules& nearby_files, FileMap& files) {
    NearbyFileSearch(file, nearby_files, files).run();
}

bool has_word(std::string_view text, std::string_view word) {
    const auto is_letter = [&](std::size_t at) {
        return at < text.size() && (std::isalnum(std::uint8_t(text[at])) != 0 || text[at] == '_');
    };
    for (auto at = text.find(word); at != text.npos; at = text.find(word, at + 1)) {
        if (!is_letter(at - 1) && !is_letter(at + word.size())) {
            return true;
        }
    }
    return false;
}

} // namespace bullpen::languages
