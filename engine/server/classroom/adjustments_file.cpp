#include "server/classroom/adjustments_file.hpp"

#include "server/classroom/decisions.hpp"
#include "server/classroom/enrolment.hpp"
#include "server/classroom/file_stamp.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace bullpen::server {
namespace {

constexpr std::string_view import_setting = "imported adjustments";

Json last_import(const AssignmentStore& store) {
    const std::string text = store.setting(import_setting);
    return text.empty() ? Json::object() : Json::parse(text);
}

/// The same file means other deadlines after one of these has changed.
std::string date_settings_of(const course::Assignment& assignment) {
    const auto table = assignment.config.text->find("assignment");
    const auto zone = table ? table->find("timezone") : std::nullopt;
    return fmt::format(
        "{} {}", assignment.late_policy.deadline.value_or(Instant()).time_since_epoch().count(),
        zone ? zone->text(SIZE_MAX) : "");
}

course::Adjustments read_for_class(const fs::path& file, const course::Assignment& assignment,
                                   const std::vector<StoredStudent>& students) {
    const std::vector<std::string> names = distinct_names(students);
    course::StudentMatcher matcher;
    for (std::size_t place = 0; place < students.size(); ++place) {
        matcher.add(place, identity_of(students[place]));
        matcher.add(place, {.name = names[place]});
    }
    return course::read_adjustments(file, assignment, matcher);
}

/// A value that is new in the file is the later decision. Removing one from the file takes back
/// only what the file itself had decided.
template <class Value> void import_value(Value& counted, const Value& before, const Value& now) {
    if (now != before && (now != Value() || counted == before)) {
        counted = now;
    }
}

std::string without_spaces(std::string text) {
    std::erase_if(text,
                  [](char letter) { return letter == ' ' || letter == '\t' || letter == '\n'; });
    return text;
}

/// The later decision about a deadline wins. Returns false if that is the page's, and the changed
/// file still gives another.
bool import_row(StoredStudent& student, const course::Adjustment& row, bool has_file_changed) {
    const bool is_new_deadline = has_file_changed && row.deadline != student.imported.deadline;
    import_value(student.adjustment.score, student.imported.score, row.score);
    import_value(student.adjustment.add, student.imported.add, row.add);
    // A comment comes back from the download without its empty lines.
    if (without_spaces(row.comment) != without_spaces(student.adjustment.comment)) {
        import_value(student.adjustment.comment, student.imported.comment, row.comment);
    }
    import_value(student.adjustment.days_late, student.imported.days_late, row.days_late);
    student.imported = row;
    const bool differs = row.deadline && row.deadline != student.extension;
    if (student.extension_source == ExtensionSource::file ||
        (student.extension_source == ExtensionSource::page && differs && is_new_deadline)) {
        student.extension = row.deadline;
        student.extension_source = ExtensionSource::file;
    } else if (differs && has_file_changed) {
        return false;
    } else {
        student.extension_source = ExtensionSource::page;
    }
    return true;
}

std::string describe_conflict(const StoredStudent& student, const std::string& name,
                              const course::TimeZone& zone) {
    return fmt::format("it gives {} the deadline {}, but on their page you later {}", name,
                       zone.text_of(student.imported.deadline.value()),
                       student.extension ? "gave them " + zone.text_of(*student.extension)
                                         : "removed it");
}

} // namespace

void import_adjustments(const fs::path& file, const course::Assignment& assignment,
                        const AssignmentStore& store) {
    const std::string hash = fs::exists(file) ? hex(hash_file(file)) : "";
    const std::string date_settings = date_settings_of(assignment);
    Json record = last_import(store);
    const bool has_changed = record.value("file", "") != hash;
    if (hash.empty() || (!has_changed && record.at("date_settings") == date_settings)) {
        store.change_all([](std::vector<StoredStudent>& students) {
            for (StoredStudent& student : students) {
                student.extension_source =
                    std::min(student.extension_source, ExtensionSource::page);
            }
        });
        return;
    }
    std::vector<std::string> conflicts;
    store.change_all([&](std::vector<StoredStudent>& students) {
        course::Adjustments rows = read_for_class(file, assignment, students);
        const std::vector<std::string> names = distinct_names(students);
        for (std::size_t place = 0; place < students.size(); ++place) {
            const StoredStudent before = students[place];
            if (!import_row(students[place], rows.by_student[place], has_changed)) {
                conflicts.push_back(describe_conflict(students[place], names[place],
                                                      assignment.late_policy.shown_zone));
            }
            record_changes(before, students[place], file.filename(), assignment, store);
        }
        // After a conflict any file is read again, even the one that was last imported whole.
        record["file"] = conflicts.empty() ? hash : record.value("file", "");
        record["date_settings"] = conflicts.empty() ? date_settings : "";
        record["warnings"] = rows.warnings;
        store.set(import_setting, json_line(record));
    });
    if (!conflicts.empty()) {
        throw UsageError(printable(fmt::format(
            "{}: {}. The page's decision counts. Remove the deadline from the file, or make the "
            "two agree",
            file.string(), fmt::join(conflicts, "; "))));
    }
}

std::vector<std::string> warnings_of_import(const AssignmentStore& store) {
    return last_import(store).value("warnings", std::vector<std::string>());
}

bool has_imported_adjustments(const AssignmentStore& store) {
    return !store.setting(import_setting).empty();
}

AdjustmentsFile::AdjustmentsFile(fs::path file, const course::Assignment& assignment,
                                 const AssignmentStore& store, Listener listener)
    : file_(std::move(file)), assignment_(assignment), store_(store),
      listener_(std::move(listener)) {}

std::string AdjustmentsFile::take_up() {
    const std::scoped_lock lock(mutex_);
    import_if_changed();
    return refusal_;
}

void AdjustmentsFile::read_again() {
    const std::scoped_lock lock(mutex_);
    stamp_.reset();
    import_if_changed();
}

void AdjustmentsFile::set_extension(StudentNumber student, std::optional<Instant> extension,
                                    const std::string& author) {
    const std::scoped_lock lock(mutex_);
    import_if_changed();
    decide(student, author, assignment_, store_, [&](StoredStudent& stored) {
        stored.extension = extension;
        stored.extension_source =
            refusal_.empty() ? ExtensionSource::page : ExtensionSource::page_after_unread_file;
    });
    if (!refusal_.empty()) {
        stamp_.reset(); // This decision may have ended a conflict.
    }
}

void AdjustmentsFile::import_if_changed() {
    const std::string stamp = stamp_of(file_);
    if (stamp == stamp_) {
        return;
    }
    try {
        import_adjustments(file_, assignment_, store_);
        refusal_.clear();
    } catch (const StorageFailure&) {
        throw;
    } catch (const std::runtime_error& error) {
        refusal_ = printable_lines(error.what());
    }
    listener_(refusal_);
    stamp_ = stamp;
}

} // namespace bullpen::server
