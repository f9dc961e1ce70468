#include "course/term/teacher_section.hpp"

#include "course/grading/grading.hpp"
#include "report/html/template.hpp"
#include "support/text.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <numeric>
#include <ranges>

namespace bullpen::course {
namespace {

constexpr std::string_view grades_template = R"page(<section id="grades">
<h2>Grades</h2>
<p>{{students}}{{#mean}}, with a mean of {{mean}} and a median of {{median}}, out of {{max_score}}{{/mean}}.{{#pending}} That leaves out {{pending}} with no score yet.{{/pending}}
This page is for the teacher: it has names, hidden criteria and signs of copying.</p>
<ul>{{#trials}}<li><a href="{{link}}">Trial {{number}}</a>: {{description}}</li>
{{/trials}}<li><a href="leaderboard.html">Public leaderboard</a>, <a href="leaderboard-final.html">final leaderboard</a> and <a href="grades.csv">grades.csv</a></li></ul>
<div class="pair">
<div class="card"><h3>Histogram of the grades</h3>
<table class="histogram">{{#bins}}<tr><th scope="row">{{range}}</th><td>{{count}}</td><td class="text"><span class="bar"><i style="width:{{percent}}%"></i></span></td></tr>
{{/bins}}</table></div>
<div class="card"><h3>Most common faults</h3>
{{^faults}}<p>No submission had a fault.</p>{{/faults}}
<ul>{{#faults}}<li><b>{{count}}</b>: {{kind}}
<details class="note"{{#are_few}} open{{/are_few}}><summary>Students</summary>{{#who}}<a href="{{link}}"><bdi>{{name}}</bdi></a>{{separator}}{{/who}}</details></li>
{{/faults}}</ul></div>
</div>
{{#has_near_twins}}<h3>Near-twins</h3>
<p class="note">These pairs make the same unusual guesses. That is a reason to read their code, and not a proof. No points were taken for it.</p>
{{/has_near_twins}}{{#near_twins}}<details><summary><bdi>{{first}}</bdi> and <bdi>{{second}}</bdi>: in trial {{trial}}, {{same}} rare guesses are the same, and {{different}} guesses differ</summary>
<ul>{{#evidence}}<li>{{.}}</li>{{/evidence}}</ul></details>
{{/near_twins}}<div class="heading"><h3>Points</h3>
<input id="grades-search" class="control" type="search" autocomplete="off" placeholder="Search" aria-label="Search the students and their notes" hidden></div>
<div class="scroll board" tabindex="0" role="region" aria-label="Points">
<table id="points"><thead><tr><th class="text"><button>Student and feedback</button></th><th data-first="descending"><button>Score</button></th>{{#criteria}}<th data-first="descending"><button><bdi>{{.}}</bdi></button></th>{{/criteria}}<th data-first="descending"><button>Late penalty</button></th><th data-first="descending"><button>Adjustment</button></th><th class="text"><button>Notes</button></th></tr></thead>
<tbody>{{#rows}}<tr><th scope="row" class="text"><a href="{{link}}"><bdi>{{name}}</bdi></a></th><td><b>{{score}}</b></td>{{#cells}}<td>{{.}}</td>{{/cells}}<td class="text note"><bdi>{{notes}}</bdi></td></tr>
{{/rows}}</tbody></table>
</div>
<p id="grades-found" class="note" role="status"></p>
</section>
)page";

Json feedback_link(const GradeRow& row) {
    std::string link = "feedback/";
    for (const unsigned char byte : file_name_for(row.submission.student)) {
        link += std::isalnum(byte) != 0 || byte == '-' || byte == '_'
                    ? std::string(1, char(byte))
                    : fmt::format("%{:02X}", byte);
    }
    return {{"name", printable(row.submission.student)}, {"link", link + ".html"}};
}

Json grade_bins(const std::vector<double>& scores, double max_score) {
    constexpr std::size_t bins = 10;
    std::array<std::size_t, bins> counts{};
    const auto start_of = [&](std::size_t bin) {
        return in_hundredths(max_score * double(bin) / bins);
    };
    for (const double score : scores) {
        std::size_t bin = bins - 1;
        while (bin > 0 && score < start_of(bin)) {
            --bin;
        }
        ++counts.at(bin);
    }
    Json view = Json::array();
    for (std::size_t bin = bins; bin-- > 0;) {
        view.push_back({{"range", bin == bins - 1 ? fmt::format("{} or more", start_of(bin))
                                                  : fmt::format("{} to under {}", start_of(bin),
                                                                start_of(bin + 1))},
                        {"count", counts.at(bin)},
                        {"percent", 100 * counts.at(bin) /
                                        std::max<std::size_t>(std::ranges::max(counts), 1)}});
    }
    return view;
}

Json common_faults(const GradingState& state) {
    constexpr std::size_t most_kinds = 10;
    constexpr std::size_t most_shown_open = 3;
    std::map<std::string, std::vector<const GradeRow*>> by_kind;
    for (const GradeRow& row : state.rows) {
        for (const std::string& kind : row.faults) {
            if (row.gradebook_key.empty()) {
                by_kind[kind].push_back(&row);
            }
        }
    }
    std::vector<std::pair<std::string, std::vector<const GradeRow*>>> kinds(by_kind.begin(),
                                                                            by_kind.end());
    std::ranges::stable_sort(kinds, std::greater(),
                             [](const auto& kind) { return kind.second.size(); });
    Json view = Json::array();
    for (const auto& [kind, rows] : kinds | std::views::take(most_kinds)) {
        Json students;
        for (const GradeRow* row : rows) {
            students.emplace_back(feedback_link(*row))["separator"] = ", ";
        }
        students.back()["separator"] = "";
        view.push_back({{"kind", printable(kind)},
                        {"count", counted(rows.size(), "submission")},
                        {"are_few", rows.size() <= most_shown_open},
                        {"who", students}});
    }
    return view;
}

Json row_view(const GradeRow& row) {
    std::vector<double> figures = row.points;
    figures.insert(figures.end(), {row.final_score.late_penalty, row.final_score.adjustment});
    Json view = feedback_link(row);
    view["score"] = row.final_score.is_final() ? fmt::format("{}", row.final_score.score) : "";
    for (const double figure : figures) {
        view["cells"].push_back(fmt::format("{}", figure));
    }
    view["notes"] =
        printable(row.reason + (row.reason.empty() || row.notes.empty() ? "" : "; ") + row.notes);
    return view;
}

} // namespace

std::string teacher_section(const GradingState& state) {
    if (state.rows.empty() || state.is_partial || state.criteria.empty()) {
        return "";
    }
    std::vector<double> scores;
    for (const GradeRow& row : state.rows) {
        if (row.final_score.is_final()) {
            scores.push_back(row.final_score.score);
        }
    }
    std::ranges::sort(scores);
    const std::size_t pending = state.rows.size() - scores.size();
    Json view{{"students", counted(scores.size(), "student")},
              {"pending", pending > 0 ? counted(pending, "student") : ""},
              {"mean", ""},
              {"max_score", fmt::format("{}", state.max_score)},
              {"bins", grade_bins(scores, state.max_score)},
              {"faults", common_faults(state)},
              {"has_near_twins", !state.near_twins.empty()},
              {"near_twins", Json::array()},
              {"trials", Json::array()},
              {"criteria", Json::array()}};
    for (const GradeRow& row : state.rows) {
        view["rows"].push_back(row_view(row));
    }
    if (!scores.empty()) {
        const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
        view["mean"] = fmt::format("{}", in_hundredths(sum / double(scores.size())));
        view["median"] = fmt::format(
            "{}", in_hundredths((scores[scores.size() / 2] + scores[(scores.size() - 1) / 2]) / 2));
    }
    for (const std::string& criterion : state.criteria) {
        view["criteria"].push_back(printable(criterion));
    }
    for (std::size_t trial = 0; trial < state.trials.size(); ++trial) {
        view["trials"].push_back(
            {{"number", trial + 1},
             {"description", state.trials[trial]},
             {"link",
              trial == 0 ? "#standings" : (trial_folder(trial, "") / "report.html").string()}});
    }
    for (const NearTwins& pair : state.near_twins) {
        view["near_twins"].push_back({{"first", printable(pair.first)},
                                      {"second", printable(pair.second)},
                                      {"trial", pair.trial + 1},
                                      {"same", pair.same},
                                      {"different", pair.different},
                                      {"evidence", pair.evidence}});
    }
    return report::fill_template(grades_template, view);
}

} // namespace bullpen::course
