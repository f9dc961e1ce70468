// What the server remembers about a whole class: its people, its assignments and its files.
// AssignmentStore has the rest.
#pragma once

#include "course/dates/time_zone.hpp"
#include "course/gradebook/student_list.hpp"
#include "languages/files/source_files.hpp"
#include "server/storage/database.hpp"

#include <mutex>

namespace bullpen::server {

using course::Instant;
using course::Role;
using StudentNumber = std::int64_t;
using AssignmentNumber = std::int64_t;

/// In a setting or in the history, these stand for no assignment or student in particular.
constexpr AssignmentNumber whole_course = 0;
constexpr StudentNumber whole_class = 0;

Instant current_time();

/// A student, a member of the staff, or a player who has joined.
struct Person {
    StudentNumber number = 0; ///< from 1; it never changes
    std::string name{};
    std::string roster_id{}; ///< may be empty
    std::vector<std::string> other_ids{};
    bool is_enrolled = true; ///< false once they have left the roster, or have been removed
    std::string token{};
    std::string alias{};
    Role role = Role::student;
    bool has_joined = false; ///< by the join link, so no roster has them
    std::string listed_group{};
    std::string section{};    ///< as the roster writes it, so it may name several
    std::string cells = "[]"; ///< their row of the roster, as JSON
};

struct StoredAssignment {
    AssignmentNumber number = 0; ///< from 1; it never changes
    std::string name{};          ///< empty if it has only been served alone
    fs::path folder{};           ///< below the class's folder; empty for that folder itself
    fs::path config_file{};
    std::string title{}; ///< may be empty
};

/// A line of the history of decisions.
struct HistoryEntry {
    AssignmentNumber assignment = whole_course;
    StudentNumber student = whole_class;
    std::string author{};
    std::string text{};
    Instant made_at = current_time();
};

/// Safe to use from several threads. A change is on the disk when its function returns, or when
/// the transaction around it does.
class ClassStore {
public:
    /// Creates the database if it is missing, and migrates an older one.
    explicit ClassStore(const fs::path& file);

    /// All of the changes are made or none, and no other thread uses the store meanwhile.
    void transaction(const std::function<void()>& changes);

    /// Returns empty text for a setting that was never set.
    std::string setting(std::string_view name, AssignmentNumber of = whole_course);
    void set(std::string_view name, std::string_view value, AssignmentNumber of = whole_course);

    /// A name for a person's or an assignment's drafts in a browser. It never changes, no other
    /// class has it, and it doesn't tell the number.
    std::string draft_name(std::int64_t number);

    /// In the order of their numbers.
    std::vector<Person> people();
    std::optional<Person> person(StudentNumber number);
    /// Adds or replaces them, by their numbers.
    void save(const std::vector<Person>& people);
    StudentNumber next_number();

    std::vector<StoredAssignment> assignments();
    void save(const StoredAssignment& assignment);

    void add_files(const std::string& files_hash, const languages::FileMap& files);
    languages::FileMap files(const std::string& files_hash);

    void record(const HistoryEntry& entry);
    /// It includes the entries about the whole course. The oldest is first.
    std::vector<HistoryEntry> history(AssignmentNumber assignment,
                                      std::optional<StudentNumber> only = std::nullopt);

    /// Moves all changes from the write-ahead log to the database's own file.
    void checkpoint();

private:
    friend class AssignmentStore;

    /// The columns that person_in() reads.
    static constexpr std::string_view person_columns =
        "number, name, roster_id, other_ids, is_enrolled, token, alias, role, has_joined, "
        "listed_group, section, cells";
    static Person person_in(const ResultRow& row);

    void query(const std::string& sql, const std::vector<Database::Value>& values = {},
               const std::function<void(const ResultRow&)>& visit = {});
    std::int64_t integer(const std::string& sql, const std::vector<Database::Value>& values = {});

    std::recursive_mutex mutex_;
    Database database_;
};

} // namespace bullpen::server
