// Reads the criteria and the table [assignment] of a config.
#include "config/read_rules.hpp"
#include "course/rubric/assignment.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace bullpen::course {
namespace {

using config::ConfigValue;

constexpr std::size_t max_criteria = 100;
constexpr std::size_t max_name_bytes = 256;
constexpr std::size_t max_key_length = 1024;
constexpr std::size_t safe_key_length = 16;
constexpr int max_submissions_a_day = 10'000;
constexpr double max_figure = 1'000'000;
constexpr double max_game_score_threshold = 1e15;

ConfigValue required(const ConfigValue& table, std::string_view key, std::string_view example) {
    const auto value = table.find(key);
    if (!value) {
        table.fail(fmt::format("this [[criterion]] has no \"{0}\"; add a line such as {0} = {1}",
                               key, example));
    }
    return *value;
}

/// Under other rules, a list of secrets doesn't apply and a sample may be too large.
config::Secrets inherited_secrets(const config::Settings& base, const GameRules& rules) {
    const auto* sample = std::get_if<config::Sample>(&base.secrets);
    const bool fits = rules.has_same_secrets(base.rules) ||
                      (sample != nullptr && sample->size < rules.count_secrets());
    return fits ? config::with_ids_of(rules, base.secrets, base.rules) : config::AllSecrets{};
}

std::size_t read_trial(const ConfigValue& table, const ConfigValue& top,
                       std::vector<config::Settings>& trials) {
    config::Settings own = trials.front();
    if (const auto rules = table.find("rules")) {
        own.rules = config::read_rules(*rules, top.find("rules"));
    }
    own.rules = own.rules.with_new_ids();
    const auto secrets = table.find("secrets");
    own.secrets = secrets ? config::read_secrets(*secrets, own.rules, config::console_symbols(top))
                          : inherited_secrets(trials.front(), own.rules);
    if (const auto limits = table.find("limits")) {
        own.limits = config::read_limits(*limits, own.limits);
    }
    config::require_playable_secrets(table, own);
    for (std::size_t index = 0; index < trials.size(); ++index) {
        if (trials[index].rules == own.rules && trials[index].limits == own.limits &&
            trials[index].secrets ==
                config::with_ids_of(trials[index].rules, own.secrets, own.rules)) {
            return index;
        }
    }
    if (const auto formula = top.find("game_score")) {
        own.game_score = config::read_game_score(
            *formula, own.rules, own.limits.guesses,
            fmt::format(" (with the rules and limits of the criterion in line {})", table.line()));
    }
    trials.push_back(std::move(own));
    return trials.size() - 1;
}

void read_thresholds(const ConfigValue& table, Criterion& criterion) {
    const bool is_score = criterion.metric == Metric::game_score;
    const double limit = is_score ? max_game_score_threshold : max_figure;
    const double highest = is_share(criterion.metric) ? 1 : limit;
    const double lowest = is_score ? -limit : 0;
    criterion.full =
        required(table, "full", is_share(criterion.metric) ? "0.1" : "5.3").real(lowest, highest);
    if (const auto zero = table.find("zero")) {
        criterion.zero = zero->real(lowest, highest);
        if (criterion.is_met_by(*criterion.zero)) {
            const bool is_higher = is_higher_better(criterion.metric);
            zero->refuse(is_higher ? R"(below "full")" : R"(above "full")",
                         fmt::format(R"({} is better, and without "zero" it is pass or fail)",
                                     is_higher ? "higher" : "lower"));
        }
    }
}

std::optional<config::GameScore> read_formula(const ConfigValue& table, Metric metric,
                                              const config::Settings& trial) {
    if (const auto own = table.find("game_score")) {
        if (metric != Metric::game_score && metric != Metric::rank) {
            own->fail(R"(this criterion doesn't use its formula; set metric = "game_score", or )"
                      "move the formula above the first [table]");
        }
        return config::read_game_score(*own, trial.rules, trial.limits.guesses);
    }
    if (metric == Metric::game_score && !trial.game_score) {
        table.find("metric")->fail(
            "there is no formula to measure; add a line such as game_score "
            R"(= "solved ? 100 / guesses : 0" here or at the top of the file)");
    }
    return metric == Metric::game_score ? trial.game_score : std::nullopt;
}

Criterion read_criterion(const ConfigValue& table, const ConfigValue& top,
                         std::vector<config::Settings>& trials) {
    Criterion criterion;
    criterion.metric = Metric(
        required(table, "metric", "\"mean\"").choice({metric_names.begin(), metric_names.end()}));
    const auto name = table.find("name");
    criterion.name =
        name ? name->text(max_name_bytes) : metric_names.at(std::size_t(criterion.metric));
    if (name && criterion.name.find_first_not_of(' ') == std::string::npos) {
        name->fail(R"("name" is empty; it heads a column of grades.csv)");
    }
    read_thresholds(table, criterion);
    criterion.points = in_hundredths(required(table, "points", "60").real(0, max_figure));
    if (const auto require_solved = table.find("require_solved")) {
        criterion.require_solved = require_solved->boolean();
    }
    if (const auto hidden = table.find("hidden")) {
        criterion.hidden = hidden->boolean();
    }
    criterion.trial = read_trial(table, top, trials);
    criterion.game_score = read_formula(table, criterion.metric, trials[criterion.trial]);
    return criterion;
}

/// One [console] table serves all the trials, so it must suit the rules of each.
void check_console_keys(const ConfigValue& criterion, const config::Config& config,
                        const GameRules& rules) {
    const auto check = [&](const config::ProgramSettings& programs) {
        if (const auto problem = players::problem_with_keys(programs.console, rules)) {
            criterion.find("rules").value_or(criterion).fail(*problem);
        }
    };
    check(config.programs);
    for (const config::Entry& entry : config.entries) {
        check(entry.programs);
    }
}

} // namespace

