#include "course/submissions/submission_files.hpp"

#include "course/submissions/file_name.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <utility>

namespace bullpen::course {
namespace {

using languages::SourceFlaw;

std::string shown(const fs::path& name) {
    return printable(name.string());
}

void check_length_of(const fs::path& name) {
    const auto is_too_long = [](const fs::path& part) { return part.native().size() > NAME_MAX; };
    if (name.native().size() > max_path_bytes || std::ranges::any_of(name, is_too_long)) {
        throw SourceFlaw(fmt::format("it is over the limit of {} bytes for a name or {} for a path",
                                     NAME_MAX, max_path_bytes));
    }
}

void refuse_file_that_is_a_folder(const languages::FileMap& files) {
    for (const auto& [name, content] : files) {
        for (fs::path above = name.parent_path(); !above.empty(); above = above.parent_path()) {
            if (files.contains(above)) {
                throw SourceFlaw(shown(above) + " is both a file and a folder");
            }
        }
    }
}

/// The folder appears whole or not at all. If another run writes it first, that copy is the same.
void write_folder(const fs::path& folder, const std::map<fs::path, std::string>& files) {
    const TemporaryFolder scratch(folder.parent_path());
    const fs::path draft = scratch.path() / "draft";
    make_folder(draft);
    for (const auto& [name, content] : files) {
        make_folder((draft / name).parent_path());
        write_atomically(draft / name, content);
    }
    std::error_code error;
    fs::rename(draft, folder, error);
    if (error && !fs::is_directory(folder)) {
        throw std::system_error(error, "cannot make the folder " + shown(folder));
    }
}

} // namespace

std::size_t SubmissionFiles::bytes_read() const {
    std::size_t bytes = zip_bytes_;
    for (const Level& level : levels_) {
        bytes += level.files.bytes();
    }
    return bytes;
}

// NOLINTNEXTLINE(misc-no-recursion): at most max_zip_nesting deep
void SubmissionFiles::take(const ZipItem& item, const fs::path& folder, int nesting) {
    Level& level = levels_.at(nesting);
    try {
        if (!level.flaw) {
            take_checked(item, folder, nesting);
        }
    } catch (const SourceFlaw& flaw) {
        level.flaw = flaw.what();
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as above
void SubmissionFiles::take_checked(const ZipItem& item, const fs::path& folder, int nesting) {
    if (leads_outside(item.name)) {
        // The message leaves out the path, which may name another student.
        throw SourceFlaw("it holds a path that is absolute or has \"..\" in it");
    }
    const fs::path name = tidied(folder / composed(item.name));
    if ((languages::has_tool_file_in_path(name) && !languages::is_hidden_data(name, item.type)) ||
        (name.empty() && item.type == fs::file_type::directory)) {
        return;
    }
    if (name.empty()) {
        throw SourceFlaw("it is a link, or a file without a name");
    }
    check_length_of(name);
    has_guessed_name_ |=
        item.name_in_doubt && choice_.is_code(name) &&
        std::ranges::any_of(name.native(), [](unsigned char byte) { return byte >= 0x80; });
    if (item.encrypted) {
        throw SourceFlaw(shown(name) + " is encrypted; zip it without a password");
    }
    if (item.type == fs::file_type::regular && is_zip(name)) {
        take_zip(item, name, nesting);
        return;
    }
    try {
        levels_.at(nesting).files.add(name, item.type, item.read);
    } catch (const BadZip& bad) {
        throw SourceFlaw(shown(name) + ' ' + printable(bad.what()));
    }
}

/// A fault in a zip matters only if there is no code outside that zip.
// NOLINTNEXTLINE(misc-no-recursion): as above
void SubmissionFiles::take_zip(const ZipItem& item, const fs::path& name, int nesting) {
    Level& level = levels_.at(nesting);
    std::optional<std::string>& flaw = levels_.at(nesting + 1).flaw;
    level.zips.insert(name);
    try {
        // If the read fails halfway, we can't tell how much it unpacked, so it uses up the limit.
        const std::size_t before = std::exchange(zip_bytes_, max_zip_bytes);
        const std::string bytes = item.read(max_zip_bytes - before);
        if (before + bytes.size() > max_zip_bytes) {
            flaw = fmt::format("it is over the limit of {} MiB of zips", max_zip_bytes >> 20);
            return;
        }
        zip_bytes_ = before + bytes.size();
        level.files.add(name, item.type,
                        [&](std::size_t limit) { return bytes.substr(0, limit + 1); });
        if (nesting == max_zip_nesting) {
            flaw = fmt::format("it is over the limit of zips {} deep", max_zip_nesting);
        } else if (!flaw && !level.files.has_code()) {
            read_zip(std::string_view(bytes), code_page_,
                     [&](const ZipItem& inner) { take(inner, name.parent_path(), nesting + 1); });
        }
    } catch (const BadZip& bad) {
        flaw = shown(name) + ' ' + printable(bad.what());
    }
}

/// Returns the outermost level that has code, together with the data files from outside its zips.
languages::FileMap SubmissionFiles::chosen_files(std::vector<std::string>& notes) {
    for (std::size_t nesting = 0;; ++nesting) {
        Level& level = levels_.at(nesting);
        if (level.flaw) {
            throw SourceFlaw(*level.flaw);
        }
        languages::FileMap files = level.files.take();
        if (!level.files.has_code() && !level.zips.empty()) {
            for (const auto& [name, content] : files) {
                if (!level.zips.contains(name)) {
                    take({name, fs::file_type::regular,
                          [&bytes = content](std::size_t) { return bytes; }},
                         "", int(nesting + 1));
                }
            }
            continue;
        }
        const auto may_play = [&](const auto& file) {
            return choice_.may_play(file.first, file.second);
        };
        if (std::ranges::none_of(files, may_play)) {
            throw SourceFlaw(level.files.why_nothing_plays());
        }
        refuse_file_that_is_a_folder(files);
        for (const fs::path& name : level.files.replaced()) {
            notes.push_back(shown(name) + " is there more than once, and the last counted");
        }
        for (const fs::path& name : level.zips) {
            notes.push_back(shown(name) + " was not unpacked, as there is code outside it");
        }
        return files;
    }
}

void SubmissionFiles::stage(const fs::path& staging, Submission& submission) {
    languages::FileMap files;
    try {
        files = chosen_files(submission.notes);
    } catch (const SourceFlaw& flaw) {
        submission.flaw = flaw.what();
    }
    if (has_guessed_name_ && files.size() > 1) {
        submission.doubt = FilesDoubt::misread_names;
    }
    stage_files(files, staging, submission);
}

void stage_files(const languages::FileMap& files, const fs::path& staging, Submission& submission) {
    constexpr std::size_t hash_digits = 32;
    submission.files_hash = hash_files(files).substr(0, hash_digits);
    const fs::path folder = staging / submission.files_hash;
    if (!fs::is_directory(folder)) {
        write_folder(folder, files);
    }
    submission.path = files.size() == 1 ? folder / files.begin()->first : folder;
}

} // namespace bullpen::course
