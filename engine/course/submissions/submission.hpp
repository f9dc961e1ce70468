// What each student handed in.
#pragma once

#include "course/dates/time_zone.hpp"
#include "course/submissions/exported_name.hpp"
#include "course/submissions/zip.hpp"
#include "languages/language.hpp"

namespace bullpen::course {

/// Why the files that Bullpen has may differ from those that the student made.
enum class FilesDoubt : std::uint8_t {
    none,
    lost_folders,  ///< there are several, from Moodle's zip without folders
    dropped_files, ///< part-1.cpp and part-2.cpp were taken for two uploads of part.cpp
    misread_names  ///< the code page of a source's name was a guess
};

struct Submission {
    std::string student{}; ///< the name to show: valid UTF-8, and distinct within a class
    Identity identity{};
    bool late = false;                 ///< Canvas's mark
    fs::path path{};                   ///< absolute: a file or folder that holds only their work
    std::optional<std::string> flaw{}; ///< why it couldn't be unpacked; it names nobody else
    std::vector<std::string> notes{};  ///< for the teacher, such as which of several files counted

    /// For returning feedback: the name of one of its files in Canvas's zip, or the text before a
    /// file's own name in Moodle's.
    std::string exported_as{};

    std::string files_hash{}; ///< it is also the name of the folder that holds them

    FilesDoubt doubt = FilesDoubt::none;

    std::optional<Instant> received_at{}; ///< by the class server or by Moodle
    std::string alias{};                  ///< only the class server sets this

    /// Whether it only stands for a student who handed in nothing.
    bool is_missing() const { return path.empty(); }
};

/// The files that counted at a student's deadline. For a criterion of rank they stay in the class,
/// even if later files are graded.
struct WorkAtDeadline {
    fs::path path{};
    std::string files_hash{};
    std::optional<std::string> flaw{};
    std::optional<Instant> received_at{};

    bool is_missing() const { return path.empty(); }
};

/// Gives the submission the files of another one, and keeps whose it is.
void take_files(Submission& submission, const Submission& from);

struct ClassSubmissions {
    std::vector<Submission> submissions{}; ///< sorted by student
    std::vector<std::string> warnings{};   ///< such as for each file that belongs to no student
};

/// Reads a folder or a zip, and writes nothing outside `staging`. Several runs may do so at once.
/// Throws UsageError if there is no such place, it holds no submission, or it is past a limit. With
/// `is_one_item`, the place is itself a file or folder of a class, whose name says whose it is.
/// `teachers_files` are absolute paths, and are left out if they lie in the class's folder.
ClassSubmissions gather_submissions(const fs::path& place, const fs::path& staging,
                                    CodePage code_page, const languages::LanguageChoice& choice,
                                    bool is_one_item = false,
                                    const std::vector<fs::path>& teachers_files = {});

/// Takes a file, a folder or a zip as the work of one student, who has no name yet.
Submission gather_one_submission(const fs::path& place, const fs::path& staging, CodePage code_page,
                                 const languages::LanguageChoice& choice);

} // namespace bullpen::course
