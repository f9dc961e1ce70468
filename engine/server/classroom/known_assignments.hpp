// Decides which of a class's stored assignments a config stands for, so that one assignment's work
// never counts for another.
#pragma once

#include "course/rubric/assignment.hpp"
#include "server/storage/class_folder.hpp"
#include "server/storage/class_store.hpp"

namespace bullpen::server {

/// For a config that is named alone. Throws UsageError if it is none of the class's assignments.
/// `way_out` says what to do if it is indeed another assignment.
StoredAssignment find_stored_assignment(const course::Assignment& assignment,
                                        const ClassFolder& folder, ClassStore& store,
                                        std::string_view way_out);

struct NamedAssignment {
    std::string name{}; ///< empty if it is served alone
    const course::Assignment* assignment = nullptr;
};

/// Finds or adds each, and stores where its config is now. The result is in the same order. Throws
/// UsageError, and changes nothing, if it is unclear which of them the class has had so far.
std::vector<StoredAssignment> store_assignments(const std::vector<NamedAssignment>& served,
                                                const ClassFolder& folder, ClassStore& store);

AssignmentFolder folder_of(const StoredAssignment& assignment, const ClassFolder& folder);

} // namespace bullpen::server
