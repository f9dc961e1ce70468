// Who a student is, according to one source: a file's name, a gradebook, a roster or an earlier
// run.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bullpen::course {

/// The system that wrote a name. It decides what the id beside that name means.
enum class NameOrigin : std::uint8_t {
    plain,
    canvas,
    canvas_quiz,
    moodle,
    joined, ///< A player picked it, so it is nobody in a gradebook.
};

struct Identity {
    std::string name{}; ///< as the source writes it; it may not be unique
    std::string id{};   ///< may be empty; in a file's name from Moodle, it may be a group's
    /// Such as a login or an email address. In one list, each kind always has the same place.
    std::vector<std::string> other_ids{};
    NameOrigin origin = NameOrigin::plain;
    bool name_in_doubt = false; ///< its zip's code page was a guess
    bool id_in_doubt = false;   ///< it may be some other number, so it needs a similar name
};

} // namespace bullpen::course
