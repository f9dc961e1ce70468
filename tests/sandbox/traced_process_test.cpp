#include "sandbox/trace/traced_process.hpp"

#include <gtest/gtest.h>

#include <csignal>

namespace bullpen::test::traced_process_test {
namespace {

using sandbox::TracedProcess;

// Tracing begins before the end of that exec in only a few of a hundred starts.
TEST(TracedProcess, TheWorkersOwnExecIsNotTheStartOfAProgram) {
    for (int start = 0; start < 1000; ++start) {
        sandbox::Process worker({.arguments = {"/bin/sleep", "100"}});
        TracedProcess traced(worker, {});
        kill(worker.id(), SIGTERM);
        while (traced.run() == TracedProcess::Event::tick) {
        }
        ASSERT_EQ(traced.exit_status().signal, SIGTERM);
        ASSERT_FALSE(traced.has_started()) << "at start " << start;
    }
}

} // namespace
} // namespace bullpen::test::traced_process_test
