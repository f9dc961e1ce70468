#include "server/storage/schema.hpp"

#include <fmt/format.h>

#include <array>

namespace bullpen::server {
namespace {

// Times are in seconds since 1970. A student or a submission is never deleted.
constexpr std::string_view first_tables = R"sql(
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE students (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    roster_id TEXT NOT NULL,
    other_ids TEXT NOT NULL, -- a JSON list
    is_enrolled INTEGER NOT NULL,
    token TEXT NOT NULL UNIQUE,
    alias TEXT NOT NULL,
    extension INTEGER,
    chosen INTEGER REFERENCES submissions);

CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    student INTEGER NOT NULL REFERENCES students,
    received_at INTEGER NOT NULL,
    files_hash TEXT NOT NULL,
    label TEXT NOT NULL,
    notes TEXT NOT NULL); -- a JSON list
CREATE INDEX submissions_by_student ON submissions (student, received_at);

-- Submissions with the same files share these rows, and also their result.
CREATE TABLE files (
    files_hash TEXT NOT NULL,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (files_hash, name));

CREATE TABLE results (
    files_hash TEXT PRIMARY KEY,
    assignment_hash TEXT NOT NULL, -- of the assignment under which they were played
    summary TEXT NOT NULL,         -- these three are JSON
    figures TEXT NOT NULL,
    details TEXT NOT NULL);
)sql";

constexpr std::string_view adjustments_and_feedback = R"sql(
ALTER TABLE students ADD COLUMN imported TEXT NOT NULL DEFAULT '{}'; -- their adjustments, as JSON
ALTER TABLE students ADD COLUMN extension_source INTEGER NOT NULL DEFAULT 0;
UPDATE students SET extension_source = 2 WHERE extension IS NOT NULL;

CREATE TABLE feedback (
    stage INTEGER NOT NULL, -- 0 if it is from the last grading, and 1 if it was released
    student INTEGER NOT NULL REFERENCES students,
    basis TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (stage, student));
)sql";

} // namespace

std::span<const std::string_view> schema_steps() {
    static constexpr std::array steps{first_tables, adjustments_and_feedback};
    return steps;
}

void migrate(Database& database, std::span<const std::string_view> steps) {
    const auto version = [&] {
        return std::size_t(database.integer("PRAGMA user_version").value_or(0));
    };
    if (version() > steps.size()) {
        throw std::runtime_error(
            fmt::format("the class's database has version {}, and this Bullpen reads versions up "
                        "to {}; upgrade Bullpen to open it",
                        version(), steps.size()));
    }
    if (version() == steps.size()) {
        return;
    }
    // With a write-ahead log, a reader such as `grade` never holds up the server.
    database.run_script("PRAGMA journal_mode = WAL");
    database.transaction([&] {
        for (const std::string_view step : steps.subspan(version())) {
            database.run_script(std::string(step));
        }
        database.run_script(fmt::format("PRAGMA user_version = {}", steps.size()));
    });
}

} // namespace bullpen::server
