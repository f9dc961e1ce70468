// Whatever a gradebook holds, it is refused, or it is filled in and is still CSV.
#include "course/gradebook/gradebook.hpp"
#include "course/gradebook/sheet_file.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

#include <cstdint>
#include <cstdlib>

namespace bullpen {
namespace {

using namespace course;

GradeRow grade(NameOrigin origin, const std::string& name, const std::string& id) {
    return {.submission = {.student = name, .identity = {.name = name, .id = id, .origin = origin}},
            .final_score = {.score = 7.5}};
}

FilledGradebook fill(std::string_view bytes) {
    static const TemporaryFolder folder;
    static const Assignment lab{.config = {.settings = {.title = "Lab"}},
                                .rubric = {{.points = 10}}};
    static const std::vector<GradeRow> grades{
        grade(NameOrigin::plain, "Ada", ""), grade(NameOrigin::canvas, "raybo", "2"),
        grade(NameOrigin::canvas_quiz, "cy", "13"), grade(NameOrigin::moodle, "Red", "1"),
        grade(NameOrigin::moodle, "Bo Ray", "2")};
    write_atomically(folder.path() / "book.csv", bytes);
    return fill_gradebook(folder.path() / "book.csv", {}, lab, grades);
}

} // namespace
} // namespace bullpen

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    bullpen::FilledGradebook filled;
    try {
        filled = bullpen::fill({reinterpret_cast<const char*>(data), size});
    } catch (const bullpen::UsageError&) {
        return 0;
    }
    for (const std::string& warning : filled.warnings) {
        if (warning != bullpen::printable(warning)) {
            std::abort();
        }
    }
    for (const char separator : {',', ';', '\t'}) {
        if (!bullpen::Sheet("filled", filled.content, separator).line_of_misplaced_quote()) {
            return 0;
        }
    }
    std::abort();
}
