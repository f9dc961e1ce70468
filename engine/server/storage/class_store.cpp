#include "server/storage/class_store.hpp"

#include "sandbox/process/descriptor.hpp"
#include "server/storage/schema.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace bullpen::server {
namespace {

/// It holds the tokens, so only its owner may read it. SQLite's other files copy that mode.
fs::path made_private(const fs::path& file) {
    if (!fs::exists(file)) {
        const std::string failure = "cannot write " + printable(file.string());
        const sandbox::Descriptor created(sandbox::checked(
            open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), failure.c_str()));
    }
    std::error_code not_ours; // A copy from a backup may have any mode.
    fs::permissions(file, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove,
                    not_ours);
    return file;
}

std::optional<std::int64_t> seconds_of(std::optional<Instant> time) {
    return time ? std::optional(time->time_since_epoch().count()) : std::nullopt;
}

Instant time_in(const ResultRow& row, int column) {
    return Instant(std::chrono::seconds(row.integer(column)));
}

course::Adjustment adjustment_from(const std::string& text) {
    const Json json = Json::parse(text);
    course::Adjustment adjustment{.add = json.value("add", 0.0),
                                  .comment = json.value("comment", "")};
    if (json.contains("score")) {
        adjustment.score = json.at("score").get<double>();
    }
    if (json.contains("deadline")) {
        adjustment.deadline =
            Instant(std::chrono::seconds(json.at("deadline").get<std::int64_t>()));
    }
    if (json.contains("days_late")) {
        adjustment.days_late = json.at("days_late").get<int>();
    }
    return adjustment;
}

} // namespace

std::string stored_form_of(const course::Adjustment& adjustment) {
    const auto& [score, add, deadline, comment, days_late] = adjustment;
    Json json = Json::object();
    if (score) {
        json["score"] = *score;
    }
    if (add != 0) {
        json["add"] = add;
    }
    if (deadline) {
        json["deadline"] = *seconds_of(deadline);
    }
    if (!comment.empty()) {
        json["comment"] = comment;
    }
    if (days_late) {
        json["days_late"] = *days_late;
    }
    return json_line(json);
}

ClassStore::ClassStore(const fs::path& file) : database_(made_private(file)) {
    migrate(database_);
}

std::string ClassStore::setting(std::string_view name) {
    const std::scoped_lock lock(mutex_);
    std::string value;
    database_.query("SELECT value FROM settings WHERE name = ?", {name},
                    [&](const ResultRow& row) { value = row.text(0); });
    return value;
}

void ClassStore::set(std::string_view name, std::string_view value) {
    const std::scoped_lock lock(mutex_);
    database_.query("REPLACE INTO settings VALUES (?, ?)", {name, value});
}

std::string ClassStore::set_once(std::string_view name, std::string_view value) {
    const std::scoped_lock lock(mutex_);
    database_.query("INSERT OR IGNORE INTO settings VALUES (?, ?)", {name, value});
    return setting(name);
}

std::vector<StoredStudent> ClassStore::select_students(std::optional<StudentNumber> only) {
    std::vector<StoredStudent> found;
    database_.query(
        "SELECT number, name, roster_id, other_ids, is_enrolled, token, alias, extension, chosen, "
        "imported, extension_source FROM students WHERE number BETWEEN ? AND ? ORDER BY number",
        {only.value_or(0), only.value_or(INT64_MAX)}, [&](const ResultRow& row) {
            found.push_back(
                {row.integer(0), row.text(1), row.text(2), Json::parse(row.text(3)),
                 row.integer(4) != 0, row.text(5), row.text(6),
                 row.optional_integer(7) ? std::optional(time_in(row, 7)) : std::nullopt,
                 row.optional_integer(8), adjustment_from(row.text(9)),
                 ExtensionSource(row.integer(10))});
        });
    return found;
}

void ClassStore::write_student(const StoredStudent& student) {
    database_.query(
        "INSERT INTO students VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) "
        "ON CONFLICT (number) DO "
        "UPDATE SET name = ?2, roster_id = ?3, other_ids = ?4, is_enrolled = ?5, token = ?6, "
        "alias = ?7, extension = ?8, chosen = ?9, imported = ?10, extension_source = ?11",
        {student.number, student.name, student.roster_id, json_line(student.other_ids),
         std::int64_t{student.is_enrolled ? 1 : 0}, student.token, student.alias,
         seconds_of(student.extension), student.chosen, stored_form_of(student.imported),
         std::int64_t(student.extension_source)});
}

std::vector<StoredStudent> ClassStore::students() {
    const std::scoped_lock lock(mutex_);
    return select_students(std::nullopt);
}

