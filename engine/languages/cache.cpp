#include "languages/cache.hpp"

#include "languages/cache_limit.hpp"
#include "sandbox/machine_limits.hpp"
#include "sandbox/policy.hpp"
#include "support/hash.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <mutex>

namespace bullpen::languages {
namespace {

fs::path variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// What is in the cache gets run, so nobody else may have put it there.
bool make_own(const fs::path& folder) {
    std::error_code ignored;
    fs::create_directories(folder.parent_path(), ignored);
    mkdir(folder.c_str(), 0700);
    struct stat status{};
    return lstat(folder.c_str(), &status) == 0 && status.st_uid == geteuid() &&
           access(folder.c_str(), W_OK) == 0;
}

/// A hash of the names of the folder's files, and of what `describe` says of each.
std::string summarise(const fs::path& folder,
                      const std::function<std::string(const fs::path&)>& describe) {
    std::map<fs::path, std::string> files;
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder)) {
        const fs::path name = file.path().lexically_relative(folder);
        if (name != digest_file) {
            files[name] = file.is_regular_file() ? describe(file) : "";
        }
    }
    return hash_files(files);
}

std::string digest_of(const fs::path& folder, const std::string& name) {
    return name + ' ' +
           summarise(folder, [](const fs::path& file) { return hex(hash_file(file)); });
}

/// Of sizes and times, which are quick to get.
std::string stamp_of(const fs::path& folder) {
    return summarise(folder, [](const fs::path& file) {
        return fmt::format("{} {}", fs::file_size(file),
                           fs::last_write_time(file).time_since_epoch().count());
    });
}

/// The precompiled header is large, and is wanted for every compilation. So a run reads a folder
/// once, and again only if its stamp changes.
bool is_intact(const fs::path& folder) {
    static std::mutex mutex;
    static std::map<fs::path, std::string> checked_stamps;
    try {
        const std::string stamp = stamp_of(folder);
        const std::scoped_lock lock(mutex);
        if (checked_stamps[folder] != stamp &&
            read_file(folder / digest_file, 4096) != digest_of(folder, folder.filename())) {
            return false;
        }
        checked_stamps[folder] = stamp;
        return true;
    } catch (const std::runtime_error&) {
        return false; // missing or unreadable
    }
}

/// The threads that want one folder take turns, so that only the first of them fills it.
std::mutex& mutex_of_folder(const std::string& name) {
    static std::mutex mutex;
    static std::map<std::string, std::mutex> by_name;
    const std::scoped_lock lock(mutex);
    return by_name[name];
}

void let_others_read(const fs::path& folder) {
    fs::permissions(folder, fs::perms::others_read | fs::perms::others_exec, fs::perm_options::add);
}

void add_to_cache(const fs::path& folder, const std::function<void(const fs::path&)>& fill) {
    const fs::path drafts = folder.parent_path() / drafts_folder;
    make_folder(drafts);
    const TemporaryFolder draft(drafts);
    if (sandbox::sandbox_user()) {
        let_others_read(draft.path());
    }
    fill(draft.path());
    write_atomically(draft.path() / digest_file, digest_of(draft.path(), folder.filename()));
    hold_cached_folder(draft.path()); // the lock stays with it when it is renamed

    static std::mutex mutex; // or a thread could throw away what another has just mended
    const std::scoped_lock lock(mutex);
    std::error_code error;
    fs::rename(draft.path(), folder, error);
    if (error && !is_intact(folder)) { // if it is intact, another run was quicker
        const TemporaryFolder damaged(drafts);
        fs::rename(folder, damaged.path() / "folder", error);
        fs::rename(draft.path(), folder, error);
        if (error && !is_intact(folder)) {
            throw fs::filesystem_error("cannot add to the cache", folder, error);
        }
    }
}

} // namespace

fs::path cache_folder() {
    if (const fs::path chosen = variable("BULLPEN_CACHE"); !chosen.empty()) {
        make_folder(chosen);
        return fs::canonical(chosen);
    }
    std::optional<fs::path> noexec; // which still serves for Python
    for (const fs::path& folder :
         {variable("XDG_CACHE_HOME") / "bullpen", variable("HOME") / ".cache/bullpen",
          fs::temp_directory_path() / fmt::format("bullpen-{}", geteuid())}) {
        if (folder.is_absolute() && make_own(folder)) {
            if (!sandbox::is_on_noexec_mount(folder)) {
                return fs::canonical(folder);
            }
            noexec = noexec.value_or(folder);
        }
    }
    if (noexec) {
        return fs::canonical(*noexec);
    }
    throw std::runtime_error(
        "found no place for compiled strategies; set BULLPEN_CACHE to a folder");
}

fs::path cached(const std::string& name, const std::function<void(const fs::path&)>& fill) {
    fs::path folder = cache_folder() / name;
    const std::scoped_lock lock(mutex_of_folder(name));
    try {
        // If another run was quicker, its folder may be dropped again before this one holds it.
        constexpr int most_builds = 3;
        int builds = 0;
        for (; !hold_cached_folder(folder) || !is_intact(folder); ++builds) {
            if (builds == most_builds) {
                throw std::system_error(errno, std::generic_category(), "cannot add to the cache");
            }
            add_to_cache(folder, fill);
        }
        if (sandbox::sandbox_user()) { // it may have been made by a run that had no such user
            let_others_read(folder);
        }
        if (builds > 0) {
            make_room_for(folder);
        }
    } catch (const std::system_error& error) {
        const int number = error.code().value();
        if (number == ENOSPC || number == EDQUOT || number == EROFS || number == EACCES) {
            throw std::runtime_error(fmt::format(
                "{}; the cache needs free space and inodes on a disk "
                "that you can write to, so make room or set BULLPEN_CACHE to another folder",
                error.what()));
        }
        throw std::runtime_error(sandbox::with_likely_limit(error));
    }
    return folder;
}

void write_files(const fs::path& folder, const std::map<fs::path, std::string>& files) {
    for (const auto& [name, content] : files) {
        make_folder((folder / name).parent_path());
        write_atomically(folder / name, content);
    }
}

} // namespace bullpen::languages
