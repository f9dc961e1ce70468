#include "course/term/one_student.hpp"

#include "course/submissions/file_name.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include <algorithm>
#include <fmt/format.h>

namespace bullpen::course {
namespace {

[[noreturn]] void refuse_student(const std::string& cause) {
    throw UsageError(printable("--only: " + cause));
}

/// Reads the place as if it were a class. A file of its own is a class of one.
std::vector<Submission> as_class(const fs::path& place, const CodePage& code_page,
                                 const fs::path& staging, const languages::LanguageChoice& choice) {
    const bool has_exported_name = read_exported_name(place.filename().string()).has_value();
    try {
        return gather_submissions(place, staging, code_page, choice,
                                  has_exported_name ||
                                      (fs::is_regular_file(place) && !is_zip(place)))
            .submissions;
    } catch (const UsageError&) {
        // It may still be one student's work, and then its flaw belongs in their feedback.
        return {};
    }
}

/// The student keeps their name, and their mark of lateness unless the files are from an export.
Submission with_files(Submission student, const Submission& files) {
    if (files.identity.origin != NameOrigin::plain && student.alias.empty()) {
        const std::string name = student.student;
        student = files;
        student.student = name;
    }
    take_files(student, files);
    return student;
}

/// Only the names of the files can say who a new student is.
Submission new_student(const std::string& wanted, const std::vector<Submission>& items,
                       const ClassMembers& members) {
    const ClassMembers newcomers(items, {});
    const std::set<std::size_t> found = newcomers.matcher.find(wanted);
    if (found.size() != 1) {
        refuse_student((found.empty() ? members : newcomers).matcher.explain_failure(wanted));
    }
    const Submission& item = items[*found.begin()];
    if (std::ranges::count(members.students, item.student, [](const Student& member) {
            return member.row.submission.student;
        }) > 0) {
        refuse_student("another student is also named " + item.student + "; grade the whole class");
    }
    return item;
}

} // namespace

NewFiles find_new_files(const Assignment& assignment, const GradeRequest& request,
                        const fs::path& place, const std::vector<Submission>& submissions,
                        const ClassMembers& members, const fs::path& staging) {
    const std::string wanted = request.only.value_or("");
    const languages::LanguageChoice& choice = assignment.config.programs.choice;
    const std::vector<Submission> items = place.empty()
                                              ? std::vector<Submission>()
                                              : as_class(place, request.code_page, staging, choice);
    const std::set<std::size_t> found = members.matcher.find(wanted);
    if (found.empty() && !request.served) {
        return {submissions.size(), new_student(wanted, items, members)};
    }
    if (found.size() != 1) {
        refuse_student(members.matcher.explain_failure(wanted));
    }

    const std::size_t number = members.students[*found.begin()].work.value_or(*found.begin());
    const Submission& student = members.students[number].row.submission;
    const std::size_t index = std::min(number, submissions.size());
    if (place.empty()) {
        if (student.is_missing()) {
            refuse_student(student.student + " has no submission on the server that counts");
        }
        return {index, student};
    }
    std::vector<const Submission*> own;
    const Submission* classmate = nullptr;
    for (const Submission& item : items) {
        Identity identity = item.identity;
        identity.name = identity.id.empty() ? item.student : identity.name;
        const StudentMatch owner = members.matcher.match(identity);
        if (owner.is_found() && owner.student == number) {
            own.push_back(&item);
        } else if (owner.kind != StudentMatch::Kind::nobody ||
                   identity.origin != NameOrigin::plain) {
            classmate = &item;
        }
    }
    if (own.size() == 1 && (classmate != nullptr || items.size() == 1)) {
        return {index, with_files(student, *own.front())};
    }
    if (classmate != nullptr) {
        refuse_student(fmt::format(
            "{} has work of {}, and {} of {}; name this student's own file or folder instead",
            place.string(), classmate->student, own.empty() ? "none" : "several submissions",
            student.student));
    }
    return {index,
            with_files(student, gather_one_submission(place, staging, request.code_page, choice))};
}

void require_current_rows(const Assignment& assignment, const ClassList& list,
                          const GradingState& earlier) {
    const auto refuse = [](const GradeRow& row) {
        refuse_student(fmt::format("the rubric, the adjustments or the deadline has changed for {} "
                                   "too; grade the whole class first",
                                   row.submission.student));
    };
    const std::string rubric_hash = hash_of_rubric(assignment);
    std::set<const GradeRow*> continued;
    for (const Student& student : list.students) {
        const GradeRow* old = student.earlier;
        continued.insert(old);
        if (!student.keeps_row) {
            continue;
        }
        if (old == nullptr || old->rubric_hash != rubric_hash ||
            old->adjustment_hash != hash_of_adjustment(student.circumstances.adjustment)) {
            refuse(student.row);
        }
        Circumstances circumstances = student.circumstances;
        circumstances.has_doubtful_files = old->final_score.pending == Pending::doubtful_files;
        const FinalScore now = calculate_final_score(old->final_score.rubric_points,
                                                     assignment.late_policy, circumstances);
        if (!student.row.submission.is_missing() &&
            (now.score != old->final_score.score || now.pending != old->final_score.pending)) {
            refuse(student.row);
        }
    }
    for (const GradeRow& old : earlier.rows) {
        if (!continued.contains(&old)) {
            refuse(old);
        }
    }
}

} // namespace bullpen::course
