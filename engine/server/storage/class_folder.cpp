#include "server/storage/class_folder.hpp"

#include "server/storage/database.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>

namespace bullpen::server {
namespace {

void make_private_folder(const fs::path& path) {
    make_folder(path);
    // A folder that is in use already may be shared on purpose, as /tmp is.
    if (fs::is_empty(path)) {
        std::error_code not_ours; // Each secret file has its own protection too.
        fs::permissions(path, fs::perms::owner_all, not_ours);
    }
}

} // namespace

void AssignmentFolder::prepare() const {
    make_private_folder(root);
    make_private_folder(grades());
}

fs::path ClassFolder::sound_database() const {
    // The size is checked first, because SQLite deletes the write-ahead log of an empty file.
    if (fs::exists(links()) && (!fs::exists(database()) || fs::is_empty(database()) ||
                                Database(database()).integer("PRAGMA user_version") == 0)) {
        throw std::runtime_error(printable(fmt::format(
            "{} is {}, but links.csv shows that the folder held a class; restore it from a backup. "
            "To start a new class with new links instead, name a new folder with --out",
            database().string(), fs::exists(database()) ? "empty" : "missing")));
    }
    return database();
}

void ClassFolder::write_privately(const fs::path& file, std::string_view bytes) const {
    const TemporaryFolder drafts(scratch());
    const fs::path draft = drafts.path() / file.filename();
    write_atomically(draft, bytes);
    fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write);
    fs::rename(draft, file);
}

bool is_class_folder(const fs::path& place) {
    std::error_code not_a_folder;
    const ClassFolder folder{place};
    const auto has = [&](const fs::path& file) { return fs::is_regular_file(file, not_a_folder); };
    return has(folder.database()) ||
           (has(folder.links()) && (has(folder.teacher_link()) || has(folder.log())));
}

sandbox::Descriptor claim_folder(const ClassFolder& folder) {
    make_private_folder(folder.root);
    sandbox::Descriptor lock(
        sandbox::checked(open(folder.root.c_str(), O_RDONLY | O_CLOEXEC), "cannot open --out"));
    if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
        throw std::runtime_error(
            printable(folder.root.string()) +
            " is in use by another server; stop that, or choose another --out");
    }
    fs::remove_all(folder.scratch());
    make_private_folder(folder.scratch());
    return lock;
}

void require_out_of_reach(const fs::path& place) {
    const fs::path real = fs::weakly_canonical(fs::absolute(place));
    for (const fs::path folder :
         {"/usr/bin", "/usr/include", "/usr/lib", "/usr/src", "/usr/local/bin",
          "/usr/local/include", "/usr/local/lib", "/usr/local/src"}) {
        const fs::path real_folder = fs::weakly_canonical(folder);
        if (std::ranges::mismatch(real_folder, real).in1 == real_folder.end()) {
            throw UsageError(printable(
                fmt::format("{} is inside {}, which submissions may read; move it out of there",
                            place.string(), folder.string())));
        }
    }
}

} // namespace bullpen::server
