#include "course/gradebook/roster.hpp"

#include "course/students/student_matcher.hpp"
#include "course/submissions/file_name.hpp"
#include "course/submissions/person_name.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

namespace bullpen::course {
namespace {

constexpr const char* not_listed = "isn't in the gradebook";

/// The students whom a submission belongs to, as indexes of Roster::students.
struct RosterMatch {
    std::vector<std::size_t> students{};
    std::string remark{}; ///< why there are none, or else what the teacher should check
    std::string true_name{};
};

/// Changes a name as mod/assign/classes/downloader.php in Moodle does for a folder. It escapes the
/// name as HTML, turns underscores into spaces and drops some characters, including the & of
/// "&amp;". Zipping turns * and ? into underscores.
std::string as_in_folder(std::string_view name) {
    constexpr std::array<std::string_view, 5> escapes{"amp;", "lt;", "gt;", "quot;", "#039;"};
    constexpr std::string_view dropped = "&<>\"`|':\\/";
    constexpr std::string_view spaces = " _*?";
    std::string result;
    for (const char letter : name) {
        if (spaces.find(letter) != std::string_view::npos) {
            result += result.empty() || result.back() == ' ' ? "" : " ";
        } else if (static_cast<unsigned char>(letter) >= ' ' &&
                   dropped.find(letter) == std::string_view::npos) {
            result += letter;
        }
        for (const std::string_view escape : escapes) {
            if (result.ends_with(escape)) {
                result.resize(result.size() - escape.size());
            }
        }
    }
    return composed(result.substr(0, result.find_last_not_of(' ') + 1));
}

bool holds_all_words(const std::string& name, const std::string& part) {
    const std::vector<std::string> words = plain_words(as_in_folder(name));
    const std::vector<std::string> wanted = plain_words(as_in_folder(part));
    return !wanted.empty() && std::ranges::all_of(wanted, [&](const std::string& word) {
        return std::ranges::find(words, word) != words.end();
    });
}

/// Whether `name` contains the student's whole name. It may contain more: Moodle before 4.1 gives
/// each member of a group a folder, whose name begins with the group's name.
bool is_named_after(const std::string& name, const RosterRow& student) {
    return share_a_spelling(name, student.identity.name) ||
           holds_all_words(name, student.identity.name) ||
           holds_all_words(name, student.anonymous_name);
}

/// A worksheet has the groups' names but not their ids, so only names can be matched.
class MoodleGroups {
public:
    MoodleGroups() = default;
    /// `names` are the folders that match no student. The column that has most of them is used.
    MoodleGroups(const Roster& roster, const std::vector<std::string>& names) {
        std::set<std::string> folders;
        for (const std::string& name : names) {
            folders.insert(as_in_folder(name));
        }
        std::ptrdiff_t most = roster.has_groups == HasGroups::yes ? 0 : 1;
        for (const std::size_t column : roster.group_columns) {
            std::map<std::string, Group> groups;
            for (std::size_t student = 0; student < roster.students.size(); ++student) {
                if (const std::string_view name = (*roster.students[student].row)[column];
                    !name.empty()) {
                    Group& group = groups[as_in_folder(name)];
                    group.names.emplace(name);
                    group.students.push_back(student);
                }
            }
            const std::ptrdiff_t matched = std::ranges::count_if(
                groups, [&](const auto& group) { return folders.contains(group.first); });
            if (matched >=
                most) { // The last wins a tie, as the columns that a site adds come first.
                most = matched;
                groups_ = std::move(groups);
            }
        }
    }

    bool found() const { return !groups_.empty(); }

    /// Returns nothing if no group has this name.
    std::optional<RosterMatch> members_of(const std::string& name) const {
        const auto group = groups_.find(as_in_folder(name));
        if (group == groups_.end()) {
            return std::nullopt;
        }
        if (group->second.names.size() > 1) {
            return RosterMatch{.remark =
                                   "several groups in the gradebook match that folder's name"};
        }
        return RosterMatch{.students = group->second.students,
                           .true_name = *group->second.names.begin()};
    }

private:
    struct Group {
        std::set<std::string> names{}; ///< several, if Moodle gives them the same folder name
        std::vector<std::size_t> students{};
    };

