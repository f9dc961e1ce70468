// Plays the student's struct mm_solver. Their file may have any name, and its own main function.
#define main students_main
#include BULLPEN_STUDENT_FILE // NOLINT(bugprone-suspicious-include)
#undef main

#include <iostream>
#include <vector>

int main() {
    int length = 0;
    int colours = 0;
    std::cin >> length >> colours;
    mm_solver solver;
    solver.init(length, colours);
    while (std::cin) {
        std::vector<int> attempt;
        solver.create_attempt(attempt);
        for (const int colour : attempt) {
            std::cout << colour << ' ';
        }
        std::cout << '\n';
        int black_hits = 0;
        int white_hits = 0;
        std::cin >> black_hits >> white_hits;
        solver.learn(attempt, black_hits, white_hits);
    }
}