bool has_rubric(const config::Config& config) {
    return config.text && config.text->find("criterion");
}

Assignment read_assignment(config::Config config) {
    Assignment assignment = read_assignment_or_contest(std::move(config));
    if (assignment.rubric.empty()) {
        throw UsageError(printable(assignment.config.file.string()) +
                         ":1: no rubric; add a [[criterion]] table with a metric, full and points");
    }
    return assignment;
}

Assignment read_assignment_or_contest(config::Config config) {
    Assignment assignment{.trials = {config.settings}};
    // Each criterion is a column of grades.csv, beside these. Spreadsheets ignore letter case.
    std::set<std::string> names{"student", "score",  "max_score", "status", "late",
                                "id",      "reason", "notes",     "alias"};
    if (has_rubric(config)) {
        for (const ConfigValue& table :
             config.text->find("criterion")->tables("[[criterion]]", max_criteria)) {
            const Criterion& criterion = assignment.rubric.emplace_back(
                read_criterion(table, *config.text, assignment.trials));
            check_console_keys(table, config, assignment.trials[criterion.trial].rules);
            if (!names.insert(lower_case(criterion.name)).second) {
                table.fail(
                    fmt::format(R"(the name "{}" is taken; give this criterion another "name")",
                                printable(criterion.name)));
            }
        }
    }
    if (const auto table = config.text->find("assignment")) {
        assignment.late_policy = read_late_policy(*table);
        if (const auto key = table->find("alias_key")) {
            assignment.alias_key = key->spelled(max_key_length);
            assignment.ignores_alias_key = assignment.alias_key->size() < safe_key_length;
            if (assignment.ignores_alias_key) {
                assignment.alias_key.reset();
            }
        }
        if (const auto points = table->find("gradebook_points")) {
            assignment.gradebook_points = in_hundredths(points->real(0, max_figure));
        }
        if (const auto most = table->find("submissions_a_day")) {
            assignment.submissions_a_day = most->integer(1, max_submissions_a_day);
        }
        if (const auto opens = table->find("opens")) {
            assignment.opens = opens->time_with_offset().first;
            if (assignment.opens > assignment.late_policy.deadline.value_or(Instant::max())) {
                opens->fail("the assignment opens after its deadline; correct one of the two");
            }
        }
        if (const auto groups = table->find("groups")) {
            assignment.has_groups = groups->boolean();
        }
    }
    assignment.config = std::move(config);
    return assignment;
}

} // namespace bullpen::course
