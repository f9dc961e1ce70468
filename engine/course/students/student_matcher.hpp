// Decides which student an identity, or a teacher's text, stands for. Files, gradebooks,
// adjustments, earlier runs and the server's roster are all matched here.
#pragma once

#include "course/students/identity.hpp"

#include <map>
#include <set>

namespace bullpen::course {

struct StudentMatch {
    /// The first three are matches, with the most certain first.
    enum class Kind : std::uint8_t {
        id_and_name,
        id,          ///< the name differs, but it is nobody else's
        name,        ///< the ids say nothing
        disputed_id, ///< `student` has the id, but the name speaks against them
        shared,      ///< another identity matches `student` at least as well
        several,     ///< several students have the name
        namesake,    ///< those who have the name have other ids
        nobody
    };

    Kind kind = Kind::nobody;
    std::size_t student = 0;

    bool is_found() const { return kind <= Kind::name; }
};

/// The order of a name's words, its letter case and its accents don't matter, unless they are all
/// that tells two students apart. An id is text, so 007 and 7 are two ids.
class StudentMatcher {
public:
    StudentMatcher() = default;
    /// Each student's number is their index.
    explicit StudentMatcher(const std::vector<Identity>& students);

    /// A student may be added several times, with what each source knows of them.
    void add(std::size_t student, const Identity& identity);

    StudentMatch match(const Identity& identity) const;
    /// Gives each student to at most one identity. It also learns from the whole list which of its
    /// ids are of the same kind as the students', such as a roster's ids and Canvas's SIS ids.
    std::vector<StudentMatch> match_all(const std::vector<Identity>& identities) const;

    /// Returns the students who have this text as their name, or as any of their ids.
    std::set<std::size_t> find(const std::string& text) const;
    /// Says why the text doesn't name exactly one student, and what to do.
    std::string explain_failure(const std::string& text) const;

private:
    struct Entry {
        std::size_t student = 0;
        Identity identity{};
    };
    class IdKinds;
    using Entries = std::map<std::string, std::vector<std::size_t>>;

    std::set<std::size_t> entries_named(const std::string& name) const;
    std::set<std::size_t> students_of(const std::set<std::size_t>& entries) const;
    /// Returns an id or a name that nobody else has, or an empty text.
    std::string text_only_for(std::size_t student) const;
    StudentMatch match_by_id(const Identity& identity, const IdKinds& kinds) const;
    StudentMatch match(const Identity& identity, const IdKinds& kinds) const;

    std::vector<Entry> entries_;
    Entries by_id_; ///< in lower case, and without leading zeros
    Entries by_name_;
    Entries by_spelling_;
};

} // namespace bullpen::course
