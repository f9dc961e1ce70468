#include "players/plugin/replies.hpp"

#include "sandbox/failures.hpp"

#include <algorithm>

namespace bullpen::players {
namespace {

Code code_in_message(std::string_view body) {
    ByteReader reader(body);
    bullpen_code code{.length = reader.take<int>(), .digits = {}};
    const std::string_view symbols =
        reader.take_bytes(std::clamp(code.length, 0, BULLPEN_MAX_LENGTH) * sizeof(int));
    std::ranges::copy(symbols, reinterpret_cast<char*>(code.digits));
    return Code(code);
}

} // namespace

ReplyReader::ReplyReader(Request request, std::size_t wanted, const WorkerSetup& setup,
                         PlayerReport& report)
    : request_(request), wanted_(wanted), setup_(setup), report_(report) {
    // With one size for all batches, each gets the memory of the last, and touches no new page.
    replies_.reserve(wanted > 1 ? max_batch_size : 1);
}

void ReplyReader::read(std::string_view messages) {
    try {
        for (ByteReader reader(messages); !done() && !reader.empty();) {
            take(sandbox::read_message(reader));
        }
    } catch (const Malformed& error) {
        fail(sandbox::broken_reply(error));
    }
}

void ReplyReader::take(const sandbox::WorkerMessage& message) {
    using Kind = sandbox::WorkerMessage::Kind;
    switch (message.kind) {
    case Kind::ready:
    case Kind::loaded:
        expect(message.kind == Kind::ready ? Request::setup : Request::load);
        replies_.emplace_back();
        break;
    case Kind::setup_failed:
    case Kind::declined:
    case Kind::broken:
        expect(message.kind == Kind::setup_failed ? Request::setup : Request::load);
        declined_ = message.kind == Kind::declined;
        fail({Verdict::error, std::string(message.body)});
        break;
    case Kind::guess:
        expect(Request::batch);
        replies_.emplace_back(code_in_message(message.body));
        break;
    case Kind::error:
        expect(Request::batch);
        replies_.emplace_back(referee::Failure{Verdict::error, std::string(message.body)});
        break;
    case Kind::out_of_memory:
        fail(sandbox::out_of_memory(setup_.policy.memory_bytes));
        break;
    case Kind::forbidden:
        fail(sandbox::forbidden_call(ByteReader(message.body).take<int>()));
        break;
    case Kind::description:
        expect(Request::load);
        report_.description = message.body;
        break;
    case Kind::is_loop:
        report_.is_loop = true;
        break;
    case Kind::needs_list:
        report_.needs_list = !setup_.rules.can_be_listed();
        break;
    case Kind::drew_random:
        report_.drew_random = true;
        break;
    case Kind::read_option:
        if (const std::string name(message.body); setup_.options.contains(name)) {
            report_.options_read.insert(name);
        }
        break;
    }
}

void ReplyReader::expect(Request request) const {
    if (request != request_) {
        throw Malformed("it is out of turn");
    }
}

} // namespace bullpen::players
