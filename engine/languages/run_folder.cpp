#include "languages/run_folder.hpp"

#include "languages/cache.hpp"
#include "sandbox/process/descriptor.hpp"
#include "support/hash.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <climits>
#include <ctime>
#include <utility>

namespace bullpen::languages {
namespace {

bool is_within(const fs::path& name, const fs::path& folder) {
    return std::ranges::mismatch(folder, name).in1 == folder.end();
}

/// The same name, or one that makes a folder of the other.
bool clash(const fs::path& one, const fs::path& other) {
    return is_within(one, other) || is_within(other, one);
}

/// Its author may have run it from a folder above its code, or from that of one of its files. So
/// data is also put where a path from the nearest such folder leads.
FileMap with_data_in_reach(const Source& source, const fs::path& current) {
    std::set<fs::path> starts;
    for (const auto& [name, content] : source.files) {
        if (is_source(name)) {
            starts.insert(name.parent_path());
        }
    }
    FileMap files = source.files;
    for (const auto& [name, content] : source.files) {
        fs::path start = name.parent_path();
        while (!starts.contains(start) && !is_within(current, start)) {
            start = start.parent_path();
        }
        const fs::path place = current / (start.empty() ? name : name.lexically_relative(start));
        if (place != name && !is_source(name) && !is_header(name) &&
            place.native().size() < PATH_MAX * 3 / 4 &&
            std::ranges::none_of(files,
                                 [&](const auto& file) { return clash(file.first, place); })) {
            files[place] = content;
        }
    }
    return files;
}

fs::path cached_copy(const FileMap& files, const fs::path& current,
                     const std::map<fs::path, std::string>& links) {
    const std::string name = hex(hash_fields({hash_files(files), hash_files(links)}));
    // In a folder of their own, away from what the cache itself keeps.
    const auto fill = [&](const fs::path& draft) {
        const fs::path root = draft / "files";
        write_files(root, files);
        make_folder(root / current);
        for (const auto& [link, target] : links) {
            make_folder((root / link).parent_path());
            fs::create_symlink(target, root / link);
        }
        freeze_access_times(root);
    };
    return cached("files-" + name, fill) / "files";
}

} // namespace

fs::path cached_copy(const FileMap& files) {
    return cached_copy(files, "", {});
}

fs::path cached_links(const std::vector<fs::path>& targets) {
    std::map<fs::path, std::string> links;
    for (const fs::path& target : targets) {
        links[target.filename()] = target;
    }
    return cached_copy({}, "", links);
}

bool has_own_data(const Source& source) {
    return std::ranges::any_of(source.files, [&](const auto& file) {
        // Python may put a relative path on sys.path.
        return plugin_kind_of(file.first) == PluginKind::python
                   ? source.files.size() > 1
                   : !is_source(file.first) && !is_header(file.first);
    });
}

fs::path code_folder(const Source& source) {
    fs::path common = source.lead.parent_path();
    bool is_first = source.lead.empty();
    for (const auto& [name, content] : source.files) {
        if (is_source(name)) {
            common = std::exchange(is_first, false) ? name.parent_path() : common;
            while (!is_within(name, common)) {
                common = common.parent_path();
            }
        }
    }
    return common;
}

RunFolder run_folder(const Source& source, const fs::path& origin,
                     const std::vector<fs::path>& granted) {
    // Deep enough that no granted path climbs out of the root.
    fs::path base;
    for (const fs::path& file : granted) {
        while (std::ranges::count(file, "..") > std::ranges::distance(base)) {
            base /= "strategy";
        }
    }
    const fs::path own = code_folder(source);
    const fs::path current = own.empty() ? base : base / own;
    FileMap files;
    for (auto& [name, content] : with_data_in_reach(source, own)) {
        files[base / name] = std::move(content);
    }
    std::map<fs::path, std::string> links;
    for (const fs::path& file : granted) {
        if (file.is_relative()) {
            const fs::path link = (current / file).lexically_normal();
            std::erase_if(files, [&](const auto& other) { return clash(other.first, link); });
            links[link] = origin / file;
        }
    }
    const fs::path root = cached_copy(files, current, links);
    return {root, root / current};
}

void freeze_access_times(const fs::path& folder) {
    // Under Linux's default, relatime, a time of access that lies in the future is never changed.
    constexpr std::time_t ten_years = std::time_t{3650} * 24 * 60 * 60;
    const std::array<timespec, 2> times{{{std::time(nullptr) + ten_years, 0}, {0, UTIME_OMIT}}};
    const auto freeze = [&](const fs::path& path) {
        sandbox::checked(utimensat(AT_FDCWD, path.c_str(), times.data(), AT_SYMLINK_NOFOLLOW),
                         path.c_str());
    };
    std::ranges::for_each(fs::recursive_directory_iterator(folder), freeze);
    freeze(folder);
}

} // namespace bullpen::languages