std::optional<StoredStudent> ClassStore::student(StudentNumber number) {
    const std::scoped_lock lock(mutex_);
    const std::vector<StoredStudent> found = select_students(number);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

void ClassStore::save(const std::vector<StoredStudent>& students) {
    const std::scoped_lock lock(mutex_);
    database_.transaction([&] {
        for (const StoredStudent& student : students) {
            write_student(student);
        }
    });
}

void ClassStore::change(StudentNumber number, const std::function<void(StoredStudent&)>& edit) {
    const std::scoped_lock lock(mutex_);
    database_.transaction([&] {
        StoredStudent student = select_students(number).at(0);
        edit(student);
        write_student(student);
    });
}

void ClassStore::change_all(const std::function<void(std::vector<StoredStudent>&)>& edit) {
    const std::scoped_lock lock(mutex_);
    database_.transaction([&] {
        std::vector<StoredStudent> students = select_students(std::nullopt);
        edit(students);
        for (const StoredStudent& student : students) {
            write_student(student);
        }
    });
}

std::vector<StoredSubmission> ClassStore::select_submissions(const char* column,
                                                             std::int64_t value) {
    const std::scoped_lock lock(mutex_);
    const std::string sql = fmt::format(
        "SELECT id, student, received_at, files_hash, label, notes, assignment_hash, summary "
        "FROM submissions LEFT JOIN results USING (files_hash) WHERE {} = ? ORDER BY id",
        column);
    std::vector<StoredSubmission> found;
    database_.query(sql.c_str(), {value}, [&](const ResultRow& row) {
        found.push_back({row.integer(0), row.integer(1), time_in(row, 2), row.text(3), row.text(4),
                         Json::parse(row.text(5)), row.text(6), row.text(7)});
    });
    return found;
}

std::vector<StoredSubmission> ClassStore::submissions_of(StudentNumber student) {
    return select_submissions("student", student);
}

std::optional<StoredSubmission> ClassStore::submission(SubmissionId id) {
    const std::vector<StoredSubmission> found = select_submissions("id", id);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<Instant> ClassStore::arrivals_after(StudentNumber student, Instant start) {
    const std::scoped_lock lock(mutex_);
    std::vector<Instant> times;
    database_.query("SELECT received_at FROM submissions WHERE student = ? AND received_at > ? "
                    "ORDER BY received_at",
                    {student, seconds_of(start)},
                    [&](const ResultRow& row) { times.push_back(time_in(row, 0)); });
    return times;
}

SubmissionId ClassStore::add(const StoredSubmission& submission, const languages::FileMap& files) {
    const std::scoped_lock lock(mutex_);
    SubmissionId id = 0;
    database_.transaction([&] {
        write_files(submission.files_hash, files);
        database_.query("INSERT INTO submissions VALUES (NULL, ?, ?, ?, ?, ?)",
                        {submission.student, seconds_of(submission.received_at),
                         submission.files_hash, submission.label, json_line(submission.notes)});
        id = database_.integer("SELECT last_insert_rowid()").value();
    });
    return id;
}

void ClassStore::add_files(const std::string& files_hash, const languages::FileMap& files) {
    const std::scoped_lock lock(mutex_);
    database_.transaction([&] { write_files(files_hash, files); });
}

void ClassStore::write_files(const std::string& files_hash, const languages::FileMap& files) {
    for (const auto& [name, content] : files) {
        database_.query("INSERT OR IGNORE INTO files VALUES (?, ?, ?)",
                        {files_hash, name.native(), Blob{content}});
    }
}

languages::FileMap ClassStore::files(const std::string& files_hash) {
    const std::scoped_lock lock(mutex_);
    languages::FileMap found;
    database_.query("SELECT name, content FROM files WHERE files_hash = ?", {files_hash},
                    [&](const ResultRow& row) { found.emplace(row.text(0), row.text(1)); });
    return found;
}

std::optional<StoredResult> ClassStore::result(const std::string& files_hash) {
    const std::scoped_lock lock(mutex_);
    std::optional<StoredResult> found;
    database_.query(
        "SELECT assignment_hash, summary, figures, details FROM results WHERE files_hash = ?",
        {files_hash}, [&](const ResultRow& row) {
            found = {row.text(0), row.text(1), row.text(2), row.text(3)};
        });
    return found;
}

void ClassStore::save(const std::string& files_hash, const StoredResult& result) {
    const std::scoped_lock lock(mutex_);
    database_.query(
        "REPLACE INTO results VALUES (?, ?, ?, ?, ?)",
        {files_hash, result.assignment_hash, result.summary, result.figures, result.details});
}

std::string ClassStore::feedback(StudentNumber student, FeedbackStage stage,
                                 const std::string& basis) {
    const std::scoped_lock lock(mutex_);
    std::string text;
    database_.query("SELECT text FROM feedback WHERE stage = ? AND student = ? AND basis = ?",
                    {std::int64_t(stage), student, basis},
                    [&](const ResultRow& row) { text = row.text(0); });
    return text;
}

void ClassStore::replace_graded_feedback(const std::vector<StoredFeedback>& all) {
    const std::scoped_lock lock(mutex_);
    database_.transaction([&] {
        database_.query("DELETE FROM feedback WHERE stage = 0");
        for (const auto& [student, basis, text] : all) {
            database_.query("INSERT INTO feedback VALUES (0, ?, ?, ?)", {student, basis, text});
        }
    });
}

void ClassStore::release_graded_feedback() {
    const std::scoped_lock lock(mutex_);
    database_.transaction([&] {
        database_.query("DELETE FROM feedback WHERE stage = 1");
        database_.query("INSERT INTO feedback SELECT 1, student, basis, text FROM feedback");
    });
}

std::map<StudentNumber, std::string> ClassStore::bases_of_released_feedback() {
    const std::scoped_lock lock(mutex_);
    std::map<StudentNumber, std::string> bases;
    database_.query("SELECT student, basis FROM feedback WHERE stage = 1", {},
                    [&](const ResultRow& row) { bases[row.integer(0)] = row.text(1); });
    return bases;
}

std::size_t ClassStore::count_unreleased_feedback() {
    const std::scoped_lock lock(mutex_);
    return database_
        .integer("SELECT count(DISTINCT student) FROM feedback AS own WHERE NOT EXISTS (SELECT 1 "
                 "FROM feedback WHERE stage = 1 - own.stage AND student = own.student AND "
                 "basis = own.basis AND text = own.text)")
        .value();
}

void ClassStore::checkpoint() {
    const std::scoped_lock lock(mutex_);
    database_.run_script("PRAGMA wal_checkpoint(TRUNCATE)");
}

} // namespace bullpen::server
