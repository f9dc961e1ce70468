// Brings the stored people up to date with the roster.
#pragma once

#include "course/gradebook/student_list.hpp"
#include "server/storage/class_store.hpp"

#include <set>

namespace bullpen::server {

/// A new random text that can't be guessed.
std::string new_token();

/// The database doesn't record which system an id is from, so it counts as a plain roster's.
course::Identity identity_of(const Person& student);

/// Adds, changes and unenrols people, but never removes one, and leaves alone those who joined by
/// the link. Returns what the teacher should check. New people get a token, but no alias yet.
/// Throws UsageError if ids were moved from one student to another, or if it is unclear whether a
/// row is a new student's.
std::vector<std::string> enrol(std::vector<Person>& people, const course::StudentList& roster);

/// Gives an alias to each person who has none, or to everyone if the key is new. It is the one
/// that `grade` would give them. Without a key, the class has a random one.
void give_aliases(ClassStore& store, course::NameOrigin origin,
                  const std::optional<std::string>& wanted_key);

bool has_alias_key(ClassStore& store);

/// None of these is a person's alias, which would tell the other members who that person is.
std::map<std::string, std::string> aliases_for_groups(const std::set<std::string>& groups,
                                                      ClassStore& store);

/// Returns a printable name for each student. An id or a number tells equal names apart.
std::vector<std::string> distinct_names(const std::vector<Person>& students);
/// The same, for a list of some class that is derived from Person.
template <class Derived>
std::vector<std::string> distinct_names(const std::vector<Derived>& students) {
    return distinct_names(std::vector<Person>(students.begin(), students.end()));
}

} // namespace bullpen::server
