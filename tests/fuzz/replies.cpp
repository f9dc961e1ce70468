// Whatever a worker writes, the engine gets replies that it can judge, or a failure.
#include "players/plugin/replies.hpp"

#include <cstdlib>

namespace bullpen {
namespace {

using namespace referee;
using namespace sandbox;
using namespace players;

void read_as(ReplyReader::Request request, std::size_t wanted, std::string_view notes) {
    const WorkerSetup setup{.options = {{"a", "1"}}};
    PlayerReport player_report;
    ReplyReader reader(request, wanted, setup, player_report);
    reader.read(notes);
    // A failure belongs to the position after the last reply, so there must be one.
    if (reader.replies().size() + (reader.failure() ? 1 : 0) > wanted ||
        player_report.options_read.size() > setup.options.size() ||
        player_report.description.size() > max_message_size) {
        std::abort();
    }
    for (const Reply& reply : reader.replies()) {
        const Code* guess = std::get_if<Code>(&reply);
        const std::optional<CodeId> id = legal_guess(reply, {}, setup.rules);
        if (id && setup.rules.code(*id) != *guess) {
            std::abort();
        }
    }
}

} // namespace
} // namespace bullpen

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using Request = bullpen::ReplyReader::Request;
    const std::string_view notes(reinterpret_cast<const char*>(data), size);
    bullpen::read_as(Request::setup, 1, notes);
    bullpen::read_as(Request::load, 1, notes);
    bullpen::read_as(Request::batch, 3, notes);
    return 0;
}
