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

// The assignment that a class had so far becomes number 1. Number 0 stands for the whole course.
constexpr std::string_view courses_and_groups = R"sql(
CREATE TABLE assignments (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,         -- in the course's file; empty if it was only ever served alone
    folder TEXT NOT NULL,       -- of its grades and adjustments, below the class's folder
    config_file TEXT NOT NULL,
    title TEXT NOT NULL);
INSERT INTO assignments
    SELECT 1, '', '', coalesce((SELECT value FROM settings WHERE name = 'config file'), ''), ''
    WHERE EXISTS (SELECT 1 FROM students);

CREATE TABLE decisions (
    assignment INTEGER NOT NULL REFERENCES assignments,
    student INTEGER NOT NULL REFERENCES students,
    extension INTEGER,
    extension_source INTEGER NOT NULL,
    chosen INTEGER REFERENCES submissions,
    imported TEXT NOT NULL,     -- JSON: what the file of adjustments last said
    adjustment TEXT NOT NULL,   -- JSON: what counts
    replacement TEXT NOT NULL,  -- JSON, or empty
    group_name TEXT NOT NULL,
    group_alias TEXT NOT NULL,
    chosen_at INTEGER NOT NULL,
    chosen_earlier INTEGER REFERENCES submissions,
    PRIMARY KEY (assignment, student));
CREATE INDEX decisions_by_group ON decisions (assignment, group_name);
INSERT INTO decisions
    SELECT 1, number, extension, extension_source, chosen, imported, imported,
           coalesce((SELECT value FROM settings WHERE settings.name = 'replacement ' || number), ''),
           '', '', 0, NULL
    FROM students;

-- The table `students` has everyone on the roster, so the staff too.
ALTER TABLE students DROP COLUMN extension;
ALTER TABLE students DROP COLUMN extension_source;
ALTER TABLE students DROP COLUMN imported;
ALTER TABLE students DROP COLUMN chosen;
ALTER TABLE students ADD COLUMN role INTEGER NOT NULL DEFAULT 0;
ALTER TABLE students ADD COLUMN has_joined INTEGER NOT NULL DEFAULT 0;
ALTER TABLE students ADD COLUMN listed_group TEXT NOT NULL DEFAULT '';
ALTER TABLE students ADD COLUMN section TEXT NOT NULL DEFAULT '';
ALTER TABLE students ADD COLUMN cells TEXT NOT NULL DEFAULT '[]';

ALTER TABLE submissions ADD COLUMN assignment INTEGER NOT NULL DEFAULT 1;
ALTER TABLE submissions ADD COLUMN group_name TEXT NOT NULL DEFAULT '';
ALTER TABLE submissions ADD COLUMN is_cancelled INTEGER NOT NULL DEFAULT 0;
DROP INDEX submissions_by_student;

-- The members of the group at the time when it was handed in. They keep it if the group changes.
CREATE TABLE owners (
    student INTEGER NOT NULL REFERENCES students,
    submission INTEGER NOT NULL REFERENCES submissions,
    PRIMARY KEY (student, submission)) WITHOUT ROWID;
CREATE INDEX owners_by_submission ON owners (submission);
INSERT INTO owners SELECT student, id FROM submissions;

CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    assignment INTEGER NOT NULL,
    student INTEGER NOT NULL,   -- 0 if it is about the whole class
    made_at INTEGER NOT NULL,
    author TEXT NOT NULL,
    text TEXT NOT NULL);
CREATE INDEX history_by_student ON history (student);

ALTER TABLE settings RENAME TO old_settings;
CREATE TABLE settings (
    assignment INTEGER NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (assignment, name));
INSERT INTO settings
    SELECT name NOT IN ('teacher token', 'alias key'), name, value FROM old_settings
    WHERE name != 'config file' AND name NOT LIKE 'replacement %';
DROP TABLE old_settings;
INSERT INTO settings VALUES (0, 'draft key', hex(randomblob(16)));

ALTER TABLE results RENAME TO old_results;
CREATE TABLE results (
    assignment INTEGER NOT NULL REFERENCES assignments,
    files_hash TEXT NOT NULL,
    assignment_hash TEXT NOT NULL,
    summary TEXT NOT NULL,
    figures TEXT NOT NULL,
    details TEXT NOT NULL,
    PRIMARY KEY (assignment, files_hash));
INSERT INTO results SELECT 1, * FROM old_results;
DROP TABLE old_results;

ALTER TABLE feedback RENAME TO old_feedback;
CREATE TABLE feedback (
    assignment INTEGER NOT NULL REFERENCES assignments,
    stage INTEGER NOT NULL,
    student INTEGER NOT NULL REFERENCES students,
    basis TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (assignment, stage, student));
INSERT INTO feedback SELECT 1, * FROM old_feedback;
DROP TABLE old_feedback;
)sql";

} // namespace

std::span<const std::string_view> schema_steps() {
    static constexpr std::array steps{first_tables, adjustments_and_feedback, courses_and_groups};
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
