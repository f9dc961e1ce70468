// The roster that a class has, and how a new one takes its place. The database keeps the roster's
// text, so an uploaded one outlasts a restart.
#pragma once

#include "server/storage/class_store.hpp"

namespace bullpen::server {

struct RosterFile {
    std::string text{};
    std::string hash{};
    course::StudentList list{};
};

/// Throws UsageError.
RosterFile read_roster_file(const fs::path& file);

/// What a new roster would do to the class.
struct RosterPlan {
    RosterFile roster{};
    std::vector<Person> people{};
    std::vector<std::string> changes{};  ///< a printable sentence for each
    std::vector<std::string> warnings{}; ///< those of them that may be mistakes, in more words
    std::vector<std::string> grants{};   ///< who gets the powers of the staff, and which
    /// The links that exist already, and would be able to do more. It has their owners as they are
    /// so far.
    std::map<StudentNumber, Person> promotions{};
    bool changes_groups = false;

    /// It is the same for the same roster and the same changes.
    std::string id() const;
};

/// Changes nothing. Throws UsageError if it is unclear who is who.
RosterPlan plan_roster(RosterFile roster, ClassStore& store);
/// Call this inside a transaction that began before the plan was made.
void apply_roster(const RosterPlan& plan, const std::string& author, ClassStore& store);

/// The hash is empty if the class has no roster.
struct StoredRoster {
    std::string hash{};
    course::NameOrigin origin = course::NameOrigin::plain;
};
StoredRoster stored_roster(ClassStore& store);
/// Writes it into the folder, and returns its path.
fs::path write_stored_roster(ClassStore& store, const fs::path& folder);
/// Rewords a message about such a copy, whose path would mean nothing to the teacher.
std::string about_roster(std::string message);

} // namespace bullpen::server
