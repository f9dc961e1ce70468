#include "game/digits.hpp"
#include "harness/workspace.hpp"
#include "players/position_player.hpp"
#include "support/install_paths.hpp"

namespace bullpen::test::plugin_player_test {
namespace {

using namespace players;
using testing::ElementsAre;
using testing::StartsWith;

// After the guess 0123, the lowest candidates are 4567 and 0145. The test plugins misbehave only
// at the first of these positions.
const PackedHistory no_match{{0x0123, answer_id({0, 0})}};
const PackedHistory two_bulls{{0x0123, answer_id({2, 0})}};

PlayerSetup setup_for(const fs::path& library, std::map<std::string, std::string> options = {}) {
    return {.worker = {.arguments = {InstallPaths{build_dir()}.worker()}},
            .setup = {.library = library,
                      .options = std::move(options),
                      .policy = sandbox::plugin_policy(library, {}, 256),
                      .protection = sandbox::protection_for(sandbox::SandboxMode::automatic)},
            .limits = {}};
}

/// Each reply as a guess, or as a verdict with its message.
std::vector<std::string> ask(PositionPlayer& player, const std::vector<PackedHistory>& positions) {
    std::vector<std::string> texts;
    for (const referee::Reply& reply : player.ask(positions)) {
        const auto* failure = std::get_if<referee::Failure>(&reply);
        texts.push_back(failure != nullptr
                            ? std::string(name_of(failure->verdict)) + ": " + failure->message
                            : std::get<Code>(reply).text());
    }
    return texts;
}

TEST(PluginPlayers, AFailureForfeitsOnlyItsOwnPosition) {
    for (const auto& [does, failure] :
         {std::pair("crash", "crash: killed by SIGSEGV"),
          std::pair("exit", "crash: exited with status 3"), std::pair("throw", "error: "),
          std::pair("kill-itself", "crash: killed by SIGKILL")}) {
        PositionPlayer player(setup_for(plugin("unruly"), {{"does", does}}));
        EXPECT_THAT(ask(player, {{}, no_match, two_bulls}),
                    ElementsAre("0123", StartsWith(failure), "0145"));
    }
}

TEST(PluginPlayers, TheMatchIsAbandonedAfterAHundredRestarts) {
    PositionPlayer player(setup_for(plugin("unruly"), {{"does", "exit"}}));
    const std::vector<std::string> replies = ask(player, std::vector(102, no_match));
    EXPECT_EQ(replies.at(100), "crash: exited with status 3");
    EXPECT_EQ(replies.at(101), "abandoned: not asked, after 100 restarts");
}

TEST(PluginPlayers, ATimeoutEndsTheMatchOnlyIfTheSetupSaysSo) {
    for (const bool stops : {false, true}) {
        PlayerSetup setup = setup_for(plugin("unruly"), {{"does", "spin"}});
        setup.limits.move_seconds = 0.2;
        setup.stop_at_timeout = stops;
        PositionPlayer player(setup);
        EXPECT_THAT(
            ask(player, {no_match, two_bulls}),
            ElementsAre(StartsWith("timeout: "), StartsWith(stops ? "abandoned: " : "0145")));
    }
}

TEST(PluginPlayers, MorePositionsThanFitInOneBatchAreAllAnswered) {
    PositionPlayer player(setup_for(plugin("naughty")));
    EXPECT_EQ(ask(player, std::vector(1500, two_bulls)), std::vector<std::string>(1500, "0145"));
}

TEST(PluginPlayers, TheReportHasTheOutputAndTheOptionsThatWereRead) {
    PositionPlayer player(setup_for(plugin("naughty"), {{"does", "print"}, {"unused", "1"}}));
    EXPECT_THAT(ask(player, {no_match}), ElementsAre("4567"));
    const PlayerReport report = player.finish();
    EXPECT_EQ(report.output, "hello\nto stderr\n");
    EXPECT_THAT(report.options_read, ElementsAre("does"));
    EXPECT_FALSE(report.drew_random);
}

TEST(PluginPlayers, OutputIsCutAt64KiB) {
    PositionPlayer player(setup_for(plugin("unruly"), {{"does", "flood"}}));
    EXPECT_THAT(ask(player, {no_match}), ElementsAre("4567"));
    EXPECT_EQ(player.finish().output.size(), 65'536);
}

TEST(PluginPlayers, DecliningIsUnsupportedAndFailingToLoadIsBroken) {
    PlayerSetup setup = setup_for(InstallPaths{build_dir()}.strategies() / "substitution.so");
    setup.setup.rules = Rules{.length = 3};
    const PlayerReport declined = PositionPlayer(setup).finish();
    EXPECT_EQ(declined.status, PlayerStatus::unsupported);
    EXPECT_THAT(declined.reason, StartsWith("needs 4 distinct digits"));
    const PlayerReport broken = PositionPlayer(setup_for(plugin("no_entry"))).finish();
    EXPECT_EQ(broken.status, PlayerStatus::broken);
    EXPECT_THAT(broken.reason, HasSubstr("exports no strategy"));
}

TEST(PluginPlayers, AWorkerThatFailsBeforeThePluginIsLoadedIsOurOwnFailure) {
    PlayerSetup setup = setup_for(plugin("naughty"));
    setup.worker.arguments = {"/bin/sh", "-c", "exit 9"};
    EXPECT_THAT([&] { PositionPlayer{setup}; },
                testing::ThrowsMessage<std::runtime_error>(
                    HasSubstr("cannot start a worker: exited with status 9")));
}

} // namespace
} // namespace bullpen::test::plugin_player_test
