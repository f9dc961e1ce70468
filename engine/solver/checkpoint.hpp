// Saves a search's best tree and the largest sets in its table, so that a later search can go on.
#pragma once

#include "solver/exact/search_state.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"

namespace bullpen::solver {

/// Any change to the rules or the objective gives another name.
std::string name_of_question(const GameRules& rules, const Objective& objective);

/// A folder is for one question. It has a file for each shard, and for each objective on the way.
struct CheckpointFolder {
    fs::path path;
    std::string question;
};

class Checkpoint {
public:
    Checkpoint(CheckpointFolder folder, SharedSearchState& shared, std::optional<Shard> shard);

    /// Fills the table, and returns the trees that were saved. A shard reads only its own file.
    /// Throws if a file is damaged or is for another question.
    std::vector<Tree> load() const;
    void save(const Tree& tree) const;

private:
    std::string checksum_of(std::string_view body) const;

    CheckpointFolder folder_;
    SharedSearchState& shared_;
    std::optional<Shard> shard_;
    std::string objective_;
    std::string prefix_; ///< of the names of this objective's files
    fs::path own_file_;
};

} // namespace bullpen::solver
