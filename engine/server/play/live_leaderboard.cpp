#include "server/play/live_leaderboard.hpp"

#include "course/leaderboard/class_ranking.hpp"
#include "server/play/result_json.hpp"
#include "support/text.hpp"

#include <nlohmann/json.hpp>

#include <numeric>

namespace bullpen::server {
namespace {

constexpr std::string_view names_setting = "names released";
constexpr std::string_view public_setting = "leaderboard published";
/// No alias begins with this, so a baseline can't be mistaken for a student.
constexpr char baseline_mark = '\n';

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

LiveLeaderboard::LiveLeaderboard(const AssignmentStore& store, const StudentsAssignment& ranked,
                                 const course::Assignment& teachers)
    : store_(store), ranked_(ranked), teachers_(teachers) {}

void LiveLeaderboard::update(StudentNumber student) {
    const std::scoped_lock lock(mutex_);
    if (const std::optional<Team> team = read_team(student, store_, teachers_)) {
        read_row(*team);
    }
}

void LiveLeaderboard::update_all() {
    const std::scoped_lock lock(mutex_);
    std::set<StudentNumber> numbers;
    awaited_files_.clear();
    for (const Team& team : read_teams(store_, teachers_)) {
        numbers.insert(team.number());
        read_row(team);
    }
    std::erase_if(rows_, [&](const auto& row) { return !numbers.contains(row.first); });
    texts_.clear();
}

void LiveLeaderboard::update_all_with(const std::string& files_hash) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [student, awaited] : std::map(awaited_files_)) {
        if (const auto team =
                awaited == files_hash ? read_team(student, store_, teachers_) : std::nullopt) {
            read_row(*team);
        }
    }
}

void LiveLeaderboard::read_row(const Team& team) {
    const StudentNumber number = team.number();
    const StoredSubmission* counted = counted_submission(team, teachers_);
    awaited_files_.erase(number);
    if (counted == nullptr || !team.is_enrolled()) {
        if (rows_.erase(number) > 0) {
            texts_.clear();
        }
        return;
    }
    if (counted->assignment_hash == ranked_.hash) {
        rows_[number] = grade_from_figures(Json::parse(store_.figures(counted->files_hash)));
        texts_.clear();
    } else {
        awaited_files_[number] = counted->files_hash;
    }
    if (const auto row = rows_.find(number); row != rows_.end()) {
        row->second.alias = team.alias();
        std::string& names = row->second.submission.student = "";
        for (const StoredStudent& member : team.members) {
            names += (names.empty() ? "" : "; ") + member.name;
        }
    }
}

void LiveLeaderboard::add_baseline(const std::string& name, course::Grade grade) {
    grade.alias = baseline_mark + name;
    const std::scoped_lock lock(mutex_);
    baselines_[name] = std::move(grade);
    texts_.clear();
}

bool LiveLeaderboard::shows_names() const {
    return !store_.setting(names_setting).empty();
}

void LiveLeaderboard::show_names(bool shown) {
    store_.set(names_setting, shown ? "yes" : "");
}

bool LiveLeaderboard::is_public() const {
    return !store_.setting(public_setting).empty();
}

void LiveLeaderboard::set_public(bool is_public) {
    store_.set(public_setting, is_public ? "yes" : "");
}

std::string LiveLeaderboard::text() {
    return text_with(shows_names());
}

std::string LiveLeaderboard::public_text() {
    return text_with(false);
}

std::string LiveLeaderboard::text_with(bool has_names) {
    const std::scoped_lock lock(mutex_);
    if (!texts_.contains(has_names)) {
        texts_.emplace(has_names, rank(has_names));
    }
    return texts_.at(has_names);
}

std::string LiveLeaderboard::rank(bool has_names) const {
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
        if (has_names) {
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
