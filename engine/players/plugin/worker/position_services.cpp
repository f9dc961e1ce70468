#include "players/plugin/worker/position_services.hpp"

#include "sandbox/inside/crash_report.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <exception>

namespace bullpen::players {
namespace {

PositionServices& services_of(const bullpen_position* self) {
    return *static_cast<PositionServices*>(self->worker);
}

/// A plugin explains an exception while it handles it. The address sanitizer knows where that
/// exception was allocated, which is where it was thrown. author/check/crash_site.cpp asks for
/// this.
void print_origin_of_exception() {
    const std::exception_ptr thrown = std::current_exception();
    if (!thrown || std::getenv("BULLPEN_FIND_THROW") == nullptr) {
        return;
    }
    if (void* describe = dlsym(RTLD_DEFAULT, "__asan_describe_address")) {
        void* object = nullptr; // In the Itanium ABI, an exception_ptr is just this address.
        std::memcpy(static_cast<void*>(&object), static_cast<const void*>(&thrown), sizeof object);
        reinterpret_cast<void (*)(void*)>(describe)(object);
    }
}

} // namespace

template <auto Method, auto Failed, class... Arguments>
auto PositionServices::call(const bullpen_position* self, Arguments... arguments) noexcept {
    PositionServices& services = services_of(self);
    Node& node =
        self->turns == services.path_.size() ? services.current_ : services.earlier_[self->turns];
    using Result = decltype((services.*Method)(node, arguments...));
    try {
        return (services.*Method)(node, arguments...);
    } catch (const std::bad_alloc&) {
        sandbox::exit_out_of_memory();
    } catch (const std::exception& error) {
        services.explain(error.what());
    }
    return static_cast<Result>(Failed);
}

PositionServices::PositionServices(WorkerSetup setup, sandbox::SharedMemory& shared_memory,
                                   void (*exchange)())
    : setup_(std::move(setup)), shared_memory_(shared_memory), exchange_(exchange),
      rules_(setup_.rules), splitter_(setup_.rules) {
    current_.position = {
        .size = sizeof(bullpen_position),
        .worker = this,
        .rules = rules_.raw(),
        .history = nullptr,
        .turns = 0,
        .codes = call<&PositionServices::codes, nullptr>,
        .candidates = call<&PositionServices::candidates, nullptr>,
        .random = call<&PositionServices::random, 0>,
        .option = call<&PositionServices::option, nullptr>,
        .parts = call<&PositionServices::parts, 0>,
        .best_guess = call<&PositionServices::best_guess, BULLPEN_ERROR>,
        .explain = [](const bullpen_position* self,
                      const char* reason) { services_of(self).explain(reason); },
        .reason = [](const bullpen_position* self) { return services_of(self).reason(); },
        .earlier = call<&PositionServices::earlier, nullptr>,
        .begin_loop = call<&PositionServices::begin_loop, 0>,
        .ask = call<&PositionServices::ask, nullptr>,
        .guesses = call<&PositionServices::guesses, nullptr>,
        .marks = nullptr,
        .score = call<&PositionServices::score, BULLPEN_ERROR>,
        .fits = call<&PositionServices::fits, -1>,
        .sample = call<&PositionServices::sample, nullptr>};
    if (setup_.rules.has_marks()) {
        marks_.resize(sandbox::max_guesses);
        current_.position.marks = marks_.data();
    }
    reason_.reserve(sandbox::max_message_size); // so that `explain` can't fail
}

void PositionServices::set_room_in_codes(int symbols) {
    rules_.set_room(symbols);
    if (exchange_ != nullptr) { // A loop may keep its view of the history.
        history_.reserve(sandbox::max_guesses * rules_.ints_in_turn());
    }
}

void PositionServices::send_guess(const bullpen_code* guess) {
    const auto send = [&](const bullpen_code& code, std::size_t symbols) {
        sandbox::send_message(shared_memory_, sandbox::WorkerMessage::Kind::guess,
                              {reinterpret_cast<const char*>(&code), (1 + symbols) * sizeof(int)});
    };
    if (guess->length == setup_.rules.length()) {
        send(*guess, guess->length);
    } else { // It may claim more symbols than it has room for.
        const Code code = rules_.read(guess);
        send(code.raw(), code.raw().length < 0 ? 0 : code.size());
    }
}

void PositionServices::advance(ByteReader& batch) {
    const std::size_t shared = read_position(batch, setup_.rules, path_);
    history_.resize(path_.size() * rules_.ints_in_turn());
    for (std::size_t turn = shared; turn < path_.size(); ++turn) {
        if (!marks_.empty()) {
            marks_.at(turn) = rules_.marks(path_[turn].answer);
        }
        rules_.write(path_[turn], &history_[turn * rules_.ints_in_turn()]);
    }
    current_.position.history = reinterpret_cast<const bullpen_turn*>(history_.data());
    current_.position.turns = path_.size();
    current_.samples.clear();
    was_refused_list_ = false;
    current_.packed.reset();
    current_.candidates.clear();
    current_.guesses.clear();
    current_.stream.reset();
    current_.best.clear();
    reason_.clear();

    earlier_.resize(std::min(earlier_.size(), shared + 1));
    for (Node& node : earlier_) {
        node.position.history = current_.position.history;
        node.stream.reset();
    }
}

const bullpen_position* PositionServices::earlier(Node& node, std::size_t turns) {
    if (turns >= node.position.turns) {
        return turns == node.position.turns ? &node.position : nullptr;
    }
    while (earlier_.size() <= turns) {
        bullpen_position position = current_.position;
        position.turns = earlier_.size();
        earlier_.push_back({.position = position});
    }
    return &earlier_[turns].position;
}

std::int32_t PositionServices::begin_loop(Node& /*node*/) {
    if (!std::exchange(is_loop_, true)) {
        sandbox::send_message(shared_memory_, sandbox::WorkerMessage::Kind::is_loop);
    }
    return exchange_ != nullptr ? 1 : 0;
}

const bullpen_position* PositionServices::ask(Node& node, const bullpen_code* guess) {
    if (exchange_ == nullptr || &node != &current_) {
        return nullptr;
    }
    send_guess(guess);
    // The loop may keep the lists that it was given.
    earlier_.push_back({.position = current_.position,
                        .candidates = std::move(current_.candidates),
                        .guesses = std::move(current_.guesses),
                        .samples = std::move(current_.samples)});
    exchange_();
    ByteReader request(shared_memory_.request());
    advance(request);
    errno = 0; // sandbox/inside/crash_report.cpp reads it
    return position();
}

std::uint64_t PositionServices::random(Node& node, std::uint64_t n) {
    if (!std::exchange(drew_random_, true)) {
        sandbox::send_message(shared_memory_, sandbox::WorkerMessage::Kind::drew_random);
    }
    if (!node.stream) {
        std::string label;
        for (const PackedTurn& turn : std::span(path_).first(node.position.turns)) {
            setup_.rules.put_turn(label, turn);
        }
        node.stream.emplace(setup_.key, label);
    }
    return n == 0 ? 0 : node.stream->below(n);
}

const char* PositionServices::option(Node& /*node*/, const char* name) {
    const auto found = setup_.options.find(name);
    if (found == setup_.options.end()) {
        return nullptr;
    }
    if (options_read_.insert(found->first).second) {
        sandbox::send_message(shared_memory_, sandbox::WorkerMessage::Kind::read_option, name);
    }
    return found->second.c_str();
}

std::size_t PositionServices::parts(Node& node, const bullpen_code* guess, std::int32_t* sizes) {
    throw_if_withheld(Withheld::search,
                      "parts and best_guess; count the parts yourself, with score");
    const Code code = rules_.read(guess);
    if (const std::string why = setup_.rules.why_no_guess(code); !why.empty()) {
        throw std::invalid_argument("parts needs a legal guess, and \"" + code.text() + "\" " +
                                    why);
    }
    const std::span<const search::Part> parts = splitter_.measure(packed_candidates(node), code);
    std::ranges::transform(parts, sizes, &search::Part::size);
    std::sort(sizes, sizes + parts.size(), std::greater());
    return parts.size();
}

bullpen_status PositionServices::best_guess(Node& node, const bullpen_cost* cost,
                                            bullpen_code* guess) {
    throw_if_withheld(Withheld::search,
                      "parts and best_guess; count the parts yourself, with score");
    const bool by_part = cost->kind == BULLPEN_COST_SUM || cost->kind == BULLPEN_COST_MAX;
    if (by_part ? cost->of_part == nullptr
                : cost->kind != BULLPEN_COST_WHOLE || cost->of_parts == nullptr) {
        throw std::invalid_argument("the cost lacks the function that its kind names");
    }
    if (!search_) {
        search_.emplace(setup_.rules, packed_codes());
    }
    const auto find = [&] {
        return search_->best_guess(std::span(path_).first(node.position.turns),
                                   packed_candidates(node), *cost);
    };
    const std::pair key(cost->label, by_part ? reinterpret_cast<std::uintptr_t>(cost->of_part)
                                             : reinterpret_cast<std::uintptr_t>(cost->of_parts));
    if (cost->label != 0 && !node.best.contains(key)) {
        node.best[key] = find();
    }
    rules_.write(setup_.rules.code(cost->label != 0 ? node.best[key] : find()), guess);
    return BULLPEN_OK;
}

bullpen_status PositionServices::score(Node& /*node*/, const bullpen_code* guess,
                                       const bullpen_code* secret, bullpen_answer* answer,
                                       bullpen_marks* marks) {
    throw_if_withheld(Withheld::score, "score; write that function yourself");
    const AnswerId id = rules_.answer(guess, secret);
    *answer = rules_.counts(id);
    if (marks != nullptr) {
        *marks = rules_.marks(id);
    }
    return BULLPEN_OK;
}

std::int32_t PositionServices::fits(Node& node, const bullpen_code* code) {
    throw_if_withheld(Withheld::candidates, "fits; compare the answers yourself");
    bool is_fitting = code->length == setup_.rules.length();
    for (std::size_t turn = 0; is_fitting && turn < node.position.turns; ++turn) {
        const std::int32_t* guess = &history_[turn * rules_.ints_in_turn()];
        is_fitting =
            rules_.answer(reinterpret_cast<const bullpen_code*>(guess), code) == path_[turn].answer;
    }
    return is_fitting ? 1 : 0;
}

void PositionServices::explain(const char* reason) {
    print_origin_of_exception();
    reason_ =
        std::string_view(reason != nullptr ? reason : "").substr(0, sandbox::max_message_size);
}

void PositionServices::throw_if_withheld(Withheld level, const char* what) const {
    if (setup_.withheld >= level) {
        throw std::runtime_error(std::string("this assignment withholds ") + what);
    }
}

} // namespace bullpen::players