    std::map<std::string, Group> groups_; ///< by the name as a folder has it
};

/// Works out what the names in an export stand for, and lets the StudentMatcher do the rest.
class ExportReader {
public:
    ExportReader(const Roster& roster, const std::vector<GradeRow>& grades) : roster_(roster) {
        for (std::size_t index = 0; index < roster.students.size(); ++index) {
            matcher_.add(index, roster.students[index].identity);
        }
        std::vector<std::string> unmatched;
        for (const GradeRow& grade : grades) {
            const Identity& identity = grade.submission.identity;
            if (identity.origin == NameOrigin::moodle && grade.gradebook_key.empty()) {
                const RosterRow* student = participant(identity.id);
                if (student == nullptr || !is_named_after(identity.name, *student)) {
                    unmatched.push_back(identity.name);
                }
            }
        }
        groups_ = MoodleGroups(roster, unmatched);
        const auto handed_in = std::ranges::count(grades, "", &GradeRow::gradebook_key);
        is_anonymous_ = handed_in > 1 && std::ssize(unmatched) == handed_in &&
                        std::ranges::count(unmatched, unmatched.front()) == handed_in;
    }

    std::vector<RosterMatch> match_all(const std::vector<GradeRow>& grades) const {
        std::vector<std::optional<RosterMatch>> groups;
        std::vector<Identity> identities;
        for (const GradeRow& grade : grades) {
            const Identity& identity = grade.submission.identity;
            if (identity.origin == NameOrigin::joined) {
                groups.emplace_back();
                identities.emplace_back();
                continue;
            }
            const bool is_exported = grade.gradebook_key.empty();
            groups.push_back(is_exported ? group_of(identity) : std::nullopt);
            identities.push_back(groups.back() ? Identity()
                                 : is_exported ? person_in(identity)
                                               : identity);
        }
        std::vector<RosterMatch> matches;
        for (const StudentMatch& match : matcher_.match_all(identities)) {
            const std::size_t at = matches.size();
            matches.push_back(groups[at] ? *groups[at]
                                         : explained(match, grades[at].submission.identity));
        }
        return matches;
    }

private:
    const RosterRow* student_with_id(const std::string& id, NameOrigin system) const {
        const StudentMatch match = matcher_.match({.id = id, .origin = system});
        return match.is_found() ? &roster_.students[match.student] : nullptr;
    }

    const RosterRow* participant(const std::string& id) const {
        return student_with_id(id, NameOrigin::moodle);
    }

    bool is_from_this_moodle(const Identity& identity) const {
        return identity.origin == NameOrigin::moodle && roster_.system == NameOrigin::moodle;
    }

    bool may_have_groups() const { return roster_.has_groups != HasGroups::no || groups_.found(); }

    bool is_participants_folder(const Identity& identity, const RosterRow& student) const {
        const bool is_unreadable =
            identity.name_in_doubt || plain_words(student.identity.name).empty();
        return is_named_after(identity.name, student) || (is_unreadable && !may_have_groups()) ||
               (is_anonymous_ && !groups_.found());
    }

    /// Returns nothing unless the name is a group's, or may be. The number in Moodle's folder is a
    /// participant's or a group's, and only the name tells which.
    std::optional<RosterMatch> group_of(const Identity& identity) const {
        std::optional<RosterMatch> members = groups_.members_of(identity.name);
        if (!is_from_this_moodle(identity)) {
            return members && matcher_.find(identity.name).empty() ? members : std::nullopt;
        }
        if (members && identity.id.empty() && members->students.size() > 1) {
            members->remark = fmt::format(
                "went to all {} students who are in no group, as Moodle gives them one submission",
                members->students.size());
        }
        const RosterRow* student = participant(identity.id);
        if (!members && may_have_groups() && student != nullptr &&
            !is_participants_folder(identity, *student)) {
            return RosterMatch{.remark = whose_id(student->identity, identity)};
        }
        return members;
    }

