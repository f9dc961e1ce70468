#include "server/grades/class_seed.hpp"

#include "course/rubric/seed.hpp"

namespace bullpen::server {
namespace {

/// The class takes `otherwise` if it has neither a seed nor grades.
std::string seed_of_class(const AssignmentFolder& folder, const AssignmentStore& store,
                          const std::string& otherwise) {
    constexpr std::string_view name = "grading seed";
    const std::string stored = store.setting(name);
    return stored.empty()
               ? store.set_once(name, course::seed_of_grades(folder.grades()).value_or(otherwise))
               : stored;
}

} // namespace

course::Assignment with_class_seed(course::Assignment assignment, const AssignmentFolder& folder,
                                   const AssignmentStore& store) {
    if (course::needs_random_seed(assignment)) {
        course::set_seed(assignment, seed_of_class(folder, store, course::random_seed()));
    }
    return assignment;
}

void use_class_seed(course::Assignment& assignment, const AssignmentFolder& folder,
                    const AssignmentStore& store, const fs::path& out) {
    if (course::needs_random_seed(assignment)) {
        const std::optional<std::string> own = course::seed_of_grades(out);
        const std::string shared =
            seed_of_class(folder, store, own.value_or(course::random_seed()));
        course::set_seed(assignment, own.value_or(shared));
    }
}

std::string leaderboard_seed(const AssignmentStore& store) {
    return store.set_once("leaderboard seed", course::random_seed());
}

} // namespace bullpen::server
