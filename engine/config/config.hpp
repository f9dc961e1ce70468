// A tournament file, checked.
#pragma once

#include "config/entry.hpp"
#include "config/game_score.hpp"
#include "config/value.hpp"
#include "game/counted_secrets.hpp"
#include "sandbox/limits.hpp"

#include <variant>

namespace bullpen::config {

struct AllSecrets {
    friend bool operator==(AllSecrets, AllSecrets) = default;
};
/// Drawn anew each round, without replacement. Smaller than the number of codes.
struct Sample {
    std::uint32_t size;

    friend bool operator==(Sample, Sample) = default;
};
/// A list is ascending, legal, not empty and without duplicates.
using Secrets = std::variant<AllSecrets, Sample, std::vector<CodeId>, CountedSecrets>;

/// Returns the codes of a list or of a file, and otherwise null.
const std::vector<CodeId>* listed_secrets(const Secrets& secrets);

enum class RankBy : std::uint8_t { mean, worst, duel, game_score };
constexpr std::array<std::string_view, 4> rank_by_names{"mean", "worst", "duel", "game_score"};

constexpr int max_rounds = 10'000;

/// All that a tournament fixes for every entry alike.
struct Settings {
    std::string title = "Tournament";
    std::string seed = "0"; ///< a number stands as its decimal text, so 7 and "7" are one seed
    int rounds = 1;
    Secrets secrets{};
    sandbox::SandboxMode sandbox = sandbox::SandboxMode::automatic;
    GameRules rules{};
    sandbox::Limits limits{};
    RankBy rank_by = RankBy::mean;
    /// It is evaluated for these rules and limits. It is there if it decides the ranking.
    std::optional<GameScore> game_score{};
};

struct Config {
    fs::path file{}; ///< as the user named it; empty if there is none
    Settings settings{};
    std::vector<Entry> entries{}; ///< names are distinct; may be empty
    IgnoredFiles ignored_files{};
    SubmissionRules submission_rules{}; ///< for the entries that aren't the file's own
    ProgramSettings programs{};
    std::optional<ConfigValue> text{}; ///< the file's top table, for the course layer's rubric
    bool shows_review = true; ///< `check` and the students' feedback show the largest losses
    bool replayable = true;   ///< `bullpen play --config FILE` would play by these settings
};

/// For a run of other people's code. A mode that the file sets is kept.
void require_sandbox_by_default(Config& config);

constexpr std::size_t max_entries = 10'000;

/// What a file says. `entries::load_config` completes it by looking at the strategies that it
/// names.
struct CheckedConfig {
    Config config{}; ///< without entries, and without a driver unless "main" names one
    std::vector<StrategyTable> strategies{};
    bool has_program_table = false; ///< [console] or [language.NAME]
    /// The list "provide", if there is no "main" to say which of its files is the driver.
    std::optional<ConfigValue> possible_drivers{};
};

/// Reads a table with the keys of "[limits]". A missing key keeps its value from `limits`.
sandbox::Limits read_limits(const ConfigValue& table, sandbox::Limits limits = {});

/// The keys that a config may hold, for `ConfigValue::parse`.
Schema config_schema();

/// Throws UsageError, as "FILE:LINE: cause", for anything wrong with the file.
CheckedConfig read_config(const ConfigValue& top);

} // namespace bullpen::config
