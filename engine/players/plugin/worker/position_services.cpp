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
      rules_(setup_.rules.for_plugins()), splitter_(setup_.rules) {
    current_.position = {
        .size = sizeof(bullpen_position),
        .worker = this,
        .rules = &rules_,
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
        .guesses = call<&PositionServices::guesses, nullptr>};
    if (exchange_ != nullptr) {
        history_.reserve(sandbox::max_guesses); // a loop may keep its view of the history
    }
    reason_.reserve(sandbox::max_message_size); // so that `explain` can't fail
}

void PositionServices::advance(ByteReader& batch) {
    const std::size_t shared = read_position(batch, path_);
    history_.resize(shared);
    while (history_.size() < path_.size()) {
        history_.push_back(setup_.rules.turn_for_plugins(path_[history_.size()]));
    }
    current_.position.history = reinterpret_cast<const bullpen_turn*>(history_.data());
    current_.position.turns = history_.size();
    current_.packed.reset();
    current_.candidates.clear();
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
    sandbox::send_message(shared_memory_, sandbox::WorkerMessage::Kind::guess,
                          {reinterpret_cast<const char*>(guess), sizeof *guess});
    // The loop may keep the list of candidates that it was given.
    earlier_.push_back(
        {.position = current_.position, .candidates = std::move(current_.candidates)});
    exchange_();
    ByteReader request(shared_memory_.request());
    advance(request);
    errno = 0; // sandbox/inside/crash_report.cpp reads it
    return position();
}

const bullpen_code* PositionServices::codes(Node& /*node*/, std::size_t* count) {
    if (codes_.empty()) {
        setup_.rules.fill_for_plugins(packed_codes(), codes_);
    }
    *count = codes_.size();
    return codes_.data();
}

const bullpen_code* PositionServices::guesses(Node& /*node*/, std::size_t* count) {
    if (guesses_.empty()) {
        setup_.rules.fill_for_plugins(setup_.rules.guesses(), guesses_);
    }
    *count = guesses_.size();
    return guesses_.data();
}

const bullpen_code* PositionServices::candidates(Node& node, std::size_t* count) {
    throw_if_withheld(Withheld::candidates,
                      setup_.withheld == Withheld::score
                          ? "candidates; sieve the codes yourself"
                          : "candidates; sieve the codes yourself, with score");
    if (node.candidates.empty()) {
        setup_.rules.fill_for_plugins(packed_candidates(node), node.candidates);
    }
    *count = node.candidates.size();
    return node.candidates.data();
}

std::uint64_t PositionServices::random(Node& node, std::uint64_t n) {
    if (!std::exchange(drew_random_, true)) {
        sandbox::send_message(shared_memory_, sandbox::WorkerMessage::Kind::drew_random);
    }
    if (!node.stream) {
        std::string label;
        for (const PackedTurn& turn : std::span(path_).first(node.position.turns)) {
            put(label, turn.guess);
            put(label, turn.answer);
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
    const Code code(*guess);
    const std::optional<CodeId> id = setup_.rules.guess_id(code);
    if (!id) {
        throw std::invalid_argument("parts needs a legal guess, and \"" + code.text() + "\" " +
                                    setup_.rules.why_no_guess(code));
    }
    const std::span<const search::Part> parts = splitter_.measure(packed_candidates(node), *id);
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
        return search_->best_guess(std::span(history_).first(node.position.turns),
                                   packed_candidates(node), *cost);
    };
    const std::pair key(cost->label, by_part ? reinterpret_cast<std::uintptr_t>(cost->of_part)
                                             : reinterpret_cast<std::uintptr_t>(cost->of_parts));
    if (cost->label != 0 && !node.best.contains(key)) {
        node.best[key] = find();
    }
    *guess = setup_.rules.code(cost->label != 0 ? node.best[key] : find()).raw();
    return BULLPEN_OK;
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

std::span<const CodeId> PositionServices::packed_codes() {
    if (packed_codes_.empty()) {
        packed_codes_ = setup_.rules.secrets();
    }
    return packed_codes_;
}

std::span<const CodeId> PositionServices::packed_candidates(Node& node) {
    if (node.packed) {
        return *node.packed;
    }
    if (&node == &current_) {
        if (!tree_) {
            tree_.emplace(setup_.rules, packed_codes());
        }
        return node.packed.emplace(tree_->at(path_));
    }
    // Asking the tree for an earlier node would undo all of its splits below that node.
    std::span<const CodeId> packed = earlier_.front().packed.emplace(packed_codes());
    for (std::size_t turns = 1; turns <= node.position.turns; ++turns) {
        auto& known = earlier_[turns].packed;
        packed =
            known ? *known : known.emplace(part_of(earlier_[turns - 1], packed, path_[turns - 1]));
    }
    return packed;
}

/// Those of an earlier node's candidates that fit one more turn.
std::span<const CodeId> PositionServices::part_of(Node& node, std::span<const CodeId> packed,
                                                  PackedTurn turn) {
    if (node.parts.empty() || node.split_by != turn.guess) {
        node.split_by = turn.guess;
        node.split.assign(packed.begin(), packed.end());
        const std::span<const search::Part> parts = splitter_.split(node.split, turn.guess);
        node.parts.assign(parts.begin(), parts.end());
    }
    const auto part = std::ranges::find(node.parts, turn.answer, &search::Part::answer);
    if (part == node.parts.end()) {
        return {};
    }
    return std::span(node.split).subspan(part->begin, part->size);
}

} // namespace bullpen::players
