#include "tournament/match/match_store.hpp"

#include "support/text.hpp"
#include "tournament/match/match_file.hpp"

#include <fmt/format.h>

namespace bullpen::tournament {
namespace {

constexpr std::size_t largest_match = std::size_t{1} << 32;

} // namespace

bool MatchStore::holds(const std::string& name) const {
    return fs::exists(file_of(name));
}

Match MatchStore::read(const std::string& name, const GameRules& rules) const {
    if (!holds(name)) {
        throw std::runtime_error(printable(file_of(name).string()) +
                                 " is missing; run the tournament again");
    }
    try {
        return decode_match(read_file(file_of(name), largest_match), name, rules);
    } catch (const Malformed& error) {
        throw std::runtime_error(
            fmt::format("{} is damaged: {}", printable(file_of(name).string()), error.what()));
    }
}

void MatchStore::write(const std::string& name, const Match& match, const GameRules& rules) const {
    make_folder(folder_ / "matches");
    write_atomically(file_of(name), encode_match(match, name, rules));
}

fs::path MatchStore::file_of(const std::string& name) const {
    return folder_ / "matches" / (name + ".match");
}

} // namespace bullpen::tournament
