#include "config/config.hpp"

#include "config/read_entries.hpp"
#include "config/read_rules.hpp"
#include "support/text.hpp"

#include <array>

namespace bullpen::config {
namespace {

constexpr std::size_t max_text_bytes = 1024;
constexpr double min_seconds = 0.001;
constexpr double max_seconds = 1'000'000;
constexpr int max_memory_mib = 1 << 20;

std::string read_seed(const ConfigValue& value) {
    if (value.kind() != ConfigValue::Kind::integer && value.kind() != ConfigValue::Kind::text) {
        value.refuse("a whole number or text in quotes");
    }
    return value.spelled(max_text_bytes);
}

sandbox::SandboxMode read_sandbox(const ConfigValue& value) {
    return sandbox::SandboxMode(
        value.choice({sandbox::sandbox_mode_names.begin(), sandbox::sandbox_mode_names.end()}));
}

Settings read_settings(const ConfigValue& top) {
    Settings settings;
    const auto title = top.find("title");
    settings.title = title ? title->text(max_text_bytes) : printable(top.file().stem().string());
    if (const auto seed = top.find("seed")) {
        settings.seed = read_seed(*seed);
    }
    if (const auto rounds = top.find("rounds")) {
        settings.rounds = rounds->integer(1, max_rounds);
    }
    if (const auto sandbox = top.find("sandbox")) {
        settings.sandbox = read_sandbox(*sandbox);
    }
    if (const auto rules = top.find("rules")) {
        settings.rules = read_rules(*rules);
    }
    if (const auto secrets = top.find("secrets")) {
        settings.secrets = read_secrets(*secrets, settings.rules, console_symbols(top));
    }
    require_playable_secrets(top.find("secrets").value_or(top.find("rules").value_or(top)),
                             settings);
    if (const auto limits = top.find("limits")) {
        settings.limits = read_limits(*limits);
    }
    if (const auto formula = top.find("game_score")) {
        settings.game_score = read_game_score(*formula, settings.rules, settings.limits.guesses);
    }
    if (const auto rank_by = top.find("rank_by")) {
        settings.rank_by = RankBy(rank_by->choice({rank_by_names.begin(), rank_by_names.end()}));
        if (settings.rank_by == RankBy::game_score && !settings.game_score) {
            rank_by->fail("there is no formula to rank by; add a line such as game_score = "
                          R"("solved ? 100 / guesses : 0" above the first [table])");
        }
    }
    return settings;
}

} // namespace

const std::vector<CodeId>* listed_secrets(const Secrets& secrets) {
    const auto* counted = std::get_if<CountedSecrets>(&secrets);
    return counted != nullptr ? &counted->codes : std::get_if<std::vector<CodeId>>(&secrets);
}

void require_sandbox_by_default(Config& config) {
    if (!config.text || !config.text->find("sandbox")) {
        config.settings.sandbox = sandbox::SandboxMode::required;
    }
}

sandbox::Limits read_limits(const ConfigValue& table, sandbox::Limits limits) {
    table.check_keys("[limits]");
    if (const auto guesses = table.find("guesses")) {
        limits.guesses = guesses->integer(1, sandbox::max_guesses);
    }
    if (const auto seconds = table.find("move_seconds")) {
        limits.move_seconds = seconds->real(min_seconds, max_seconds);
    }
    if (const auto seconds = table.find("match_seconds")) {
        limits.match_seconds = seconds->real(min_seconds, max_seconds);
    }
    if (const auto memory = table.find("memory_mib")) {
        limits.memory_mib = memory->integer(1, max_memory_mib);
    }
    return limits;
}

Schema config_schema() {
    return {
        {"",
         {"title", "seed", "rounds", "secrets", "sandbox", "game_score", "rank_by", "rules",
          "limits", "strategy", "assignment", "criterion", "console", "language"}},
        {"[console]", {"input", "reply", "guess", "symbols", "copy"}},
        {"[language.NAME]",
         {"extensions", "build", "run", "environment", "threads", "start_seconds", "package",
          "environment_folder"}},
        {"[rules]",
         {"length", "digits", "repeats", "leading_zero", "free_guesses", "words", "more_guesses",
          "answer", "cows", "hard_mode"}},
        {"[secrets]", {"file"}},
        {"[limits]", {"guesses", "move_seconds", "match_seconds", "memory_mib"}},
        {"[[strategy]]",
         {"use", "name", "author", "options", "sweep", "files", "together", "console"}},
        {"[assignment]",
         {"withhold", "languages", "packages", "provide", "main", "deadline", "timezone",
          "late_penalty", "deadline_differs_from_moodle", "gradebook_points", "alias_key",
          "submissions_a_day", "review", "opens", "groups"}},
        {"[[criterion]]",
         {"name", "metric", "full", "zero", "points", "require_solved", "hidden", "rules",
          "secrets", "limits", "game_score"}},
    };
}

CheckedConfig read_config(const ConfigValue& top) {
    CheckedConfig checked{
        .config = {.file = top.file(), .settings = read_settings(top), .text = top},
        .has_program_table = has_program_table(top)};
    Config& config = checked.config;
    config.programs = read_program_settings(top, config.settings.rules);
    if (const auto assignment = top.find("assignment")) {
        config.submission_rules = read_submission_rules(*assignment, *config.programs.choice.table);
        if (!assignment->find("main")) {
            checked.possible_drivers = assignment->find("provide");
        }
        const auto review = assignment->find("review");
        config.shows_review = !review || review->boolean();
    } else if (top.find("criterion")) {
        config.submission_rules.packages.emplace();
    }
    if (const auto strategies = top.find("strategy")) {
        for (const ConfigValue& table : strategies->tables("[[strategy]]", max_entries)) {
            checked.strategies.push_back(read_strategy_table(table, config));
        }
    }
    return checked;
}

} // namespace bullpen::config
