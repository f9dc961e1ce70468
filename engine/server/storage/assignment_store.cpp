#include "server/storage/assignment_store.hpp"

#include "support/json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace bullpen::server {
namespace {

std::optional<std::int64_t> seconds_of(std::optional<Instant> time) {
    return time ? std::optional(time->time_since_epoch().count()) : std::nullopt;
}

Instant time_in(const ResultRow& row, int column) {
    return Instant(std::chrono::seconds(row.integer(column)));
}

course::Adjustment adjustment_from(const std::string& text) {
    if (text.empty() || text == "{}") {
        return {};
    }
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

constexpr std::string_view submission_columns =
    "id, submissions.student, received_at, files_hash, label, notes, group_name, is_cancelled, "
    "assignment_hash, summary";
constexpr int submission_column_count = 10;

StoredSubmission submission_in(const ResultRow& row) {
    return {
        row.integer(0),           row.integer(1), time_in(row, 2),     row.text(3), row.text(4),
        Json::parse(row.text(5)), row.text(6),    row.integer(7) != 0, row.text(8), row.text(9)};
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

std::string AssignmentStore::set_once(std::string_view name, std::string_view value) const {
    class_->query("INSERT OR IGNORE INTO settings (assignment, name, value) VALUES (?, ?, ?)",
                  {number_, name, value});
    return setting(name);
}

std::vector<StoredStudent> AssignmentStore::select_students(std::string_view condition,
                                                            const Database::Value& value) const {
    constexpr int first = 12; // The person's own columns come before.
    std::vector<StoredStudent> found;
    class_->query(
        fmt::format("SELECT {}, extension, extension_source, chosen, imported, adjustment, "
                    "replacement, group_name, group_alias, chosen_at, chosen_earlier FROM students "
                    "LEFT JOIN decisions ON student = number AND assignment = ?1 "
                    "WHERE role = 0 AND {} ORDER BY number",
                    ClassStore::person_columns, condition),
        {number_, value}, [&](const ResultRow& row) {
            found.push_back(
                {ClassStore::person_in(row),
                 row.optional_integer(first) ? std::optional(time_in(row, first)) : std::nullopt,
                 ExtensionSource(row.integer(first + 1)), row.optional_integer(first + 2),
                 adjustment_from(row.text(first + 3)), adjustment_from(row.text(first + 4)),
                 row.text(first + 5), row.text(first + 6), row.text(first + 7),
                 time_in(row, first + 8), row.optional_integer(first + 9)});
        });
    return found;
}

std::vector<StoredStudent> AssignmentStore::students() const {
    return select_students("number > ?2", std::int64_t{0});
}

std::optional<StoredStudent> AssignmentStore::student(StudentNumber number) const {
    const std::vector<StoredStudent> found = select_students("number = ?2", number);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<StoredStudent> AssignmentStore::members_of(const std::string& group) const {
    return select_students("assignment = ?1 AND group_name = ?2", group);
}

void AssignmentStore::save(const StoredStudent& student) const {
    class_->query("REPLACE INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                  {number_, student.number, seconds_of(student.extension),
                   std::int64_t(student.extension_source), student.chosen,
                   stored_form_of(student.imported), stored_form_of(student.adjustment),
                   student.replacement, student.group, student.group_alias,
                   seconds_of(student.chosen_at), student.chosen_earlier});
}

void AssignmentStore::change(StudentNumber number,
                             const std::function<void(StoredStudent&)>& edit) const {
    class_->transaction([&] {
        StoredStudent changed = student(number).value();
        edit(changed);
        save(changed);
    });
}

void AssignmentStore::change_all(
    const std::function<void(std::vector<StoredStudent>&)>& edit) const {
    class_->transaction([&] {
        std::vector<StoredStudent> all = students();
        edit(all);
        for (const StoredStudent& student : all) {
            save(student);
        }
    });
}

std::map<StudentNumber, std::vector<StoredSubmission>>
AssignmentStore::submissions_by_owner(std::optional<StudentNumber> only) const {
    std::map<StudentNumber, std::vector<StoredSubmission>> found;
    class_->query(
        fmt::format("SELECT {}, owners.student FROM owners JOIN submissions ON id = submission "
                    "LEFT JOIN results USING (assignment, files_hash) WHERE assignment = ? AND "
                    "owners.student BETWEEN ? AND ? ORDER BY owners.student, submission",
                    submission_columns),
        {number_, only.value_or(0), only.value_or(INT64_MAX)}, [&](const ResultRow& row) {
            found[row.integer(submission_column_count)].push_back(submission_in(row));
        });
    return found;
}

std::optional<StoredSubmission> AssignmentStore::submission(SubmissionId id) const {
    std::optional<StoredSubmission> found;
    class_->query(fmt::format("SELECT {} FROM submissions LEFT JOIN results USING "
                              "(assignment, files_hash) WHERE assignment = ? AND id = ?",
                              submission_columns),
                  {number_, id}, [&](const ResultRow& row) { found = submission_in(row); });
    return found;
}

std::vector<StudentNumber> AssignmentStore::owners_of(SubmissionId id) const {
    std::vector<StudentNumber> owners;
    class_->query("SELECT student FROM owners WHERE submission = ?", {id},
                  [&](const ResultRow& row) { owners.push_back(row.integer(0)); });
    return owners;
}

SubmissionId AssignmentStore::add(const StoredSubmission& submission,
                                  const languages::FileMap& files,
                                  const std::vector<StoredStudent>& owners) const {
    SubmissionId id = 0;
    class_->transaction([&] {
        class_->add_files(submission.files_hash, files);
        class_->query("INSERT INTO submissions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0)",
                      {submission.student, seconds_of(submission.received_at),
                       submission.files_hash, submission.label, json_line(submission.notes),
                       number_, submission.group});
        id = class_->integer("SELECT last_insert_rowid()");
        for (const StoredStudent& owner : owners) {
            class_->query("INSERT INTO owners VALUES (?, ?)", {owner.number, id});
        }
    });
    return id;
}

void AssignmentStore::set_cancelled(SubmissionId id, bool is_cancelled) const {
    class_->query("UPDATE submissions SET is_cancelled = ? WHERE id = ?",
                  {std::int64_t(is_cancelled), id});
}

std::string AssignmentStore::result_part(const std::string& files_hash,
                                         std::string_view column) const {
    std::string text;
    class_->query(
        fmt::format("SELECT {} FROM results WHERE assignment = ? AND files_hash = ?", column),
        {number_, files_hash}, [&](const ResultRow& row) { text = row.text(0); });
    return text;
}

void AssignmentStore::save(const std::string& files_hash, const StoredResult& result) const {
    class_->query("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?)",
                  {number_, files_hash, result.assignment_hash, result.summary, result.figures,
                   result.details});
}

std::string AssignmentStore::feedback(StudentNumber student, FeedbackStage stage,
                                      const std::string& basis) const {
    std::string text;
    class_->query("SELECT text FROM feedback "
                  "WHERE assignment = ? AND stage = ? AND student = ? AND basis = ?",
                  {number_, std::int64_t(stage), student, basis},
                  [&](const ResultRow& row) { text = row.text(0); });
    return text;
}

void AssignmentStore::replace_graded_feedback(const std::vector<StoredFeedback>& all) const {
    class_->transaction([&] {
        class_->query("DELETE FROM feedback WHERE assignment = ? AND stage = 0", {number_});
        for (const auto& [student, basis, text] : all) {
            class_->query("INSERT INTO feedback VALUES (?, 0, ?, ?, ?)",
                          {number_, student, basis, text});
        }
    });
}

void AssignmentStore::release_graded_feedback() const {
    class_->transaction([&] {
        class_->query("DELETE FROM feedback WHERE assignment = ? AND stage = 1", {number_});
        class_->query("INSERT INTO feedback SELECT assignment, 1, student, basis, text "
                      "FROM feedback WHERE assignment = ?",
                      {number_});
    });
}

std::map<StudentNumber, std::string> AssignmentStore::bases_of_released_feedback() const {
    std::map<StudentNumber, std::string> bases;
    class_->query("SELECT student, basis FROM feedback WHERE assignment = ? AND stage = 1",
                  {number_}, [&](const ResultRow& row) { bases[row.integer(0)] = row.text(1); });
    return bases;
}

std::size_t AssignmentStore::count_unreleased_feedback() const {
    return class_->integer(
        "SELECT count(DISTINCT student) FROM feedback AS own WHERE assignment = ?1 AND NOT EXISTS "
        "(SELECT 1 FROM feedback WHERE assignment = ?1 AND stage = 1 - own.stage AND "
        "student = own.student AND basis = own.basis AND text = own.text)",
        {number_});
}

} // namespace bullpen::server
