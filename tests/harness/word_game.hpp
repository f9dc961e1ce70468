// A small word game for the tests that run the real program.
#pragma once

#include "harness/course.hpp"

namespace bullpen::test {

class WordGame : public Course {
protected:
    WordGame() {
        write("words.txt", "abide\ncrane\ncynic\nelder\nerror\nslate\nspeed\ntrace\nreact\n");
        write("more.txt", "candy\ncecum\nfuzzy\n");
        set_rules("answer = 'marks'");
    }

    /// Writes a.toml. More tables may follow the rules.
    void set_rules(const std::string& rules) const {
        write("a.toml", "[rules]\nwords = 'words.txt'\nmore_guesses = 'more.txt'\n" + rules + '\n');
    }

    /// The standing of one strategy in the game of a.toml.
    json play_all(const std::string& strategy) const {
        return run({strategy, "--config", "a.toml"}).at("standings").at(0);
    }
};

} // namespace bullpen::test
