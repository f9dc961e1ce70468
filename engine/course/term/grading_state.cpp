#include "course/term/grading_state.hpp"

#include "config/json.hpp"
#include "course/gradebook/sheet_file.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <set>

template <> struct nlohmann::adl_serializer<std::optional<std::string>> {
    static void to_json(auto& stored, const std::optional<std::string>& text) {
        if (text) {
            stored = *text;
        }
    }
    static void from_json(const auto& stored, std::optional<std::string>& text) {
        text = stored.is_null() ? std::nullopt : std::optional(stored.template get<std::string>());
    }
};

template <> struct nlohmann::adl_serializer<std::optional<bullpen::course::Instant>> {
    static void to_json(auto& stored, const std::optional<bullpen::course::Instant>& time) {
        if (time) {
            stored = time->time_since_epoch().count();
        }
    }
    static void from_json(const auto& stored, std::optional<bullpen::course::Instant>& time) {
        if (!stored.is_null()) {
            time.emplace(std::chrono::seconds(stored.template get<std::int64_t>()));
        }
    }
};

namespace bullpen::course {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Identity, id, origin, name, name_in_doubt, id_in_doubt,
                                   other_ids)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Submission, student, identity, late, path, flaw, notes,
                                   exported_as, files_hash, received_at, doubt, alias)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkAtDeadline, path, files_hash, flaw, received_at)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FinalScore, rubric_points, days_late, late_penalty, adjustment,
                                   score, is_marked_late, pending)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GradeRow, submission, gradebook_key, replaced_hash, final_score,
                                   points, status, reason, notes, alias, comment, summary, faults,
                                   rubric_hash, adjustment_hash, work_at_deadline)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NearTwins, first, second, trial, same, different, evidence)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RankHistory, latest, previous)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GradingState, rows, criteria, max_score, trials, trials_hash,
                                   alias_key_hash, near_twins, public_ranks, final_ranks, config,
                                   title, submissions, adjustments, has_gradebook, column,
                                   class_hash)

namespace {

constexpr int grading_format = 1;
constexpr std::size_t max_state_bytes = std::size_t{1} << 30;

// In the file, the fields of an identity and of a final score stand among those of their owner.

void spread_fields(nlohmann::json& owner, const char* part) {
    const nlohmann::json fields = std::move(owner[part]);
    owner.erase(part);
    owner.update(fields);
}

void gather_fields(nlohmann::json& owner, const char* part) {
    nlohmann::json fields = owner;
    owner[part] = std::move(fields);
}

/// The first files of this format don't have these.
void add_later_fields(nlohmann::json& state) {
    state.emplace("config", "");
    state.emplace("title", nullptr);
    state.emplace("class_hash", "");
    for (nlohmann::json& row : state.at("rows")) {
        row.emplace("is_marked_late", false);
        row.emplace("pending", Pending::no);
        row.emplace("work_at_deadline", WorkAtDeadline());
        row.at("submission").emplace("other_ids", nlohmann::json::array());
        row.at("submission").emplace("doubt", FilesDoubt::none);
    }
}

void sort_by_student(std::vector<GradeRow>& rows) {
    std::ranges::sort(rows, {}, [](const GradeRow& row) { return row.submission.student; });
}

GradingState state_from_grades_csv(const fs::path& file) {
    const std::string bytes = read_file(file, max_state_bytes);
    const Sheet sheet(file.string(), bytes, ',');
    GradingState state{.is_partial = true};
    const auto alias = sheet.rows().empty() ? std::nullopt : sheet.rows().front().find("alias");
    for (std::size_t index = 1; alias && index < sheet.rows().size(); ++index) {
        const Row& row = sheet.rows()[index];
        const bool is_escaped = row[0].starts_with('\'') && row[0].find_first_of("=+-@") == 1;
        state.rows.push_back(
            {.submission = {.student = std::string(row[0].substr(is_escaped ? 1 : 0))},
             .final_score = {.score = number_in(row[1]).value_or(0)},
             .alias = std::string(row[*alias])});
    }
    sort_by_student(state.rows);
    return state;
}

std::string short_hash(const Json& json) {
    constexpr std::size_t digits = 16;
    return hex(hash_fields({json_text(json)})).substr(0, digits);
}

} // namespace

