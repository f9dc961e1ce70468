#include "languages/cache_limit.hpp"

#include "sandbox/process/descriptor.hpp"
#include "sandbox/process/environment.hpp"

#include <fcntl.h>
#include <re2/re2.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <map>
#include <vector>

namespace bullpen::languages {
namespace {

constexpr int default_cache_mib = 1024;

/// Measuring the whole cache after each build would be slow. So this file has a byte for each unit
/// of the cache's size, and any process can add to it without a lock, by appending.
constexpr const char* size_file = ".bullpen-size";
constexpr std::uintmax_t size_unit = std::uintmax_t{16} << 10;

thread_local std::map<fs::path, sandbox::Descriptor> held_folders;

struct CacheItem {
    fs::path path;
    fs::path marker; ///< the digest of a folder; a file is its own marker
    fs::file_time_type last_use;
    std::uintmax_t bytes;
};

/// A folder that has been made again has another digest than the one that was opened.
bool is_open_as(const fs::path& file, const sandbox::Descriptor& descriptor) {
    struct stat named{};
    struct stat opened{};
    return stat(file.c_str(), &named) == 0 && fstat(descriptor.get(), &opened) == 0 &&
           named.st_ino == opened.st_ino;
}

std::uintmax_t disk_bytes(const fs::path& path) {
    const auto own_bytes = [](const fs::path& item) {
        struct stat status{};
        return lstat(item.c_str(), &status) == 0 ? std::uintmax_t(status.st_blocks) * 512 : 0;
    };
    std::uintmax_t bytes = own_bytes(path);
    std::error_code gone;
    for (fs::recursive_directory_iterator item(path, gone); !gone && item != end(item);
         item.increment(gone)) {
        bytes += own_bytes(*item);
    }
    return bytes;
}

/// Built folders and reviews. $BULLPEN_CACHE may name a folder that holds other things
/// too.
std::vector<CacheItem> cache_items(const fs::path& cache) {
    static const RE2 named_by_hash(R"([0-9a-f]{64}(\.\w+)?)");
    std::vector<CacheItem> items;
    for (const char* place : {"", "reviews"}) {
        std::error_code missing;
        for (const fs::directory_entry& item : fs::directory_iterator(cache / place, missing)) {
            const bool is_folder = item.is_directory(missing);
            const fs::path marker = is_folder ? item.path() / digest_file : item.path();
            const fs::file_time_type last_use = fs::last_write_time(marker, missing);
            if (!missing &&
                (is_folder || RE2::FullMatch(item.path().filename().string(), named_by_hash))) {
                items.push_back({item, marker, last_use, disk_bytes(item)});
            }
        }
    }
    return items;
}

bool drop_unless_held(const CacheItem& item, const fs::path& bin) {
    // NFS gives an exclusive lock only on a file that is open for writing.
    const sandbox::Descriptor lock(open(item.marker.c_str(), O_RDWR | O_CLOEXEC));
    if (!lock || flock(lock.get(), LOCK_EX | LOCK_NB) != 0 || !is_open_as(item.marker, lock)) {
        return false;
    }
    std::error_code error;
    fs::rename(item.path, bin / item.path.filename(), error); // so nobody sees half of it
    return !error;
}

/// A run that is killed leaves its drafts behind.
void drop_old_drafts(const fs::path& cache) {
    const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(24);
    std::error_code gone;
    for (const fs::path& draft : fs::directory_iterator(cache / drafts_folder, gone)) {
        if (fs::last_write_time(draft, gone) < long_ago && !gone) {
            fs::remove_all(draft, gone);
        }
    }
}

/// Returns the size that is left. It frees a tenth more, so that the next builds find room.
std::uintmax_t shrink_cache(const fs::path& cache, std::uintmax_t limit) {
    drop_old_drafts(cache);
    std::vector<CacheItem> items = cache_items(cache);
    std::ranges::sort(items, {}, &CacheItem::last_use);
    std::uintmax_t bytes = 0;
    for (const CacheItem& item : items) {
        bytes += item.bytes;
    }
    const TemporaryFolder bin(cache / drafts_folder);
    for (const CacheItem& item : items) {
        if (bytes > limit - (limit / 10) && drop_unless_held(item, bin.path())) {
            bytes -= item.bytes;
        }
    }
    return bytes;
}

} // namespace

bool hold_cached_folder(const fs::path& folder) {
    const fs::path digest = folder / digest_file;
    sandbox::Descriptor lock(open(digest.c_str(), O_RDONLY | O_CLOEXEC));
    // On a disk that has no locks, nothing can be dropped either.
    if (!lock || (flock(lock.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
        !is_open_as(digest, lock)) {
        return false;
    }
    futimens(lock.get(), nullptr);
    held_folders[folder] = std::move(lock);
    return true;
}

void release_cached_folders() {
    held_folders.clear();
}

void make_room_for(const fs::path& folder) {
    const std::uintmax_t limit =
        std::uintmax_t(sandbox::positive_variable("BULLPEN_CACHE_MIB").value_or(default_cache_mib))
        << 20;
    const fs::path cache = folder.parent_path();
    const auto units = [](std::uintmax_t bytes) {
        return std::string((bytes / size_unit) + 1, '.');
    };
    std::error_code unmeasured;
    const std::uintmax_t before = fs::file_size(cache / size_file, unmeasured) * size_unit;
    const std::uintmax_t added = disk_bytes(folder);
    if (unmeasured || before + added > limit) {
        write_atomically(cache / size_file, units(shrink_cache(cache, limit)));
    } else {
        std::ofstream(cache / size_file, std::ios::app) << units(added);
    }
}

} // namespace bullpen::languages
