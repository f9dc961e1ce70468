#include "harness/workspace.hpp"
#include "sandbox/budget.hpp"
#include "sandbox/process/process.hpp"

#include <fcntl.h>

#include <csignal>
#include <deque>
#include <thread>

namespace bullpen::test::process_test {
namespace {

using namespace sandbox;

Command script(const std::string& text) {
    return {.arguments = {"/bin/sh", "-c", text}};
}

const Command sleeps = script("kill -STOP $$");
const Command computes = script("while :; do :; done");

/// Only ctest's own limit ends a wait, so that a busy machine fails no test.
void wait_until(const std::function<bool()>& condition) {
    while (!condition()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

ExitStatus run_to_end(const Command& command) {
    const Process process(command);
    wait_until([&] { return process.exit_status().has_value(); });
    return process.exit_status().value_or(ExitStatus{});
}

std::string message_of(const std::optional<referee::Failure>& failure) {
    return failure && failure->verdict == Verdict::timeout ? failure->message : "no timeout";
}

TEST(ChildProcess, ReportsItsStatusOrItsSignal) {
    EXPECT_EQ(run_to_end(script("exit 7")).status, 7);
    EXPECT_EQ(run_to_end(script("exit 7")).signal, 0);
    EXPECT_EQ(run_to_end(script("kill -TERM $$")).signal, SIGTERM);
}

TEST(ChildProcess, GetsOnlyTheGivenFolderVariablesAndDescriptors) {
    const Workspace workspace;
    const Descriptor out(open(workspace.write("out", "").c_str(), O_WRONLY));
    const Descriptor other(fcntl(out.get(), F_DUPFD, 50));
    Command command = script("test -f out && echo here $GIVEN ${HOME-unset}; test -e /dev/fd/" +
                             std::to_string(other.get()));
    command.environment = {"GIVEN=yes"};
    command.folder = workspace.path();
    command.descriptors = {out.get()};
    EXPECT_EQ(run_to_end(command).status, 1);
    EXPECT_EQ(workspace.read("out"), "here yes unset\n");
    command.inherit = true;
    EXPECT_EQ(run_to_end(command).status, 0);
}

TEST(ChildProcess, AMissingProgramIsNamed) {
    EXPECT_THAT(
        [] { Process({.arguments = {"/no/such/program"}}); },
        testing::ThrowsMessage<std::system_error>(HasSubstr("cannot start /no/such/program")));
}

TEST(ChildProcess, IsKilledWithItsObject) {
    std::optional<Process> process(std::in_place, sleeps);
    const pid_t id = process->id();
    wait_until([&] { return process->is_asleep(); });
    EXPECT_FALSE(process->exit_status().has_value());
    process.reset();
    EXPECT_EQ(kill(id, 0), -1);
}

TEST(BudgetRules, AGuessCanRunOutOfTimeButLoadingCountsOnlyForTheMatch) {
    Budget budget({.move_seconds = 0.01});
    const Process worker(computes);
    Budget::Account account(budget, worker, 0);
    wait_until([&] { return worker.cpu_seconds() > 0.02; });
    EXPECT_EQ(message_of(account.check()), "no timeout");
    account.begin_guess();
    const double start = worker.cpu_seconds();
    wait_until([&] { return worker.cpu_seconds() > start + 0.02; });
    EXPECT_EQ(message_of(account.check()), "took more than 0.01 s of CPU time for one guess");
    EXPECT_FALSE(budget.is_spent());
}

TEST(BudgetRules, AnEndedWorkersTimeStillCountsForTheMatch) {
    Budget budget({.match_seconds = 0.03});
    {
        Process first(computes);
        const Budget::Account account(budget, first, 0);
        wait_until([&] { return first.cpu_seconds() > 0.04; });
        first.kill();
    }
    EXPECT_GT(budget.cpu_seconds(), 0.03);
    const Process second(sleeps);
    EXPECT_EQ(message_of(Budget::Account(budget, second, 0).check()),
              "used up the match's 0.03 s of CPU time");
    EXPECT_TRUE(budget.is_spent());
}

TEST(BudgetRules, SleepMayLastTwiceTheLimitAndOneSecondMore) {
    Budget budget({.move_seconds = 5, .match_seconds = 10});
    const Process worker(sleeps);
    Budget::Account account(budget, worker, 0);
    account.begin_guess();
    account.count_sleep(11);
    EXPECT_EQ(message_of(account.check()), "no timeout");
    account.count_sleep(1);
    EXPECT_EQ(message_of(account.check()), "slept or waited for more than 11 s");
    account.begin_guess();
    account.count_sleep(9);
    EXPECT_EQ(message_of(account.check()), "no timeout");
    account.count_sleep(1);
    EXPECT_EQ(message_of(account.check()), "slept or waited for more than 21 s in the match");
    EXPECT_TRUE(budget.is_spent());
}

/// It uses what a test tells it to.
struct MadeUpProcess : MeasuredProcess {
    double seconds = 0;
    std::uint64_t bytes = 0;

    pid_t id() const override { return -1; }
    double cpu_seconds() const override { return seconds; }
    bool is_asleep() const override { return true; }
    std::uint64_t memory_bytes() const override { return bytes; }
};

TEST(BudgetRules, ALateSampleCountsAtMostTwoTicksOfSleep) {
    Budget budget({.move_seconds = 0.01});
    ASSERT_EQ(budget.tick(), std::chrono::milliseconds(1));
    const MadeUpProcess worker;
    Budget::Account account(budget, worker, 0);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    EXPECT_DOUBLE_EQ(account.sample_sleep(), 0.002);
}

TEST(BudgetRules, OnlyTheTimeThatTheStartReallyTookIsFree) {
    for (const auto& [still_free, charged] : {std::pair(0, 0.75), {2, 0.5}, {100, 0.375}}) {
        Budget budget({});
        MadeUpProcess program;
        Budget::Account account(budget, program, 0, 0.5);
        program.seconds = 0.125;
        account.end_start(still_free);
        program.seconds = 0.875;
        account.check();
        EXPECT_DOUBLE_EQ(budget.cpu_seconds(), charged);
    }
}

TEST(BudgetRules, TheEnginesWorkForAnEntryIsTheEntrysTime) {
    Budget budget({});
    const auto work = [] {
        for (const double end = own_cpu_seconds() + 0.02; own_cpu_seconds() < end;) {
        }
    };
    work();
    EXPECT_EQ(budget.cpu_seconds(), 0);
    {
        const Budget::EngineWork counted(budget);
        work();
    }
    EXPECT_GE(budget.cpu_seconds(), 0.02);
}

TEST(BudgetRules, EachProcessHasTheWholeMemoryAndTheCopiesHaveThreeTimesThat) {
    Budget budget({.memory_mib = 100});
    MadeUpProcess program;
    program.bytes = 90 << 20;
    std::deque<Budget::Account> accounts;
    for (int copies = 1; copies <= 4; ++copies) {
        EXPECT_FALSE(accounts.emplace_back(budget, program, 100 << 20).check());
        EXPECT_EQ(budget.has_room_for_a_copy(), copies <= 3);
    }
    program.bytes = 101 << 20;
    EXPECT_EQ(accounts.back().check()->verdict, Verdict::memory);
}

} // namespace
} // namespace bullpen::test::process_test
