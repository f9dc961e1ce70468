// What the server remembers about one assignment: the work, its results, and the decisions on it.
#pragma once

#include "course/adjustments/adjustments.hpp"
#include "server/storage/class_store.hpp"

namespace bullpen::server {

using SubmissionId = std::int64_t;

/// Who last decided about a student's extension. The database has these numbers.
enum class ExtensionSource : std::uint8_t {
    file = 0, ///< adjustments.csv, or nobody
    page = 1,
    page_after_unread_file = 2, ///< so even a row that is new to the database may be older
};

/// A student, with what was decided for them in this assignment.
struct StoredStudent : Person {
    std::optional<Instant> extension{};
    ExtensionSource extension_source = ExtensionSource::file;
    std::optional<SubmissionId> chosen{};
    course::Adjustment imported{};   ///< what adjustments.csv last said, to tell what it changes
    course::Adjustment adjustment{}; ///< what counts, but `extension` replaces its deadline
    std::string replacement{};       ///< see grades/replacement.hpp
    std::string group{};             ///< empty if they work alone
    std::string group_alias{};
    Instant chosen_at{};
    /// If `chosen_at` is after the deadline, this is what was chosen until then.
    std::optional<SubmissionId> chosen_earlier{};
};

/// A JSON object with the decisions that were made.
std::string stored_form_of(const course::Adjustment& adjustment);

struct StoredSubmission {
    SubmissionId id = 0;
    StudentNumber student = 0; ///< who sent it
    Instant received_at{};
    std::string files_hash{};
    std::string label{};              ///< names its files
    std::vector<std::string> notes{}; ///< about unpacking it
    std::string group{};              ///< for which it was sent; may be empty
    bool is_cancelled = false;        ///< then it doesn't count, and isn't played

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

/// It has a value while the feedback is released.
constexpr std::string_view release_setting = "feedback released";

struct StoredFeedback {
    StudentNumber student = 0;
    std::string basis{}; ///< a hash of all that decided it
    std::string text{};
};

/// A view of the class's store, which must outlive it. It is cheap to copy.
class AssignmentStore {
public:
    AssignmentStore(ClassStore& whole, AssignmentNumber number) : class_(&whole), number_(number) {}

    ClassStore& whole() const { return *class_; }
    AssignmentNumber number() const { return number_; }

    std::string setting(std::string_view name) const { return class_->setting(name, number_); }
    void set(std::string_view name, std::string_view value) const {
        class_->set(name, value, number_);
    }
    /// Sets it unless it has a value, even if another process tries too. Returns the value.
    std::string set_once(std::string_view name, std::string_view value) const;

    /// These leave out the staff, and are in the order of the students' numbers.
    std::vector<StoredStudent> students() const;
    std::optional<StoredStudent> student(StudentNumber number) const;
    std::vector<StoredStudent> members_of(const std::string& group) const;
    /// Reads, changes and saves the decisions for a student, with no other change in between.
    void change(StudentNumber number, const std::function<void(StoredStudent&)>& edit) const;
    /// The same for the whole class. What `edit` stores is saved together with the students.
    void change_all(const std::function<void(std::vector<StoredStudent>&)>& edit) const;
    void record(StudentNumber student, const std::string& author, const std::string& text) const {
        class_->record({number_, student, author, text});
    }

    /// A submission's owners are the students for whom it was sent. The oldest is first.
    std::map<StudentNumber, std::vector<StoredSubmission>>
    submissions_by_owner(std::optional<StudentNumber> only = std::nullopt) const;
    std::optional<StoredSubmission> submission(SubmissionId id) const;
    std::vector<StudentNumber> owners_of(SubmissionId id) const;
    /// Returns the id that it got, which no submission of another assignment has.
    SubmissionId add(const StoredSubmission& submission, const languages::FileMap& files,
                     const std::vector<StoredStudent>& owners) const;
    void set_cancelled(SubmissionId id, bool is_cancelled) const;

    /// These two return empty text if the files have no result.
    std::string figures(const std::string& hash) const { return result_part(hash, "figures"); }
    std::string details(const std::string& hash) const { return result_part(hash, "details"); }
    void save(const std::string& files_hash, const StoredResult& result) const;

    /// Returns empty text unless the student has feedback with this basis.
    std::string feedback(StudentNumber student, FeedbackStage stage,
                         const std::string& basis) const;
    void replace_graded_feedback(const std::vector<StoredFeedback>& all) const;
    /// Replaces the released feedback with a copy of the graded.
    void release_graded_feedback() const;
    std::map<StudentNumber, std::string> bases_of_released_feedback() const;
    /// The number of students whose graded feedback differs from their released one.
    std::size_t count_unreleased_feedback() const;

private:
    std::vector<StoredStudent> select_students(std::string_view condition,
                                               const Database::Value& value) const;
    void save(const StoredStudent& student) const;
    std::string result_part(const std::string& files_hash, std::string_view column) const;

    ClassStore* class_;
    AssignmentNumber number_;
};

} // namespace bullpen::server
