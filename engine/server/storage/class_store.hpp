// All that the server remembers about a class.
#pragma once

#include "course/adjustments/adjustments.hpp"
#include "languages/files/source_files.hpp"
#include "server/storage/database.hpp"

#include <mutex>

namespace bullpen::server {

using course::Instant;
using StudentNumber = std::int64_t;
using SubmissionId = std::int64_t;

/// Who last decided about a student's extension. The database has these numbers.
enum class ExtensionSource : std::uint8_t {
    file = 0, ///< adjustments.csv, or nobody
    page = 1,
    page_after_unread_file = 2, ///< so even a row that is new to the database may be older
};

struct StoredStudent {
    StudentNumber number = 0; ///< from 1; it never changes
    std::string name{};
    std::string roster_id{}; ///< may be empty
    std::vector<std::string> other_ids{};
    bool is_enrolled = true; ///< whether they are on the roster that the server last started with
    std::string token{};
    std::string alias{};
    std::optional<Instant> extension{};
    std::optional<SubmissionId> chosen{};
    /// What adjustments.csv last said. Its deadline is only for telling whether the file's has
    /// changed; the one that counts is `extension`.
    course::Adjustment imported{};
    ExtensionSource extension_source = ExtensionSource::file;
};

/// A JSON object with the decisions that were made.
std::string stored_form_of(const course::Adjustment& adjustment);

struct StoredSubmission {
    SubmissionId id = 0;
    StudentNumber student = 0;
    Instant received_at{};
    std::string files_hash{};
    std::string label{};              ///< names its files
    std::vector<std::string> notes{}; ///< about unpacking it

    // These two are from its last result, and are empty if it was never played.
    std::string assignment_hash{};
    std::string summary{};
};

/// The three parts are JSON objects. They are kept apart, because most requests need only one.
struct StoredResult {
    std::string assignment_hash{};
    std::string summary{}; ///< for a list of submissions
    std::string figures{}; ///< for the leaderboard
    std::string details{}; ///< the feedback
};

/// The database has these numbers.
enum class FeedbackStage : std::uint8_t { graded = 0, released = 1 };

struct StoredFeedback {
    StudentNumber student = 0;
    std::string basis{}; ///< a hash of all that decided it
    std::string text{};
};

/// Safe to use from several threads. A change is on the disk when its function returns.
class ClassStore {
public:
    /// Creates the database if it is missing, and migrates an older one.
    explicit ClassStore(const fs::path& file);

    /// Returns empty text for a setting that was never set.
    std::string setting(std::string_view name);
    void set(std::string_view name, std::string_view value);
    /// Sets it unless it has a value, even if another process tries too. Returns the value.
    std::string set_once(std::string_view name, std::string_view value);

    std::vector<StoredStudent> students();
    std::optional<StoredStudent> student(StudentNumber number);
    /// Adds or replaces them, by their numbers.
    void save(const std::vector<StoredStudent>& students);
    /// Reads, changes and saves a student, with no other change in between.
    void change(StudentNumber number, const std::function<void(StoredStudent&)>& edit);
    /// The same for the whole class. What `edit` sets is saved together with the students.
    void change_all(const std::function<void(std::vector<StoredStudent>&)>& edit);

    /// The oldest is first.
    std::vector<StoredSubmission> submissions_of(StudentNumber student);
    std::optional<StoredSubmission> submission(SubmissionId id);
    /// The times of the student's submissions after `start`. The oldest is first.
    std::vector<Instant> arrivals_after(StudentNumber student, Instant start);
    /// Returns the id that it got.
    SubmissionId add(const StoredSubmission& submission, const languages::FileMap& files);
    void add_files(const std::string& files_hash, const languages::FileMap& files);
    languages::FileMap files(const std::string& files_hash);

    std::optional<StoredResult> result(const std::string& files_hash);
    void save(const std::string& files_hash, const StoredResult& result);

    /// Returns empty text unless the student has feedback with this basis.
    std::string feedback(StudentNumber student, FeedbackStage stage, const std::string& basis);
    void replace_graded_feedback(const std::vector<StoredFeedback>& all);
    /// Replaces the released feedback with a copy of the graded.
    void release_graded_feedback();
    std::map<StudentNumber, std::string> bases_of_released_feedback();
    /// The number of students whose graded feedback differs from their released one.
    std::size_t count_unreleased_feedback();

    /// Moves all changes from the write-ahead log to the database's own file.
    void checkpoint();

private:
    std::vector<StoredStudent> select_students(std::optional<StudentNumber> only);
    void write_files(const std::string& files_hash, const languages::FileMap& files);
    void write_student(const StoredStudent& student);
    std::vector<StoredSubmission> select_submissions(const char* column, std::int64_t value);

    std::recursive_mutex mutex_;
    Database database_;
};

} // namespace bullpen::server
