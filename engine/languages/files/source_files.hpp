// Which of the files in a folder or a zip make up a strategy. Every command decides that here, so
// that no two of them can disagree.
#pragma once

#include "languages/broken_cause.hpp"
#include "languages/files/file_role.hpp"

#include <functional>
#include <map>
#include <set>
#include <stdexcept>
#include <tuple>

namespace bullpen::languages {

constexpr std::size_t max_source_files = 1000;
constexpr std::size_t max_source_bytes = std::size_t{16} << 20;
constexpr int max_source_depth = 8;
/// Files and folders, with those that are left out, but without litter.
constexpr std::size_t max_source_items = 100'000;

/// The author's fault, unlike a disk that fails.
class SourceFlaw : public std::runtime_error {
public:
    explicit SourceFlaw(const std::string& reason, BrokenCause cause = BrokenCause::files)
        : std::runtime_error(reason), cause_(cause) {}

    BrokenCause cause() const { return cause_; }

private:
    BrokenCause cause_;
};

/// Contents, by relative path.
using FileMap = std::map<fs::path, std::string>;

/// Gives a file's bytes, but may stop once it has more than `limit` of them.
using FileReader = std::function<std::string(std::size_t limit)>;

/// For a file on disk.
FileReader reader_of(const fs::path& file);

/// Litter, links and what lies too deep are left out. Attachments and all that is in a tool's
/// folder are spare: they never break a limit, and the smallest are kept while there is room.
class SourceFiles {
public:
    explicit SourceFiles(LanguageChoice choice = {}) : choice_(std::move(choice)) {}

    /// `name` is relative. Throws SourceFlaw past a limit, and whatever `read` throws.
    void add(const fs::path& name, fs::file_type type, const FileReader& read);

    /// Adds all that is below a folder on disk.
    void add_folder(const fs::path& folder);

    /// Whether anything to play has been added, even if it was then left out.
    bool has_code() const;

    /// Of the files that count against the limits.
    std::size_t bytes() const { return bytes_; }

    /// The built libraries among the files, of any size.
    const std::set<fs::path>& libraries() const { return libraries_; }

    /// The names that were added twice with different contents. The last counted.
    const std::set<fs::path>& replaced() const { return replaced_; }

    /// Call it once, at the end.
    FileMap take();

    /// For files with nothing to play among them: what they are instead.
    SourceFlaw why_nothing_plays() const;

private:
    /// Spare files are kept in this order: outside a tool's folder first, and then by size.
    using Rank = std::tuple<bool, std::size_t, fs::path>;

    void add_needed(const fs::path& name, const FileReader& read);
    void add_spare(const fs::path& name, const FileReader& read);
    void note_generated_folders(const fs::path& name);
    void drop_generated(FileMap& files) const;

    LanguageChoice choice_;
    FileMap needed_;
    std::map<Rank, std::string> spare_;
    std::set<fs::path> names_;
    std::set<fs::path> libraries_;
    std::set<fs::path> replaced_;
    std::set<fs::path> generated_; ///< folders that a marker file gives away
    std::optional<std::string> code_left_out_;
    std::size_t items_ = 0;
    std::size_t bytes_ = 0;
    std::size_t spare_bytes_ = 0;
    std::size_t spare_bytes_read_ = 0;
};

} // namespace bullpen::languages
