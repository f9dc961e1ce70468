#include "course/rubric/assignment.hpp"

#include "config/read_rules.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>

#include "tournament/match/rounds.hpp"
#include <algorithm>
#include <cmath>
#include <set>

namespace bullpen::course {
namespace {

using config::ConfigValue;

constexpr std::size_t max_criteria = 100;
constexpr std::size_t max_name_bytes = 256;
constexpr std::size_t max_key_length = 1024;
constexpr std::size_t safe_key_length = 16;
constexpr int max_submissions_a_day = 10'000;
constexpr double max_figure = 1'000'000;
constexpr std::size_t safe_seed_length = 16;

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
    return fits ? base.secrets : config::AllSecrets{};
}

std::size_t read_trial(const ConfigValue& table, std::vector<config::Settings>& trials) {
    config::Settings own = trials.front();
    if (const auto rules = table.find("rules")) {
        own.rules = config::read_rules(*rules, own.rules);
    }
    const auto secrets = table.find("secrets");
    own.secrets = secrets ? config::read_secrets(*secrets, own.rules)
                          : inherited_secrets(trials.front(), own.rules);
    for (std::size_t index = 0; index < trials.size(); ++index) {
        if (trials[index].rules == own.rules && trials[index].secrets == own.secrets) {
            return index;
        }
    }
    trials.push_back(std::move(own));
    return trials.size() - 1;
}

Criterion read_criterion(const ConfigValue& table, std::vector<config::Settings>& trials) {
    Criterion criterion;
    criterion.metric = Metric(
        required(table, "metric", "\"mean\"").choice({metric_names.begin(), metric_names.end()}));
    const auto name = table.find("name");
    criterion.name =
        name ? name->text(max_name_bytes) : metric_names.at(std::size_t(criterion.metric));
    if (name && criterion.name.find_first_not_of(' ') == std::string::npos) {
        name->fail(R"("name" is empty; it heads a column of grades.csv)");
    }
    const double highest = criterion.metric == Metric::unsolved ? 1 : max_figure; // 1 is 100%.
    criterion.full = required(table, "full", "5.3").real(0, highest);
    if (const auto zero = table.find("zero")) {
        criterion.zero = zero->real(0, highest);
        if (*criterion.zero <= criterion.full) {
            zero->refuse("above \"full\"",
                         "lower is better, and without \"zero\" it is pass or fail");
        }
    }
    criterion.points = in_hundredths(required(table, "points", "60").real(0, max_figure));
    if (const auto require_solved = table.find("require_solved")) {
        criterion.require_solved = require_solved->boolean();
    }
    if (const auto hidden = table.find("hidden")) {
        criterion.hidden = hidden->boolean();
    }
    criterion.trial = read_trial(table, trials);
    return criterion;
}

} // namespace

double Assignment::max_score() const {
    double sum = 0;
    for (const Criterion& criterion : rubric) {
        sum += criterion.points;
    }
    return in_hundredths(sum);
}

bool Assignment::has_criterion_for(std::size_t trial, bool hidden) const {
    return std::ranges::any_of(rubric, [&](const Criterion& criterion) {
        return criterion.trial == trial && criterion.hidden == hidden;
    });
}

std::vector<std::size_t> Assignment::public_trials() const {
    std::vector<std::size_t> found;
    for (std::size_t trial = 0; trial < trials.size(); ++trial) {
        if (has_criterion_for(trial, false) || !has_criterion_for(trial, true)) {
            found.push_back(trial);
        }
    }
    // The settings of the first trial are in the handout, so it is never a secret.
    return found.empty() ? std::vector<std::size_t>{0} : found;
}

bool Assignment::is_sampled() const {
    return std::ranges::any_of(trials, [](const config::Settings& trial) {
        return std::holds_alternative<config::Sample>(trial.secrets);
    });
}

std::optional<std::string> Assignment::seed_warning() const {
    if (!is_sampled() || config.settings.seed.size() >= safe_seed_length) {
        return std::nullopt;
    }
    return fmt::format("the seed is guessable, and it gives away the sample; use one of at least "
                       "{} random characters",
                       safe_seed_length);
}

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
            const Criterion& criterion =
                assignment.rubric.emplace_back(read_criterion(table, assignment.trials));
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

std::string describe_trial(const config::Settings& trial) {
    return trial.rules.description() + ", on " + tournament::describe_secrets(trial);
}

Score total_score(const EntryRecord& record) {
    Score score;
    for (const Score& round : record.rounds) {
        score += round;
    }
    return score;
}

double measure(Metric metric, const EntryRecord& record) {
    const Score score = total_score(record);
    const std::array<double, metric_names.size()> values{
        score.mean(), double(score.unsolved()) / double(score.games()), double(score.worst()),
        record.cpu_seconds_a_match()};
    return values.at(std::size_t(metric));
}

double points_for(const Criterion& criterion, double value) {
    if (value <= criterion.full) {
        return criterion.points;
    }
    const double zero = criterion.zero.value_or(value);
    return value >= zero
               ? 0
               : in_hundredths(criterion.points * (zero - value) / (zero - criterion.full));
}

double in_hundredths(double points) {
    return std::round(points * 100) / 100;
}

} // namespace bullpen::course