    Identity person_in(Identity identity) const {
        if (is_from_this_moodle(identity)) {
            const RosterRow* student = participant(identity.id);
            identity.id_in_doubt = true;
            return student != nullptr && is_participants_folder(identity, *student)
                       ? student->identity
                       : identity;
        }
        if (identity.origin != NameOrigin::canvas_quiz || roster_.system != NameOrigin::canvas) {
            return identity;
        }
        // Nothing separates a quiz's name from its id, so the first digits may belong to the name.
        std::vector<Identity> readings;
        for (std::size_t cut = 0; cut < identity.id.size(); ++cut) {
            const RosterRow* student = student_with_id(identity.id.substr(cut), NameOrigin::canvas);
            const std::string name = student != nullptr ? student->identity.name : "";
            const std::string digits = identity.id.substr(0, cut);
            if (student != nullptr &&
                (name.substr(name.find_last_not_of("0123456789") + 1) == digits ||
                 share_a_spelling(identity.name + digits, name))) {
                readings.push_back(student->identity);
            }
        }
        return readings.size() == 1 ? readings.front() : Identity();
    }

    static std::string whose_id(const Identity& holder, const Identity& written) {
        return fmt::format(
            "in the gradebook that id is {}'s{}", holder.name,
            written.origin == NameOrigin::moodle ? ", and no group there has that name" : "");
    }

    RosterMatch explained(const StudentMatch& match, const Identity& written) const {
        using Kind = StudentMatch::Kind;
        if (match.kind == Kind::nobody || match.kind == Kind::namesake) {
            return {.remark = not_listed};
        }
        const Identity& student = roster_.students[match.student].identity;
        switch (match.kind) {
        case Kind::id:
            return {{match.student}, "went by its id to " + student.name + ", whose name differs"};
        case Kind::disputed_id:
            return {.remark = whose_id(student, written)};
        case Kind::shared:
            return {.remark = "another submission also matches " + student.name};
        case Kind::several:
            return {.remark = "several students in the gradebook have that name"};
        default:
            return {.students = {match.student}, .true_name = student.name};
        }
    }

    const Roster& roster_;
    StudentMatcher matcher_;
    MoodleGroups groups_;
    bool is_anonymous_ = false; ///< true if all the folders have the same name
};

} // namespace

std::vector<MatchedGrade> match_grades(const Roster& roster, const std::vector<GradeRow>& grades,
                                       std::vector<std::string>& warnings) {
    const auto warn = [&](const GradeRow& grade, std::string_view what) {
        const std::string& id = grade.submission.identity.id;
        warnings.push_back(fmt::format(
            "{}{} {}, {}", grade.submission.student, id.empty() ? "" : " (id " + id + ")",
            grade.final_score.is_final() ? fmt::format("scored {}", grade.final_score.score)
                                         : "has no final score yet",
            what));
    };
    const std::vector<RosterMatch> matches = ExportReader(roster, grades).match_all(grades);
    std::vector<std::vector<std::size_t>> grades_for(roster.students.size());
    for (std::size_t at = 0; at < grades.size(); ++at) {
        const RosterMatch& match = matches[at];
        if (match.students.empty()) {
            warn(grades[at], "but " + match.remark + "; enter that grade by hand");
        } else if (!match.remark.empty()) {
            warn(grades[at], "which " + match.remark + "; check that this is right");
        }
        for (const std::size_t student : match.students) {
            grades_for[student].push_back(at);
        }
    }
    std::vector<MatchedGrade> matched(grades_for.size());
    for (std::size_t student = 0; student < matched.size(); ++student) {
        // A member's own row goes before their group's.
        const auto is_groups = [&](std::size_t at) { return grades[at].gradebook_key.empty(); };
        std::vector<std::size_t>& found = grades_for[student];
        if (!std::ranges::all_of(found, is_groups)) {
            std::erase_if(found, is_groups);
        }
        for (const std::size_t at : found) {
            const Identity& written = grades[at].submission.identity;
            const std::string& name = matches[at].true_name;
            const bool is_respelled = written.origin == NameOrigin::moodle &&
                                      !plain_words(name).empty() &&
                                      as_in_folder(name) == as_in_folder(written.name);
            if (found.size() == 1) {
                matched[student] = {&grades[at], is_respelled ? name : ""};
            } else {
                warn(grades[at], "but another submission also matches " +
                                     roster.students[student].identity.name +
                                     "; enter that grade by hand");
            }
        }
    }
    return matched;
}

} // namespace bullpen::course
