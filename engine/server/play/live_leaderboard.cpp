#include "server/play/live_leaderboard.hpp"

#include "course/leaderboard/class_ranking.hpp"
#include "server/classroom/counted_submission.hpp"
#include "server/play/result_json.hpp"
#include "support/text.hpp"

#include <nlohmann/json.hpp>

#include <numeric>

namespace bullpen::server {
namespace {

constexpr std::string_view names_setting = "names released";
/// No alias begins with this, so a baseline can't be mistaken for a student.
constexpr char baseline_mark = '=';

Json figures_of(const course::ClassStanding& standing) {
    return {{"game_score", standing.game_score ? Json(*standing.game_score) : Json()},
            {"mean", standing.mean},
            {"worst", standing.worst},
            {"unsolved_share", standing.unsolved_share / double(standing.trials.size())},
            {"cells", course::figure_cells(standing)}};
}

/// Returns null unless the optimum of every trial is known. The lowest mean need not have the
/// highest game score, so a ranking by that has no optimum.
Json optimum_of(const std::vector<config::Settings>& trials) {
    Json means = Json::array();
    double sum = 0;
    for (const config::Settings& trial : trials) {
        const std::optional<standings::Optimum> optimum = standings::known_optimum(trial);
        if (!optimum || trial.rank_by == config::RankBy::game_score) {
            return nullptr;
        }
        means.push_back(optimum->mean());
        sum += optimum->mean();
    }
    return {{"mean", sum}, {"trial_means", means}};
}

} // namespace

LiveLeaderboard::LiveLeaderboard(ClassStore& store, const StudentsAssignment& ranked,
                                 const course::Assignment& teachers)
    : store_(store), ranked_(ranked), teachers_(teachers),
      shows_names_(!store.setting(names_setting).empty()) {}

void LiveLeaderboard::update(StudentNumber student) {
    const std::scoped_lock lock(mutex_);
    read_row(student);
}

void LiveLeaderboard::update_all_with(const std::string& files_hash) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [student, awaited] : std::map(awaited_files_)) {
        if (awaited == files_hash) {
            read_row(student);
        }
    }
}

void LiveLeaderboard::read_row(StudentNumber number) {
    const StoredStudent student = store_.student(number).value();
    const std::vector<StoredSubmission> submissions = store_.submissions_of(number);
    const StoredSubmission* counted = counted_submission(student, submissions, teachers_);
    if (counted == nullptr || !student.is_enrolled) {
        awaited_files_.erase(number);
        if (rows_.erase(number) > 0) {
            text_.clear();
        }
        return;
    }
    if (counted->assignment_hash != ranked_.hash) {
        awaited_files_[number] = counted->files_hash;
        return;
    }
    course::Grade grade =
        grade_from_figures(Json::parse(store_.result(counted->files_hash).value().figures));
    grade.alias = student.alias;
    grade.submission.student = student.name;
    rows_[number] = std::move(grade);
    awaited_files_.erase(number);
    text_.clear();
}

void LiveLeaderboard::add_baseline(const std::string& name, course::Grade grade) {
    grade.alias = baseline_mark + name;
    const std::scoped_lock lock(mutex_);
    baselines_[name] = std::move(grade);
    text_.clear();
}

bool LiveLeaderboard::shows_names() const {
    const std::scoped_lock lock(mutex_);
    return shows_names_;
}

void LiveLeaderboard::show_names(bool shown) {
    const std::scoped_lock lock(mutex_);
    store_.set(names_setting, shown ? "yes" : "");
    shows_names_ = shown;
    text_.clear();
}

std::string LiveLeaderboard::text() {
    const std::scoped_lock lock(mutex_);
    if (text_.empty()) {
        text_ = rank();
    }
    return text_;
}

std::string LiveLeaderboard::rank() const {
    const course::Assignment& assignment = ranked_.assignment;
    std::vector<std::size_t> trials(assignment.trials.size());
    std::iota(trials.begin(), trials.end(), 0);
    std::vector<course::Grade> grades;
    std::map<std::string, std::string> names;
    for (const auto& [number, grade] : rows_) {
        grades.push_back(grade);
        names[grade.alias] = grade.submission.student;
    }
    Json standings = Json::array();
    for (const course::ClassStanding& standing : course::rank_class(assignment, grades, trials)) {
        Json row{{"rank", standing.rank}, {"alias", standing.alias}};
        if (shows_names_) {
            row["name"] = printable(names.at(standing.alias));
        }
        row.update(figures_of(standing));
        standings.push_back(std::move(row));
    }

    // The baselines are placed by a second ranking, so that they change no student's rank.
    for (const auto& [name, grade] : baselines_) {
        grades.push_back(grade);
    }
    Json baselines = Json::array();
    std::size_t ahead = 0;
    for (const course::ClassStanding& standing : course::rank_class(assignment, grades, trials)) {
        if (!standing.alias.starts_with(baseline_mark)) {
            ++ahead;
            continue;
        }
        baselines.push_back(
            {{"name", printable(standing.alias.substr(1))}, {"students_ahead", ahead}});
        baselines.back().update(figures_of(standing));
    }
    return json_line(
        {{"standings", standings},
         {"baselines", baselines},
         {"optimum", optimum_of(assignment.trials)},
         {"has_own_sample", assignment.is_sampled()},
         {"not_played", rows_.size() - standings.size()},
         {"headings", course::figure_headings(trials.size(), assignment.config.settings.rank_by)},
         {"ranked_by", course::describe_order(assignment.config.settings.rank_by)}});
}

} // namespace bullpen::server
