// Brings the stored students up to date with the roster.
#pragma once

#include "course/gradebook/student_list.hpp"
#include "server/storage/class_store.hpp"

namespace bullpen::server {

/// A new random text that can't be guessed.
std::string new_token();

/// The database doesn't record which system an id is from, so it counts as a plain roster's.
course::Identity identity_of(const StoredStudent& student);

/// Adds, renames and unenrols students, but never removes one. Returns what the teacher should
/// check. New students get a token, but no alias yet. Throws UsageError if ids were moved
/// from one student to another, or if it is unclear whether a row is a new student's.
std::vector<std::string> enrol(std::vector<StoredStudent>& students,
                               const course::StudentList& roster);

/// Gives an alias to each student who has none. It is the one that `grade` would give them.
void give_missing_aliases(std::vector<StoredStudent>& students, course::NameOrigin origin,
                          const std::string& key);

/// Returns a printable name for each student. An id or a number tells equal names apart.
std::vector<std::string> distinct_names(const std::vector<StoredStudent>& students);

} // namespace bullpen::server
