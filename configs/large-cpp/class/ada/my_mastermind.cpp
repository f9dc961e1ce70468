// Tries each colour in one place after another, and keeps it when the black hits go up.
#include <iostream>
#include <vector>

struct mm_solver {
    void init(int length, int /*colours*/) { known.assign(length, 0); }

    void create_attempt(std::vector<int>& attempt) {
        attempt = known;
        attempt.at(place) = colour;
    }

    void learn(std::vector<int>& attempt, int black_hits, int /*white_hits*/) {
        if (colour == 0 || black_hits == hits) {
            hits = black_hits;
            ++colour;
            return;
        }
        if (black_hits > hits) {
            known = attempt;
            hits = black_hits;
        }
        ++place;
        colour = 1;
    }

    std::vector<int> known;
    int hits = 0;
    int place = 0;
    int colour = 0;
};

int main() {
    int length = 0;
    int colours = 0;
    std::cout << "enter length of sequence and number of possible values:\n";
    std::cin >> length >> colours;
    mm_solver solver;
    solver.init(length, colours);
    std::vector<int> attempt;
    solver.create_attempt(attempt);
    std::cout << "my first attempt begins with " << attempt.front() << '\n';
}
