// The functions of PositionServices that list the codes, the guesses and the candidates.
#include "players/player_report.hpp"
#include "players/plugin/worker/position_services.hpp"

#include <algorithm>

namespace bullpen::players {

const bullpen_code* PositionServices::codes(Node& /*node*/, std::size_t* count) {
    if (codes_.empty()) {
        rules_.fill(packed_codes(), codes_);
    }
    return give(codes_, count);
}

const bullpen_code* PositionServices::guesses(Node& node, std::size_t* count) {
    if (setup_.rules.has_hard_mode() && node.position.turns > 0) {
        // In the strict mode these are the codes that fit, which would give the candidates away.
        if (setup_.rules.is_strict()) {
            throw_if_withheld(Withheld::candidates,
                              "candidates, and so guesses too in the strict hard mode; sieve the "
                              "codes yourself");
        }
        if (!legal_guesses_) {
            legal_guesses_.emplace(setup_.rules);
        }
        if (node.guesses.empty()) {
            rules_.fill(legal_guesses_->after(std::span(path_).first(node.position.turns)),
                        node.guesses);
        }
        return give(node.guesses, count);
    }
    if (guesses_.empty()) {
        throw_if_not_listed();
        if (setup_.rules.count_guesses() == setup_.rules.count_secrets()) {
            return codes(node, count);
        }
        rules_.fill(setup_.rules.guesses(), guesses_);
    }
    return give(guesses_, count);
}

const bullpen_code* PositionServices::candidates(Node& node, std::size_t* count) {
    throw_if_withheld(Withheld::candidates,
                      setup_.withheld == Withheld::score
                          ? "candidates; sieve the codes yourself"
                          : "candidates; sieve the codes yourself, with score");
    if (node.candidates.empty()) {
        rules_.fill(packed_candidates(node), node.candidates);
    }
    return give(node.candidates, count);
}

const bullpen_code* PositionServices::give(const PluginArray& codes, std::size_t* count) const {
    *count = codes.size() / rules_.ints_in_code();
    return reinterpret_cast<const bullpen_code*>(codes.data());
}

void PositionServices::throw_if_not_listed() {
    if (!setup_.rules.can_be_listed()) {
        was_refused_list_ = true;
        throw std::runtime_error(std::string(too_large_to_list));
    }
}

std::span<const CodeId> PositionServices::packed_codes() {
    if (packed_codes_.empty()) {
        throw_if_not_listed();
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