std::vector<const GradeRow*> GradingState::rows_of(const std::vector<Submission>& now) const {
    const auto lasting_identity = [&](const Submission& submission) {
        // Without an id, only the name in the grades tells kit.py from kit.c.
        return is_partial || submission.identity.id.empty() ? Identity{.name = submission.student}
                                                            : submission.identity;
    };
    StudentMatcher matcher;
    std::map<std::string, const Submission*> by_alias;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        matcher.add(index, lasting_identity(rows[index].submission));
        by_alias[rows[index].submission.alias] = &rows[index].submission;
    }
    by_alias.erase("");
    std::vector<Identity> identities;
    for (const Submission& submission : now) {
        // A class server has matched its students already, and their aliases outlast any roster.
        const auto known = by_alias.find(submission.alias);
        identities.push_back(
            lasting_identity(known != by_alias.end() ? *known->second : submission));
    }
    std::vector<const GradeRow*> found;
    for (const StudentMatch& match : matcher.match_all(identities)) {
        found.push_back(match.is_found() ? &rows[match.student] : nullptr);
    }
    return found;
}

GradingState read_grading_state(const fs::path& out) {
    const fs::path file = out / "grading.json";
    if (!fs::exists(file)) {
        return fs::exists(out / "grades.csv") ? state_from_grades_csv(out / "grades.csv")
                                              : GradingState();
    }
    GradingState state;
    try {
        nlohmann::json json = nlohmann::json::parse(read_file(file, max_state_bytes));
        if (json.at("format").get<double>() > grading_format) {
            throw std::runtime_error(printable(file.string()) +
                                     " is from a newer Bullpen; upgrade to read it");
        }
        add_later_fields(json);
        for (nlohmann::json& row : json["rows"]) {
            gather_fields(row["submission"], "identity");
            gather_fields(row, "final_score");
        }
        json.get_to(state);
    } catch (const Json::exception& error) {
        throw std::runtime_error(
            printable(fmt::format("{} is damaged ({}); restore it, or delete it and grade the "
                                  "whole class with its adjustments",
                                  file.string(), error.what())));
    }
    sort_by_student(state.rows);
    for (GradeRow& row : state.rows) {
        row.points.resize(state.criteria.size());
        for (fs::path* path : {&row.submission.path, &row.work_at_deadline.path}) {
            if (!path->empty()) {
                *path = fs::weakly_canonical(out / "submissions") / *path;
            }
        }
    }
    return state;
}

void write_grading_state(GradingState state, const fs::path& out) {
    for (GradeRow& row : state.rows) { // so that the folder can be moved
        for (fs::path* path : {&row.submission.path, &row.work_at_deadline.path}) {
            *path = path->lexically_relative(fs::weakly_canonical(out / "submissions"));
        }
    }
    nlohmann::json json = state;
    json["format"] = grading_format;
    for (nlohmann::json& row : json["rows"]) {
        spread_fields(row["submission"], "identity");
        spread_fields(row, "final_score");
    }
    write_atomically(out / "grading.json", json_text(Json(json)));
}

std::string hash_of_trials(const Assignment& assignment) {
    return short_hash(assignment.trials);
}

std::string hash_of_rubric(const Assignment& assignment) {
    return hash_of_rubric(assignment, hash_of_trials(assignment));
}

std::string hash_of_rubric(const Assignment& assignment, const std::string& trials_hash) {
    const config::SubmissionRules& rules = assignment.config.submission_rules;
    Json json =
        Json::array({trials_hash, rules.withheld, rules.languages, hash_files(rules.provided)});
    if (!rules.driver.empty()) {
        json.push_back(rules.driver.string());
    }
    if (rules.packages && !rules.packages->empty()) {
        json.push_back(*rules.packages);
    }
    for (const Criterion& it : assignment.rubric) {
        json.push_back(Json::array({it.name, it.metric, it.full, it.zero.value_or(-1), it.points,
                                    it.require_solved, it.trial}));
        if (it.game_score) { // Here `zero` may really be -1.
            json.push_back(Json::array({it.game_score->formula, it.zero.has_value()}));
        }
    }
    return short_hash(json);
}

std::string hash_of_class(const std::vector<WorkAtDeadline>& works) {
    std::multiset<std::string> hashes;
    for (const WorkAtDeadline& work : works) {
        if (!work.is_missing()) {
            hashes.insert(work.files_hash);
        }
    }
    return hashes.empty() ? "" : short_hash(hashes);
}

std::string hash_of_adjustment(const Adjustment& adjustment) {
    Json json = Json::array({adjustment.score.value_or(-1), adjustment.add, adjustment.comment,
                             adjustment.deadline.value_or(Instant()).time_since_epoch().count()});
    if (adjustment.days_late) {
        json.push_back(*adjustment.days_late);
    }
    return short_hash(json);
}

} // namespace bullpen::course
