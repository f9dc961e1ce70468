#include "server/grades/final_feedback.hpp"

#include "course/term/grading_state.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace bullpen::server {
namespace {

/// Leaves out the comments and the layout of the file.
nlohmann::json content_of(const config::ConfigValue& value) {
    nlohmann::json json;
    if (value.kind() == config::ConfigValue::Kind::table) {
        for (const config::ConfigValue& member : value.members()) {
            json[member.key()] = content_of(member);
        }
    } else if (value.kind() == config::ConfigValue::Kind::list) {
        std::ranges::transform(value.items(SIZE_MAX), std::back_inserter(json), content_of);
    } else {
        json = value.spelled(SIZE_MAX);
    }
    return json;
}

/// Hashes the part of the assignment that bears on every student's feedback.
std::string hash_of_shared_basis(const course::Assignment& assignment) {
    Json json = Json::array({course::hash_of_rubric(assignment), assignment.config.shows_review});
    for (const char* key : {"console", "language"}) {
        const auto table = assignment.config.text->find(key);
        json.push_back(table ? content_of(*table).dump() : "");
    }
    return hex(hash_fields({json_line(json)}));
}

using RowsByName = std::map<std::string, course::GradeRow>;

RowsByName read_rows(const fs::path& grades) {
    const course::GradingState state = course::read_grading_state(grades);
    RowsByName rows;
    for (const course::GradeRow& row : state.rows) {
        rows[row.submission.student] = row;
    }
    return rows;
}

bool is_still_right(const course::GradeRow& row, const StudentsWork& work,
                    const course::LatePolicy& policy) {
    const course::FinalScore& then = row.final_score;
    const course::FinalScore now =
        course::calculate_final_score(then.rubric_points, policy, work.circumstances);
    const std::string& hash = row.submission.files_hash; // It has only the first digits.
    const bool has_same_files =
        work.graded_files_hash().substr(0, hash.empty() ? SIZE_MAX : hash.size()) == hash;
    return has_same_files && row.comment == work.circumstances.adjustment.comment &&
           std::tie(then.days_late, then.late_penalty, then.score) ==
               std::tie(now.days_late, now.late_penalty, now.score);
}

} // namespace

FinalFeedback::FinalFeedback(const course::Assignment& assignment, const AssignmentStore& store,
                             fs::path grades)
    : assignment_(assignment), store_(store), grades_(std::move(grades)),
      rubric_hash_(hash_of_shared_basis(assignment)) {}

std::string FinalFeedback::basis_of(const StudentsWork& work) const {
    const course::LatePolicy& policy = assignment_.late_policy;
    const std::optional<Instant> deadline = deadline_for(*work.team, policy);
    course::Adjustment adjustment = work.circumstances.adjustment;
    adjustment.deadline = deadline == policy.deadline ? std::nullopt : deadline;
    Json basis = Json::array({rubric_hash_, work.student.name, work.team->alias(),
                              work.counted ? work.counted->id : 0, stored_form_of(adjustment)});
    // The deadline and the penalty of the class change nothing for work that is on time.
    if (const int days = course::calculate_final_score(0, policy, work.circumstances).days_late) {
        basis.push_back(Json::array(
            {days, policy.penalty, deadline.value_or(Instant()).time_since_epoch().count()}));
    }
    if (const Replacement* replacement = work.counted_replacement()) {
        basis.push_back(replacement->files_hash);
    }
    return hex(hash_fields({json_line(basis)}));
}

void FinalFeedback::add_file(std::vector<StoredFeedback>& all, const StudentsWork& work,
                             const std::string& name) const {
    if (const fs::path file = grades_ / "feedback" / (file_name_for(name) + ".txt");
        fs::exists(file)) {
        all.push_back({work.student.number, basis_of(work), read_file(file, SIZE_MAX)});
    }
}

void FinalFeedback::collect(const ClassWork& work) {
    const RowsByName graded = read_rows(grades_);
    std::vector<StoredFeedback> all;
    for (std::size_t place = 0; place < work.students.size(); ++place) {
        if (graded.contains(work.names[place])) {
            add_file(all, work.students[place], work.names[place]);
        }
    }
    store_.replace_graded_feedback(all);
}

void FinalFeedback::collect_earlier(const std::map<StudentNumber, std::string>& names) {
    const RowsByName graded = read_rows(grades_);
    const std::string rubric = course::hash_of_rubric(assignment_);
    std::vector<StoredFeedback> all;
    for (const StudentsWork& work : read_class_work(store_, assignment_).students) {
        const auto found = names.find(work.student.number);
        const std::string name = found == names.end() ? "" : found->second;
        const auto row = graded.find(name);
        if (row != graded.end() && row->second.rubric_hash == rubric &&
            is_still_right(row->second, work, assignment_.late_policy)) {
            add_file(all, work, name);
        }
    }
    store_.replace_graded_feedback(all);
    if (is_released()) {
        release();
    }
}

std::string FinalFeedback::text_for(const StudentsWork& work, FeedbackStage stage) {
    return store_.feedback(work.student.number, stage, basis_of(work));
}

bool FinalFeedback::is_released() {
    return !assignment_.is_contest() && !store_.setting(release_setting).empty();
}

void FinalFeedback::release() {
    store_.release_graded_feedback();
    store_.set(release_setting, "yes");
}

void FinalFeedback::take_back() {
    store_.set(release_setting, "");
}

std::size_t FinalFeedback::count_withdrawn(const ClassWork& work) {
    if (!is_released()) {
        return 0;
    }
    const std::map<StudentNumber, std::string> bases = store_.bases_of_released_feedback();
    return std::ranges::count_if(work.students, [&](const StudentsWork& each) {
        const auto released = bases.find(each.student.number);
        return released != bases.end() && released->second != basis_of(each);
    });
}

std::size_t FinalFeedback::count_unreleased() {
    return is_released() ? store_.count_unreleased_feedback() : 0;
}

} // namespace bullpen::server
