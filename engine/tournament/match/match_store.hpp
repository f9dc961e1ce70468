// The part of a results folder that is written match by match. Every write is atomic and there is
// no lock, so any number of runs, on any number of machines, may share one.
#pragma once

#include "tournament/match/match.hpp"

namespace bullpen::tournament {

class MatchStore {
public:
    explicit MatchStore(fs::path folder) : folder_(std::move(folder)) {}

    bool holds(const std::string& name) const;
    /// Throws std::runtime_error, naming the file, if it is missing or damaged. The rules
    /// are those that the match was played by.
    Match read(const std::string& name, const GameRules& rules) const;
    void write(const std::string& name, const Match& match, const GameRules& rules) const;

private:
    fs::path file_of(const std::string& name) const;

    fs::path folder_;
};

} // namespace bullpen::tournament
