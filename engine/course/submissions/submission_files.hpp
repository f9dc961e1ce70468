// Collects one student's files in memory, within limits. This is the only code that writes a name
// from a zip to the disk. It checks the name first, and writes only plain files.
#pragma once

#include "course/submissions/submission.hpp"
#include "course/submissions/zip.hpp"
#include "languages/files/source_files.hpp"

#include <array>

namespace bullpen::course {

/// These limits are for one student. There are more in languages/files/source_files.hpp.
constexpr std::size_t max_zip_bytes = std::size_t{64} << 20;
constexpr int max_zip_nesting = 3;
constexpr std::size_t max_path_bytes = 1024;

/// Writes the files to a folder that is named after their hash, unless it exists already. Sets the
/// submission's path and hash. The names must come from SubmissionFiles.
void stage_files(const languages::FileMap& files, const fs::path& staging, Submission& submission);

class SubmissionFiles {
public:
    SubmissionFiles(CodePage& code_page, const languages::LanguageChoice& choice)
        : code_page_(code_page), choice_(choice) {
        levels_.fill({.files = languages::SourceFiles(choice)});
    }

    /// Adds a file. A zip is unpacked, unless there is code outside it; then it is kept as data.
    void add(const ZipItem& item) { take(item, "", 0); }

    std::size_t bytes_read() const;

    /// The files that count. Throws SourceFlaw. Call this or stage(), and only once.
    languages::FileMap chosen_files(std::vector<std::string>& notes);

    /// Calls stage_files() with them, and also sets the submission's flaw and notes.
    void stage(const fs::path& staging, Submission& submission);

private:
    /// Level 0 has the files outside any zip, level 1 those inside one zip, and so on.
    struct Level {
        languages::SourceFiles files = languages::SourceFiles();
        std::optional<std::string> flaw{}; ///< once this is set, the level takes no more files
        std::set<fs::path> zips{};
    };

    void take(const ZipItem& item, const fs::path& folder, int nesting);
    void take_checked(const ZipItem& item, const fs::path& folder, int nesting);
    void take_zip(const ZipItem& item, const fs::path& name, int nesting);

    CodePage& code_page_;
    languages::LanguageChoice choice_;
    std::array<Level, max_zip_nesting + 2> levels_{}; ///< the last can hold only a flaw
    std::size_t zip_bytes_ = 0;
    bool has_guessed_name_ = false; ///< of a source
};

} // namespace bullpen::course
