// Each person has a link with a secret token in it. There are no passwords.
#pragma once

#include "server/storage/class_folder.hpp"
#include "server/storage/class_store.hpp"

#include <set>

namespace bullpen::server {

/// The teacher who runs the server is on no roster, and has this in place of a number.
constexpr StudentNumber the_teacher = 0;

/// The headings of the roster, as a JSON list. Each Person has the cells.
constexpr std::string_view roster_headings_setting = "roster headings";

/// Whose link a request came with.
struct Caller {
    StudentNumber number = -1;
    Role role = Role::student;
    std::string name{}; ///< printable
    /// For an assistant who has sections: the values of Person::section that are within them.
    std::optional<std::set<std::string>> sections{};

    bool is_staff() const { return role != Role::student; }
    bool looks_after(const Person& student) const {
        return is_staff() && (!sections || sections->contains(student.section));
    }
};

/// What a browser keeps in place of the token. It stops working when the token does.
std::string cookie_for(std::string_view token);

/// Safe to use from several threads.
class Links {
public:
    /// Writes the teacher's link, which is a new one if its file is missing. `address` ends with /.
    Links(ClassStore& store, ClassFolder folder, std::string address);

    std::optional<Caller> owner_of_cookie(std::string_view cookie) const;
    std::string link_with(const std::string& token) const;
    const std::string& teachers_link() const { return teachers_link_; }

    /// Lets in the people who are enrolled, and nobody else, and writes their links to the file.
    void take_up_tokens();
    /// The same for one player who has just been stored. It is quick however many there are.
    void add(const Person& player);
    /// The old link stops working at once, and so does each browser that used it.
    void replace(StudentNumber person, const std::string& author);

private:
    ClassStore& store_;
    ClassFolder folder_;
    std::string address_;
    std::string teachers_link_;
    mutable std::mutex mutex_;
    /// The keys are hashes, so the time that a search takes tells nothing about a real cookie.
    std::map<std::string, Caller> owners_;
    std::vector<std::size_t> columns_; ///< those of the roster that the file repeats
};

} // namespace bullpen::server
