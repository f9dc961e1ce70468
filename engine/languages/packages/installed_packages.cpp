#include "languages/packages/installed_packages.hpp"

#include "languages/packages/imports.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <sstream>

namespace bullpen::languages {
namespace {

constexpr std::size_t max_package_file_bytes = std::size_t{256} << 20;

/// six.py and _yaml.cpython-311-x86_64-linux-gnu.so are the modules six and _yaml.
std::string item_name(const std::string& file) {
    return file.ends_with(".py") || file.ends_with(".so") ? file.substr(0, file.find('.')) : file;
}

bool is_metadata(const fs::path& item) {
    return item.extension() == ".dist-info" || item.extension() == ".egg-info";
}

/// From the start of a requirement, such as "python-dateutil>=2.8", to "python_dateutil".
std::string distribution_name(const std::string& text) {
    static const RE2 start(R"(\s*([\w.-]*))", RE2::Latin1);
    std::string name;
    RE2::PartialMatch(text, start, &name);
    std::ranges::replace(name, '-', '_');
    std::ranges::replace(name, '.', '_');
    return lower_case(name);
}

/// None if the file is missing.
std::vector<std::string> metadata_lines(const fs::path& file) {
    std::error_code missing;
    std::istringstream text(
        fs::is_regular_file(file, missing) ? read_file(file, max_package_file_bytes) : "");
    std::vector<std::string> lines;
    for (std::string line; std::getline(text, line);) {
        lines.push_back(line.substr(0, line.find('\r')));
    }
    return lines;
}

/// Leaves out the extras, which are optional.
std::vector<std::string> requirements_in(const fs::path& metadata) {
    constexpr std::string_view field = "Requires-Dist:";
    std::vector<std::string> names;
    for (const std::string& line : metadata_lines(metadata / "METADATA")) {
        if (line.starts_with(field) && line.find("extra", line.find(';')) == line.npos) {
            names.push_back(distribution_name(line.substr(field.size())));
        }
    }
    bool is_extra = false;
    for (const std::string& line : metadata_lines(metadata / "requires.txt")) {
        if (line.starts_with('[')) {
            is_extra = !line.starts_with("[:");
        } else if (!is_extra && !line.empty()) {
            names.push_back(distribution_name(line));
        }
    }
    return names;
}

/// What these files import is needed only to build or to test the package.
bool is_for_developers(const fs::path& file) {
    static const std::set<fs::path> names{"tests",        "test",      "conftest.py", "setup.py",
                                          "_build_utils", "distutils", "_pyinstaller"};
    return std::ranges::any_of(file, [](const fs::path& part) { return names.contains(part); });
}

/// Notes what identifies each file of the item, and returns the modules that they import. Without
/// metadata, nothing else tells what it needs, so every import counts.
ModuleNames read_item(const fs::path& item, bool has_metadata,
                      std::map<fs::path, std::string>& notes) {
    ModuleNames imported;
    for (const fs::path& file : files_of_package(item)) {
        const fs::path name = file.lexically_relative(item.parent_path());
        if (is_for_developers(name) || file.extension() != ".py") {
            notes[name] = std::to_string(fs::file_size(file)); // Libraries are too large to read.
            continue;
        }
        const std::string text = read_file(file, max_package_file_bytes);
        notes[name] = hex(hash_fields({text}));
        imported.merge(has_metadata ? certain_imports(text) : possible_imports(text));
    }
    return imported;
}

/// It holds the version. The rest of the metadata depends on how and where it was installed.
std::string description_hash(const fs::path& metadata) {
    for (const fs::path& file : {metadata / "METADATA", metadata / "PKG-INFO", metadata}) {
        if (std::error_code missing; fs::is_regular_file(file, missing)) {
            return hex(hash_file(file));
        }
    }
    return "";
}

} // namespace

InstalledPackages::InstalledPackages(const std::vector<fs::path>& folders) {
    for (const fs::path& folder : folders) {
        std::map<std::string, std::vector<fs::path>> own;
        std::error_code missing;
        for (const fs::path& item : fs::directory_iterator(folder, missing)) {
            if (is_metadata(item)) {
                metadata_.push_back(item);
            } else if (item.filename() != "__pycache__" && item.extension() != ".pth") {
                own[item_name(item.filename())].push_back(item);
            }
        }
        items_.merge(own);
    }
}

std::vector<InstalledPackages::Distribution> InstalledPackages::distributions() const {
    std::vector<Distribution> all;
    for (const fs::path& metadata : metadata_) {
        const std::string stem = metadata.stem();
        Distribution found{.metadata = metadata,
                           .name = distribution_name(stem.substr(0, stem.find('-'))),
                           .required = requirements_in(metadata)};
        found.items.insert(found.name);
        for (const char* list : {"RECORD", "top_level.txt"}) {
            for (const std::string& line : metadata_lines(metadata / list)) {
                found.items.insert(item_name(line.substr(0, line.find_first_of("/,"))));
            }
        }
        std::erase_if(found.items, [&](const std::string& name) {
            return !has_module(name) ||
                   items_.at(name).front().parent_path() != metadata.parent_path();
        });
        all.push_back(std::move(found));
    }
    return all;
}

ModuleNames InstalledPackages::modules_named(const std::string& name) const {
    if (has_module(name)) {
        return {name};
    }
    ModuleNames modules;
    for (Distribution& distribution : distributions()) {
        if (distribution.name == distribution_name(name)) {
            modules.merge(distribution.items);
        }
    }
    std::erase_if(modules, [](const std::string& item) {
        return item.starts_with('_') || item.find_first_of(".-") != item.npos;
    });
    return modules;
}

PythonPackages InstalledPackages::with_all_they_need(const ModuleNames& modules) const {
    const std::vector<Distribution> all = distributions();
    PythonPackages packages{.asked_for = modules};
    std::set<fs::path> files;
    std::map<fs::path, std::string> notes;
    std::vector<std::string> reached(modules.begin(), modules.end());
    const auto need = [&](const ModuleNames& names) {
        for (const std::string& name : names) {
            if (has_module(name) && !modules.contains(name) &&
                packages.only_needed.insert(name).second) {
                reached.push_back(name);
            }
        }
    };
    while (!reached.empty()) {
        const std::string name = std::move(reached.back());
        reached.pop_back();
        bool has_metadata = false;
        for (const Distribution& owner : all) {
            if (!owner.items.contains(name)) {
                continue;
            }
            has_metadata = true;
            files.insert(owner.metadata);
            notes[owner.metadata.filename()] = description_hash(owner.metadata);
            need(owner.items);
            for (const Distribution& other : all) {
                if (std::ranges::count(owner.required, other.name) > 0) {
                    need(other.items);
                }
            }
        }
        for (const fs::path& item : items_.at(name)) {
            files.insert(item);
            need(read_item(item, has_metadata, notes));
        }
    }
    packages.files.assign(files.begin(), files.end());
    packages.hash = hash_files(notes);
    return packages;
}

std::vector<fs::path> files_of_package(const fs::path& item) {
    std::error_code error; // Some links lead nowhere.
    std::vector<fs::path> files;
    if (fs::is_regular_file(item, error)) {
        files.push_back(item);
    }
    for (fs::recursive_directory_iterator file(
             item, fs::directory_options::follow_directory_symlink, error);
         !error && file != fs::end(file); file.increment(error)) {
        if (file->path().filename() == "__pycache__") {
            file.disable_recursion_pending();
        } else if (std::error_code broken; file->is_regular_file(broken)) {
            files.push_back(*file);
        }
    }
    return files;
}

} // namespace bullpen::languages
