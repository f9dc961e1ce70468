#include "server/storage/class_store.hpp"

#include "sandbox/process/descriptor.hpp"
#include "server/storage/schema.hpp"
#include "support/hash.hpp"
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

} // namespace

Instant current_time() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

ClassStore::ClassStore(const fs::path& file) : database_(made_private(file)) {
    migrate(database_);
}

void ClassStore::query(const std::string& sql, const std::vector<Database::Value>& values,
                       const std::function<void(const ResultRow&)>& visit) {
    const std::scoped_lock lock(mutex_);
    database_.query(sql.c_str(), values, visit);
}

std::int64_t ClassStore::integer(const std::string& sql,
                                 const std::vector<Database::Value>& values) {
    const std::scoped_lock lock(mutex_);
    return database_.integer(sql.c_str(), values).value_or(0);
}

void ClassStore::transaction(const std::function<void()>& changes) {
    const std::scoped_lock lock(mutex_);
    database_.transaction(changes);
}

std::string ClassStore::setting(std::string_view name, AssignmentNumber of) {
    std::string value;
    query("SELECT value FROM settings WHERE assignment = ? AND name = ?", {of, name},
          [&](const ResultRow& row) { value = row.text(0); });
    return value;
}

void ClassStore::set(std::string_view name, std::string_view value, AssignmentNumber of) {
    query("REPLACE INTO settings (assignment, name, value) VALUES (?, ?, ?)", {of, name, value});
}

std::string ClassStore::draft_name(std::int64_t number) {
    constexpr std::size_t digits = 16;
    return hex(hash_fields({setting("draft key"), std::to_string(number)})).substr(0, digits);
}

Person ClassStore::person_in(const ResultRow& row) {
    return {row.integer(0),      row.text(1), row.text(2),  Json::parse(row.text(3)),
            row.integer(4) != 0, row.text(5), row.text(6),  Role(row.integer(7)),
            row.integer(8) != 0, row.text(9), row.text(10), row.text(11)};
}

std::vector<Person> ClassStore::people() {
    std::vector<Person> found;
    query(fmt::format("SELECT {} FROM students ORDER BY number", person_columns), {},
          [&](const ResultRow& row) { found.push_back(person_in(row)); });
    return found;
}

std::optional<Person> ClassStore::person(StudentNumber number) {
    std::optional<Person> found;
    query(fmt::format("SELECT {} FROM students WHERE number = ?", person_columns), {number},
          [&](const ResultRow& row) { found = person_in(row); });
    return found;
}

void ClassStore::save(const std::vector<Person>& people) {
    const std::string sql = fmt::format(
        "INSERT INTO students ({0}) VALUES ({1}) ON CONFLICT (number) DO UPDATE SET ({0}) = ({1})",
        person_columns, "?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12");
    transaction([&] {
        for (const Person& person : people) {
            query(sql, {person.number, person.name, person.roster_id, json_line(person.other_ids),
                        std::int64_t(person.is_enrolled), person.token, person.alias,
                        std::int64_t(person.role), std::int64_t(person.has_joined),
                        person.listed_group, person.section, person.cells});
        }
    });
}

StudentNumber ClassStore::next_number() {
    return integer("SELECT max(number) FROM students") + 1;
}

std::vector<StoredAssignment> ClassStore::assignments() {
    std::vector<StoredAssignment> found;
    query("SELECT number, name, folder, config_file, title FROM assignments ORDER BY number", {},
          [&](const ResultRow& row) {
              found.push_back({row.integer(0), row.text(1), row.text(2), row.text(3), row.text(4)});
          });
    return found;
}

void ClassStore::save(const StoredAssignment& assignment) {
    query("INSERT INTO assignments VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (number) DO "
          "UPDATE SET name = ?2, folder = ?3, config_file = ?4, title = ?5",
          {assignment.number, assignment.name, assignment.folder.native(),
           assignment.config_file.native(), assignment.title});
}

void ClassStore::add_files(const std::string& files_hash, const languages::FileMap& files) {
    transaction([&] {
        for (const auto& [name, content] : files) {
            query("INSERT OR IGNORE INTO files VALUES (?, ?, ?)",
                  {files_hash, name.native(), Blob{content}});
        }
    });
}

languages::FileMap ClassStore::files(const std::string& files_hash) {
    languages::FileMap found;
    query("SELECT name, content FROM files WHERE files_hash = ?", {files_hash},
          [&](const ResultRow& row) { found.emplace(row.text(0), row.text(1)); });
    return found;
}

void ClassStore::record(const HistoryEntry& entry) {
    query("INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?)",
          {entry.assignment, entry.student, entry.made_at.time_since_epoch().count(), entry.author,
           entry.text});
}

std::vector<HistoryEntry> ClassStore::history(AssignmentNumber assignment,
                                              std::optional<StudentNumber> only) {
    std::vector<HistoryEntry> found;
    query("SELECT assignment, student, author, text, made_at FROM history "
          "WHERE assignment IN (?, ?) AND student BETWEEN ? AND ? ORDER BY id",
          {assignment, whole_course, only.value_or(0), only.value_or(INT64_MAX)},
          [&](const ResultRow& row) {
              found.push_back({row.integer(0), row.integer(1), row.text(2), row.text(3),
                               Instant(std::chrono::seconds(row.integer(4)))});
          });
    return found;
}

void ClassStore::checkpoint() {
    const std::scoped_lock lock(mutex_);
    database_.run_script("PRAGMA wal_checkpoint(TRUNCATE)");
}

} // namespace bullpen::server
