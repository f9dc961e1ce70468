#include "harness/workspace.hpp"
#include "players/position_player.hpp"
#include "support/install_paths.hpp"

#include <thread>

namespace bullpen::test::time_limits_test {
namespace {

using namespace players;

TEST(TimeLimits, WaitingForABusyEngineIsNotSleep) {
    const InstallPaths paths{build_dir()};
    const fs::path sieve = paths.strategies() / "sieve.so";
    // The match allows 1.6 s of sleep, and the worker waits 2 s for its requests.
    PositionPlayer player({.worker = {.arguments = {paths.worker()}},
                           .setup = {.library = sieve},
                           .limits = {.match_seconds = 0.3}});
    const std::vector<PackedHistory> root(1);
    for (int batch = 0; batch < 50; ++batch) {
        std::this_thread::sleep_for(std::chrono::milliseconds(40));
        ASSERT_TRUE(std::holds_alternative<Code>(player.ask(root).at(0))) << batch;
    }
}

} // namespace
} // namespace bullpen::test::time_limits_test
