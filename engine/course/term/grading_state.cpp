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

namespace bullpen::course {
namespace {

constexpr int grading_format = 1;
constexpr std::size_t max_state_bytes = std::size_t{1} << 30;

/// The first files of this format don't have these fields.
const std::set<std::string_view> optional_fields{"config",         "other_ids", "doubt",
                                                 "is_marked_late", "pending",   "title"};

// Each of these lists the stored fields of a type once, for both reading and writing.

void visit_fields(Submission& it, auto field) {
    field("student", it.student);
    field("id", it.identity.id);
    field("late", it.late);
    field("path", it.path);
    field("flaw", it.flaw);
    field("notes", it.notes);
    field("origin", it.identity.origin);
    field("name", it.identity.name);
    field("name_in_doubt", it.identity.name_in_doubt);
    field("id_in_doubt", it.identity.id_in_doubt);
    field("exported_as", it.exported_as);
    field("files_hash", it.files_hash);
    field("received_at", it.received_at);
    field("other_ids", it.identity.other_ids);
    field("doubt", it.doubt);
    field("alias", it.alias);
}

void visit_fields(GradeRow& it, auto field) {
    field("submission", it.submission);
    field("gradebook_key", it.gradebook_key);
    field("replaced_hash", it.replaced_hash);
    field("rubric_points", it.final_score.rubric_points);
    field("days_late", it.final_score.days_late);
    field("late_penalty", it.final_score.late_penalty);
    field("adjustment", it.final_score.adjustment);
    field("score", it.final_score.score);
    field("is_marked_late", it.final_score.is_marked_late);
    field("pending", it.final_score.pending);
    field("points", it.points);
    field("status", it.status);
    field("reason", it.reason);
    field("notes", it.notes);
    field("alias", it.alias);
    field("comment", it.comment);
    field("summary", it.summary);
    field("faults", it.faults);
    field("rubric_hash", it.rubric_hash);
    field("adjustment_hash", it.adjustment_hash);
}

void visit_fields(NearTwins& it, auto field) {
    field("first", it.first);
    field("second", it.second);
    field("trial", it.trial);
    field("same", it.same);
    field("different", it.different);
    field("evidence", it.evidence);
}

void visit_fields(RankHistory& it, auto field) {
    field("latest", it.latest);
    field("previous", it.previous);
}

void visit_fields(GradingState& it, auto field) {
    field("rows", it.rows);
    field("criteria", it.criteria);
    field("max_score", it.max_score);
    field("trials", it.trials);
    field("trials_hash", it.trials_hash);
    field("alias_key_hash", it.alias_key_hash);
    field("near_twins", it.near_twins);
    field("public_ranks", it.public_ranks);
    field("final_ranks", it.final_ranks);
    field("config", it.config);
    field("title", it.title);
    field("submissions", it.submissions);
    field("adjustments", it.adjustments);
    field("has_gradebook", it.has_gradebook);
    field("column", it.column);
}

template <class Value>
concept HasFields = requires(Value& value) { visit_fields(value, [](const char*, auto&) {}); };
template <class Value>
concept ListOfObjects = HasFields<typename Value::value_type>;

template <class Value> Json stored_form(Value& value) {
    Json json = ListOfObjects<Value> ? Json::array() : Json();
    if constexpr (HasFields<Value>) {
        visit_fields(value,
                     [&](const char* name, auto& field) { json[name] = stored_form(field); });
    } else if constexpr (ListOfObjects<Value>) {
        for (auto& item : value) {
            json.push_back(stored_form(item));
        }
    } else if constexpr (std::is_same_v<Value, std::optional<std::string>>) {
        json = value ? Json(*value) : Json();
    } else if constexpr (std::is_same_v<Value, std::optional<Instant>>) {
        json = value ? Json(value->time_since_epoch().count()) : Json();
    } else {
        json = value;
    }
    return json;
}

template <class Value> void read_stored_form(const Json& json, Value& value) {
    if constexpr (HasFields<Value>) {
        visit_fields(value, [&](const char* name, auto& field) {
            if (json.contains(name) || !optional_fields.contains(name)) {
                read_stored_form(json.at(name), field);
            }
        });
    } else if constexpr (ListOfObjects<Value>) {
        for (const Json& item : json) {
            read_stored_form(item, value.emplace_back());
        }
    } else if constexpr (std::is_same_v<Value, std::optional<std::string>>) {
        value = json.is_null() ? std::nullopt : std::optional(json.get<std::string>());
    } else if constexpr (std::is_same_v<Value, std::optional<Instant>>) {
        value = json.is_null()
                    ? std::nullopt
                    : std::optional(Instant(std::chrono::seconds(json.get<std::int64_t>())));
    } else {
        json.get_to(value);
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

const GradeRow* GradingState::row_of(const std::string& student) const {
    const auto row = std::ranges::lower_bound(
        rows, student, {}, [](const GradeRow& each) { return each.submission.student; });
    return row != rows.end() && row->submission.student == student ? &*row : nullptr;
}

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

std::set<std::string> names_in(std::span<const GradeRow> rows) {
    std::set<std::string> names;
    for (const GradeRow& row : rows) {
        names.insert(row.submission.student);
    }
    return names;
}

GradingState read_grading_state(const fs::path& out) {
    const fs::path file = out / "grading.json";
    if (!fs::exists(file)) {
        return fs::exists(out / "grades.csv") ? state_from_grades_csv(out / "grades.csv")
                                              : GradingState();
    }
    GradingState state;
    try {
        const Json json = Json::parse(read_file(file, max_state_bytes));
        if (json.at("format").get<double>() > grading_format) {
            throw std::runtime_error(printable(file.string()) +
                                     " is from a newer Bullpen; upgrade to read it");
        }
        read_stored_form(json, state);
    } catch (const Json::exception& error) {
        throw std::runtime_error(
            printable(fmt::format("{} is damaged ({}); restore it, or delete it and grade the "
                                  "whole class with its adjustments",
                                  file.string(), error.what())));
    }
    sort_by_student(state.rows);
    for (GradeRow& row : state.rows) {
        row.points.resize(state.criteria.size());
        if (!row.submission.is_missing()) {
            row.submission.path = fs::weakly_canonical(out / "submissions") / row.submission.path;
        }
    }
    return state;
}

void write_grading_state(GradingState state, const fs::path& out) {
    for (GradeRow& row : state.rows) { // so that the folder can be moved
        row.submission.path =
            row.submission.path.lexically_relative(fs::weakly_canonical(out / "submissions"));
    }
    Json json{{"format", grading_format}};
    json.update(stored_form(state));
    write_atomically(out / "grading.json", json_text(json));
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
    for (const Criterion& it : assignment.rubric) {
        json.push_back(Json::array({it.name, it.metric, it.full, it.zero.value_or(-1), it.points,
                                    it.require_solved, it.trial}));
    }
    return short_hash(json);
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
