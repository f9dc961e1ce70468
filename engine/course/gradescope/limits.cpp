#include "course/gradescope/gradescope.hpp"

#include "config/tables/secrets_file.hpp"
#include "course/grading/public_games.hpp"
#include "course/rubric/embedded_lists.hpp"
#include "course/rubric/environment_folder.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace bullpen::course {
namespace {

/// The rest of Gradescope's memory is for the engine and the worker.
constexpr int most_memory_mib = 512;
/// This is wall-clock time. The rest of run_autograder's time is for the compiler and the engine.
constexpr int playing_seconds = 500;

/// A match of N seconds may take 2N to compute on half a CPU, or sleep for 2N + 1
/// (sandbox/budget.hpp).
int most_match_seconds(int matches) {
    return ((playing_seconds / matches) - 1) / 2;
}

/// Lowers the limits of the file and those that criteria have of their own. Returns the warnings.
std::vector<std::string> lower_limits(toml::table& top, const Assignment& assignment, int matches) {
    std::vector<std::string> changes;
    const auto lower = [&](const char* key, double asked, int most, const std::string& room) {
        const auto lower_in = [&](toml::table& owner, double value, const std::string& where) {
            if (value > most) {
                owner.insert("limits", toml::table{});
                owner["limits"].as_table()->insert_or_assign(key, most);
                changes.push_back(
                    fmt::format("limits.{}{} is lowered from {} to {}, to fit {}; set that in the "
                                "assignment, so that students test with it",
                                key, where, value, most, room));
            }
        };
        lower_in(top, asked, "");
        for (std::size_t index = 0; index < assignment.rubric.size(); ++index) {
            toml::table& criterion = *top["criterion"][index].as_table();
            lower_in(criterion, criterion["limits"][key].value_or(0.0),
                     fmt::format(R"( of "{}")", printable(assignment.rubric[index].name)));
        }
    };
    const sandbox::Limits& limits = assignment.config.settings.limits;
    lower("memory_mib", limits.memory_mib, most_memory_mib, "Gradescope's 768 MB");
    lower("match_seconds", limits.match_seconds, most_match_seconds(matches),
          counted(matches, "match") + " in Gradescope's 10 minutes");
    return changes;
}

} // namespace

void refuse_rank_criteria(const Assignment& assignment) {
    for (const config::ConfigValue& table :
         assignment.config.text->find("criterion")->items(SIZE_MAX)) {
        if (const config::ConfigValue metric = *table.find("metric");
            Metric(metric.choice({metric_names.begin(), metric_names.end()})) == Metric::rank) {
            metric.fail(R"(the metric "rank" needs the whole class, but Gradescope grades each )"
                        "submission alone; remove this criterion, or use `bullpen grade`");
        }
    }
}

GradescopeAssignment fit_to_gradescope(const Assignment& assignment) {
    const config::Settings& settings = assignment.config.settings;
    int matches = 0;
    for (const PlannedGames& games : plan_games(assignment)) {
        matches += games.settings.rounds;
    }
    if (most_match_seconds(matches) < 1) {
        throw UsageError(
            fmt::format("{}:1: {} matches don't fit in Gradescope's 10 minutes; lower \"rounds\"",
                        printable(assignment.config.file.string()), matches));
    }

    GradescopeAssignment fitted;
    toml::table top = toml::parse_file(assignment.config.file.native());
    top.erase("strategy");
    embed_word_lists(top, assignment, BundledLists::embedded);
    remove_environment_folder(top);
    top.insert_or_assign("title", settings.title); // its default is the file's name
    if (assignment.is_sampled()) {
        top.insert("seed", settings.seed); // The file may have none.
    }
    if (settings.sandbox == sandbox::SandboxMode::required) {
        top.insert_or_assign("sandbox", "auto");
        fitted.changes.emplace_back("sandbox is \"auto\" on Gradescope, whose kernel may lack part "
                                    "of it; a submission also runs as another user");
    }
    if (toml::table* table = top["assignment"].as_table()) {
        for (const char* key : {"alias_key", "timezone", "deadline", "late_penalty"}) {
            table->erase(key);
        }
    }
    if (assignment.late_policy.penalty > 0) {
        fitted.changes.emplace_back(
            "late_penalty doesn't apply on Gradescope; set the deadline in Gradescope itself");
    }
    if (const fs::path& driver = assignment.config.submission_rules.driver; !driver.empty()) {
        top["assignment"].as_table()->insert_or_assign("main", driver.string());
    }
    if (toml::array* provide = top["assignment"]["provide"].as_array()) {
        provide->clear();
        for (const auto& [name, content] : assignment.config.submission_rules.provided) {
            provide->push_back((provided_folder / name).string());
        }
    }
    const auto carry_secrets = [&](toml::table& table, std::size_t trial) {
        if (toml::table* secrets = table["secrets"].as_table()) {
            const config::Settings& own = assignment.trials[trial];
            const std::string name = fmt::format("secrets-{}.csv", fitted.secrets_files.size() + 1);
            secrets->insert_or_assign("file", name);
            fitted.secrets_files.push_back({.name = name,
                                            .content = config::secrets_file_text(
                                                std::get<CountedSecrets>(own.secrets), own.rules)});
        }
    };
    carry_secrets(top, 0);
    for (std::size_t index = 0; index < assignment.rubric.size(); ++index) {
        carry_secrets(*top["criterion"][index].as_table(), assignment.rubric[index].trial);
    }
    std::ranges::move(lower_limits(top, assignment, matches), std::back_inserter(fitted.changes));
    std::ostringstream text;
    text << toml::toml_formatter(top, toml::format_flags::allow_unicode_strings) << '\n';
    fitted.text = checked_for_size(text.str(), assignment);
    return fitted;
}

} // namespace bullpen::course
