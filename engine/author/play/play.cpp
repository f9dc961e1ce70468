#include "author/play/play.hpp"

#include "author/play/codemaker.hpp"
#include "author/play/games.hpp"
#include "author/review/review_output.hpp"
#include "entries/selection.hpp"
#include "report/wording.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"
#include "support/text.hpp"
#include "tournament/match/machine_check.hpp"
#include "tournament/match/match.hpp"

#include <fmt/format.h>

#include <limits>
#include <random>

namespace bullpen::author {
namespace {

std::optional<CodeId> given_secret(const PlayRequest& request, const GameRules& rules) {
    if (!request.secret) {
        return std::nullopt;
    }
    const std::optional<CodeId> secret = rules.secret_id(typed_code(*request.secret));
    if (!secret) {
        throw UsageError(illegal_secret_message(*request.secret, rules));
    }
    return secret;
}

/// The config's seed is ignored, because it would give the person the same secret every time.
CodeId draw_secret(const PlayRequest& request, const config::Settings& settings) {
    const std::string seed =
        request.selection.seed.value_or(std::to_string(std::random_device()()));
    RandomStream stream(hash_fields({"play", seed, std::to_string(request.round)}), "");
    const auto* habits = std::get_if<CountedSecrets>(&settings.secrets);
    return !request.codemaker.empty()
               ? draw_by_count(read_codemaker(request.codemaker, settings.rules), stream)
           : habits != nullptr ? draw_by_count(*habits, stream)
                               : settings.rules.sample(1, stream).front();
}

players::PlayerSetup prepare_player(const PlayRequest& request, const config::Entry& entry,
                                    config::Settings settings, const InstallPaths& paths,
                                    const Console& console) {
    if (request.debug) {
        console.tell("Debugging: the sandbox and the time limits are off.");
        settings.sandbox = sandbox::SandboxMode::off;
        settings.limits.move_seconds = std::numeric_limits<double>::infinity();
        settings.limits.match_seconds = std::numeric_limits<double>::infinity();
    }
    const sandbox::Protection protection = sandbox::protection_for(settings.sandbox);
    if (const auto warning = sandbox::sandbox_warning(settings.sandbox)) {
        console.tell("warning: " + *warning);
    }
    languages::Builder builder(paths, protection,
                               [&](const std::string& text) { console.tell(printable(text)); });
    const entries::ResolvedEntry resolved = entries::resolve(
        entry, settings.rules, builder,
        request.debug ? languages::BuildKind::debug : languages::BuildKind::release);
    players::PlayerSetup setup =
        tournament::make_player_setup(resolved, settings, request.round, builder);
    // Quitting a debugger kills the worker. A new one would run with no debugger and no time limit.
    setup.retry_if_killed = !request.debug;
    setup.may_copy_loop = !request.debug; // a debugger needs to trace the worker itself
    // A problem with this machine must not be shown as a fault of the strategy.
    if (!setup.broken && !request.debug) {
        tournament::require_working_machine(resolved, settings, builder);
    }
    return setup;
}

/// The counts of the config's file apply only to a secret that could have been drawn by them.
config::Settings settings_for_review(config::Settings settings, const PlayRequest& request,
                                     CodeId secret) {
    const auto* habits = std::get_if<CountedSecrets>(&settings.secrets);
    if (habits == nullptr || !request.codemaker.empty() || habits->count_of(secret) == 0) {
        settings.secrets = config::AllSecrets();
    }
    return settings;
}

void review_game(const PackedHistory& game, const config::Settings& settings,
                 const InstallPaths& paths, const Console& console) {
    if (game.empty()) {
        return;
    }
    if (!settings.rules.can_be_listed()) {
        console.tell(report::needs_every_code("A review", settings.rules) + '.');
        return;
    }
    languages::Builder builder(paths, sandbox::protection_for(sandbox::SandboxMode::automatic));
    Reviewer reviewer(settings, builder, sandbox::available_cores());
    std::string text = game_review_text(game, reviewer);
    text.pop_back();
    console.record('\n' + text);
}

} // namespace

void play_game(const PlayRequest& request, const InstallPaths& paths, Console& console) {
    const config::Config config = entries::select_named(request.selection, paths);
    GameState state(config.settings.rules);
    const std::optional<CodeId> secret = request.codemaker.empty()
                                             ? given_secret(request, config.settings.rules)
                                             : draw_secret(request, config.settings);
    if (config.entries.empty()) {
        if (request.ask || request.debug) {
            throw UsageError(fmt::format("{0} needs a strategy, as in: bullpen play entropy {0}",
                                         request.ask ? "--ask" : "--debug"));
        }
        const CodeId hidden = secret ? *secret : draw_secret(request, config.settings);
        const PackedHistory game = guess_game(hidden, std::move(state), console);
        if (config.shows_review) {
            review_game(game, settings_for_review(config.settings, request, hidden), paths,
                        console);
        }
        return;
    }
    const config::Entry& entry = config.entries.front();
    SingleGamePlayer player(
        entry.name, prepare_player(request, entry, config.settings, paths, console), console);
    if (request.ask) {
        answer_game(player, std::move(state), console);
    } else {
        watch_game(player, secret, std::move(state), console);
    }
    for (const auto& [option, value] : entry.options) {
        if (player.ignored_option(option)) {
            console.tell(printable(fmt::format(
                "warning: {} never read its option \"{}\" in this game; is it misspelt?",
                entry.name, option)));
        }
    }
}

} // namespace bullpen::author
