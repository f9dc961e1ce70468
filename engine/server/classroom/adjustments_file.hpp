// Imports adjustments.csv into the database, which is the one record of the teacher's decisions.
// The file is never written.
#pragma once

#include "course/rubric/assignment.hpp"
#include "server/storage/assignment_store.hpp"

namespace bullpen::server {

/// Does nothing if the file is missing, or is as it was at the last import. Throws UsageError if it
/// is wrong. If only some deadlines conflict with later decisions on the page, it imports all the
/// rest before it throws.
void import_adjustments(const fs::path& file, const course::Assignment& assignment,
                        const AssignmentStore& store);

/// The warnings about the file that was imported last.
std::vector<std::string> warnings_of_import(const AssignmentStore& store);

/// Whether a file was ever imported.
bool has_imported_adjustments(const AssignmentStore& store);

/// Keeps a running server up to date with the file. Safe to use from several threads.
class AdjustmentsFile {
public:
    /// It is told of each attempt to import, and gets the refusal, or else empty text.
    using Listener = std::function<void(const std::string& refusal)>;

    AdjustmentsFile(fs::path file, const course::Assignment& assignment,
                    const AssignmentStore& store, Listener listener);

    /// Imports the file if it has changed, and is quick if it hasn't. Returns why the file is
    /// refused, or else empty text.
    std::string take_up();

    /// Call this when the roster has changed, which may mend a refused file.
    void read_again();

    /// Records a decision on the page, which replaces what the file has said so far.
    void set_extension(StudentNumber student, std::optional<Instant> extension,
                       const std::string& author);

private:
    void import_if_changed();

    fs::path file_;
    const course::Assignment& assignment_;
    AssignmentStore store_;
    Listener listener_;
    std::mutex mutex_;
    std::optional<std::string> stamp_; ///< of the file at the last attempt
    std::string refusal_;
};

} // namespace bullpen::server
