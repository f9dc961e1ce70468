#include "entries/folder_kind.hpp"

#include "languages/python.hpp"

#include <set>
#include <vector>

namespace bullpen::entries {
namespace {

/// Two students may hand in the same text, so the name must say that it is a copy.
bool is_copy(const fs::path& item) {
    const fs::path original = languages::without_copy_mark(languages::without_notepad_suffix(item));
    const auto text_of = [](const fs::path& file) {
        std::string text = languages::reader_of(file)(languages::max_source_bytes);
        std::erase(text, '\r'); // an editor may have changed the line endings
        return text;
    };
    return original != item && fs::is_regular_file(original) && fs::is_regular_file(item) &&
           text_of(original) == text_of(item);
}

bool is_link_to_another_item(const fs::path& item) {
    const fs::path target =
        fs::canonical(item).lexically_relative(fs::canonical(item.parent_path()));
    return fs::is_symlink(item) && *target.begin() != "..";
}

/// The names of the items with a strategy in Python. The interpreter looks at them together, so
/// that it sees which import which.
std::set<fs::path> python_items(const std::vector<fs::path>& items, languages::Builder& builder) {
    languages::Source all;
    std::size_t bytes = 0;
    for (const fs::path& item : items) {
        if (all.files.size() > languages::max_source_files || bytes > languages::max_source_bytes) {
            break;
        }
        const fs::path place = fs::is_directory(item) ? item.filename() : "";
        for (const auto& [name, text] :
             languages::read_source(item, {languages::NearbyFiles::same_stem}).files) {
            if (languages::plugin_kind_of(name) == languages::PluginKind::python) {
                all.files[place / name] = text;
                bytes += text.size();
            }
        }
    }
    std::set<fs::path> names;
    if (!all.files.empty()) {
        for (const fs::path& file : languages::python_strategies(
                 builder.paths(), builder.protection(), all, languages::Copies::count_each)) {
            names.insert(*file.begin());
        }
    }
    return names;
}

} // namespace

bool holds_several_strategies(const fs::path& folder, languages::Builder& builder) {
    std::vector<fs::path> items = languages::list_folder(folder).strategies;
    std::erase_if(items, [](const fs::path& item) {
        return is_copy(item) || is_link_to_another_item(item) ||
               (fs::is_directory(item) && languages::lies_in_tool_folder(item.filename() / "x"));
    });
    if (items.size() < 2) {
        return false;
    }
    std::set<fs::path> found = python_items(items, builder);
    for (auto item = items.begin(); item != items.end() && found.size() < 2; ++item) {
        if (builder.has_native_strategy(
                languages::read_source(*item, {languages::NearbyFiles::headers}))) {
            found.insert(item->filename());
        }
    }
    return found.size() > 1;
}

} // namespace bullpen::entries
