// The position that a plugin is given, and the functions behind it.
#pragma once

#include "game/plugin_rules.hpp"
#include "players/plugin/requests.hpp"
#include "search/candidate_tree.hpp"
#include "search/legal_guesses.hpp"
#include "search/search.hpp"
#include "support/random.hpp"

#include <deque>
#include <map>
#include <set>

namespace bullpen::players {

/// Everything is computed when it is first asked for, so a plugin pays only for what it uses.
class PositionServices {
public:
    /// Starts at the empty history. `exchange` hands the engine our messages, and waits for its
    /// next request. It is set only if a loop may wait for its answers.
    PositionServices(WorkerSetup setup, sandbox::SharedMemory& shared_memory,
                     void (*exchange)() = nullptr);
    PositionServices(const PositionServices&) = delete;
    PositionServices& operator=(const PositionServices&) = delete;

    /// Call this before the plugin gets a position.
    void set_room_in_codes(int symbols);

    /// Moves on to the next position of a batch.
    void advance(ByteReader& batch);
    const bullpen_position* position() const { return &current_.position; }

    void send_guess(const bullpen_code* guess);
    /// Whether the plugin has asked at this position for a list that the game is too large for.
    bool was_refused_list() const { return was_refused_list_; }

    void explain(const char* reason);
    const char* reason() const { return reason_.c_str(); }

private:
    /// A position on the current path, and what has been computed for it.
    struct Node {
        bullpen_position position{};
        std::optional<std::span<const CodeId>> packed{};
        PluginArray candidates{};
        PluginArray guesses{}; ///< only in a hard mode
        /// The results of `sample`, by its n and the random numbers that chose them.
        std::map<std::vector<std::uint64_t>, PluginArray> samples{};
        std::optional<RandomStream> stream{};
        /// The results of best_guess, by the cost's label and function.
        std::map<std::pair<std::uint64_t, std::uintptr_t>, CodeId> best{};

        // In an earlier node: its candidates, split into parts. One part belongs to the next node.
        CodeId split_by = 0;
        std::vector<CodeId> split{};
        std::vector<search::Part> parts{};
    };

    // These are the functions of bullpen_position, but may throw.
    const bullpen_code* codes(Node& node, std::size_t* count);
    const bullpen_code* guesses(Node& node, std::size_t* count);
    const bullpen_code* candidates(Node& node, std::size_t* count);
    const bullpen_code* sample(Node& node, std::size_t n, std::size_t* count);
    std::uint64_t random(Node& node, std::uint64_t n);
    const char* option(Node& node, const char* name);
    std::size_t parts(Node& node, const bullpen_code* guess, std::int32_t* sizes);
    bullpen_status best_guess(Node& node, const bullpen_cost* cost, bullpen_code* guess);
    const bullpen_position* earlier(Node& node, std::size_t turns);
    bullpen_status score(Node& node, const bullpen_code* guess, const bullpen_code* secret,
                         bullpen_answer* answer, bullpen_marks* marks);
    std::int32_t fits(Node& node, const bullpen_code* code);
    std::int32_t begin_loop(Node& node);
    const bullpen_position* ask(Node& node, const bullpen_code* guess);

    /// Lets C call a method; if that throws, the call returns `Failed`.
    template <auto Method, auto Failed, class... Arguments>
    static auto call(const bullpen_position* self, Arguments... arguments) noexcept;

    const bullpen_code* give(const PluginArray& codes, std::size_t* count) const;
    PluginArray sample_of_list(Node& node, std::span<const std::uint64_t> drawn);
    PluginArray sample_by_search(const Node& node, std::size_t n, std::uint64_t seed) const;
    void throw_if_not_listed();
    void throw_if_withheld(Withheld level, const char* what) const;
    std::span<const CodeId> packed_codes();
    std::span<const CodeId> packed_candidates(Node& node);
    std::span<const CodeId> part_of(Node& node, std::span<const CodeId> packed, PackedTurn turn);

    WorkerSetup setup_;
    sandbox::SharedMemory& shared_memory_;
    void (*exchange_)();
    PluginRules rules_;
    search::Splitter splitter_;
    std::vector<CodeId> packed_codes_;
    PluginArray codes_;
    PluginArray guesses_;
    std::optional<search::CandidateTree> tree_;
    std::optional<search::Search> search_;
    std::optional<search::LegalGuesses> legal_guesses_;
    std::set<std::string> options_read_;
    bool drew_random_ = false;
    bool is_loop_ = false;

    // Of the current position.
    PackedHistory path_;
    PluginArray history_;
    std::vector<bullpen_marks> marks_;
    Node current_;
    std::string reason_;
    bool was_refused_list_ = false;
    /// Indexed by number of turns. Positions that are asked in a row share most of their history,
    /// so a node stays for as long as it is on the path. In a deque, nodes never move.
    std::deque<Node> earlier_;
};

} // namespace bullpen::players
