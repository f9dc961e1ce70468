// An existing course's Wordle class is graded unchanged, behind the driver that the manual shows.
#include "harness/machine.hpp"
#include "harness/word_game.hpp"

namespace bullpen::test::word_driver_test {
namespace {

TEST_F(WordGame, AClassThatReadsItsOwnListAndGuessesAnyLettersPlaysBehindADriver) {
    if (!has_python()) {
        GTEST_SKIP() << "this machine lacks Python's headers or library";
    }
    const std::string page = read(source_dir() / "docs/teaching.md");
    const std::size_t start = page.find("from guesser import");
    write("driver.py", page.substr(start, page.find("```", start) - start));
    write("class/ann/guesser.py", R"(class Guesser:
    def __init__(self):
        self.word_list = open("words.txt").read().split()

    def restart_game(self):
        self.left, self.last = self.word_list, None

    def get_guess(self, result):
        if self.last is None:
            self.last = "aeior"
        else:
            self.left = [w for w in self.left if w != self.last and all(
                (r == c) if r.isalpha() else (g != c) for r, g, c in zip(result, self.last, w))]
            self.last = self.left[0]
        return self.last
)");
    write("hidden.csv", "crane\nelder\nreact\n");
    set_rules("answer = 'marks'\nfree_guesses = true\n[assignment]\nlanguages = ['python']\n"
              "provide = ['driver.py', 'words.txt']\nmain = 'driver.py'\n"
              "[[criterion]]\nmetric = 'mean'\nfull = 2\npoints = 10\nsecrets.file = 'hidden.csv'");
    grade();
    // After aeior, each of the three secrets is the first word that keeps the bulls.
    EXPECT_EQ(grades(), (CsvRow{{"ann", "10"}})) << read("out/feedback/ann.txt");
}

} // namespace
} // namespace bullpen::test::word_driver_test
