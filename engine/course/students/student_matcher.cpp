#include "course/students/student_matcher.hpp"

#include "course/submissions/person_name.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ranges>

namespace bullpen::course {
namespace {

using MatchKind = StudentMatch::Kind;

/// The main id has place 0, and the other ids follow it.
std::vector<std::string> ids_of(const Identity& identity) {
    std::vector<std::string> ids{lower_case(identity.id)};
    std::ranges::transform(identity.other_ids, std::back_inserter(ids), lower_case);
    return ids;
}

/// A spreadsheet drops leading zeros. So ids that differ only in those agree, if the names do too.
std::string without_zeros(const std::string& id) {
    return id.empty() ? id : id.substr(std::min(id.find_first_not_of('0'), id.size() - 1));
}

NameOrigin system_of(const Identity& identity) {
    return identity.origin == NameOrigin::canvas_quiz ? NameOrigin::canvas : identity.origin;
}

/// Only a few entries are kept for one key, so that many equal names don't take quadratic time.
void file_under(std::vector<std::size_t>& entries, std::size_t entry) {
    constexpr std::size_t most_entries = 64;
    if (entries.size() < most_entries && (entries.empty() || entries.back() != entry)) {
        entries.push_back(entry);
    }
}

std::vector<std::size_t> filed_under(const std::map<std::string, std::vector<std::size_t>>& entries,
                                     const std::string& key) {
    const auto found = entries.find(key);
    return found == entries.end() ? std::vector<std::size_t>() : found->second;
}

} // namespace

/// What is known about the places of two lists' ids: whether they hold the same kind of id. The
/// students whose names match are the evidence.
class StudentMatcher::IdKinds {
public:
    using Places = std::pair<std::size_t, std::size_t>;
    enum class Relation : std::uint8_t { unrelated, possible, likely, same };

    void observe(const Identity& one, const Identity& other) {
        for_each_pair(one, other, [&](Places places, const auto& id, const auto& other_id) {
            ++(without_zeros(id) == without_zeros(other_id) ? agreeing_ : differing_)[places];
        });
    }

    Relation relation(const Identity& one, const Identity& other, Places places) const {
        const bool are_main = places == Places(0, 0);
        if (are_main && system_of(one) == system_of(other) && !has_main_id_moved()) {
            return Relation::same;
        }
        // The main id from Canvas or Moodle can be elsewhere only as the id on a plain roster.
        const int from_systems = int(places.first == 0 && one.origin != NameOrigin::plain) +
                                 int(places.second == 0 && other.origin != NameOrigin::plain);
        if (from_systems > (are_main ? 1 : 0) ||
            count(differing_, places) > count(agreeing_, places)) {
            return Relation::unrelated;
        }
        if (count(agreeing_, places) > 0) {
            return Relation::same;
        }
        return are_main ? Relation::possible : Relation::likely;
    }

    /// Whether they have different ids of the same kind.
    bool tell_apart(const Identity& one, const Identity& other) const {
        bool differ = false;
        for_each_pair(one, other, [&](Places places, const auto& id, const auto& other_id) {
            differ |= id != other_id && relation(one, other, places) == Relation::same;
        });
        return differ;
    }

    /// Visits each id of one with each id of the other. Empty ids are left out.
    template <class Visit>
    static void for_each_pair(const Identity& one, const Identity& other, Visit visit) {
        const std::vector<std::string> ids = ids_of(one);
        const std::vector<std::string> other_ids = ids_of(other);
        for (std::size_t first = 0; first < ids.size(); ++first) {
            for (std::size_t second = 0; second < other_ids.size(); ++second) {
                if (!ids[first].empty() && !other_ids[second].empty()) {
                    visit(Places(first, second), ids[first], other_ids[second]);
                }
            }
        }
    }

private:
    using Counts = std::map<Places, int>;

    /// Whether one list's main ids are the other ids of the other list.
    bool has_main_id_moved() const {
        return count(differing_, {0, 0}) > count(agreeing_, {0, 0}) &&
               std::ranges::any_of(agreeing_, [&](const auto& agreement) {
                   const auto& [places, students] = agreement;
                   return (places.first == 0) != (places.second == 0) &&
                          students > count(differing_, places);
               });
    }

    static int count(const Counts& counts, Places places) {
        const auto found = counts.find(places);
        return found == counts.end() ? 0 : found->second;
    }

    Counts agreeing_;
    Counts differing_;
};

StudentMatcher::StudentMatcher(const std::vector<Identity>& students) {
    for (std::size_t student = 0; student < students.size(); ++student) {
        add(student, students[student]);
    }
}

void StudentMatcher::add(std::size_t student, const Identity& identity) {
    const std::size_t entry = entries_.size();
    entries_.push_back({student, identity});
    for (const std::string& id : ids_of(identity)) {
        if (!id.empty()) {
            file_under(by_id_[without_zeros(id)], entry);
        }
    }
    if (!identity.name.empty()) {
        file_under(by_name_[as_it_looks(identity.name)], entry);
    }
    for (const std::string& spelling : spellings_of(identity.name)) {
        file_under(by_spelling_[spelling], entry);
    }
}

std::set<std::size_t> StudentMatcher::entries_named(const std::string& name) const {
    const std::vector<std::size_t> exact = filed_under(by_name_, as_it_looks(name));
    std::set<std::size_t> found(exact.begin(), exact.end());
    for (const std::string& spelling :
         exact.empty() ? spellings_of(name) : std::set<std::string>()) {
        std::ranges::copy(filed_under(by_spelling_, spelling), std::inserter(found, found.end()));
    }
    return found;
}

std::set<std::size_t> StudentMatcher::students_of(const std::set<std::size_t>& entries) const {
    std::set<std::size_t> students;
    for (const std::size_t entry : entries) {
        students.insert(entries_[entry].student);
    }
    return students;
}

StudentMatch StudentMatcher::match_by_id(const Identity& identity, const IdKinds& kinds) const {
    using Relation = IdKinds::Relation;
    std::set<std::size_t> holders;
    for (const std::string& id : ids_of(identity)) {
        std::ranges::copy(filed_under(by_id_, without_zeros(id)),
                          std::inserter(holders, holders.end()));
    }
    // How well each entry's ids agree: its main id, then ids of a known kind, then any ids.
    using Agreement = std::array<int, 3>;
    // The entries for each kind of evidence, with the strongest first.
    std::map<std::pair<MatchKind, bool>, std::map<std::size_t, Agreement>> candidates;
    for (const std::size_t entry : holders) {
        const Identity& other = entries_[entry].identity;
        const bool names_agree = share_a_spelling(identity.name, other.name);
        const bool has_no_name =
            plain_words(identity.name).empty() || plain_words(other.name).empty();
        IdKinds::for_each_pair(
            identity, other, [&](auto places, const auto& id, const auto& other_id) {
                const Relation relation = kinds.relation(identity, other, places);
                if (relation == Relation::unrelated ||
                    without_zeros(id) != without_zeros(other_id)) {
                    return;
                }
                const bool has_name = names_agree || (has_no_name && id == other_id);
                if (has_name || (id == other_id && relation != Relation::possible)) {
                    auto& [main_ids, known_ids, all_ids] = candidates[{
                        has_name ? MatchKind::id_and_name : MatchKind::id, id != other_id}][entry];
                    main_ids += int(relation == Relation::same && places == IdKinds::Places(0, 0));
                    known_ids += int(relation == Relation::same);
                    ++all_ids;
                }
            });
    }
    if (!candidates.empty()) {
        const auto& [evidence, agreements] = *candidates.begin();
        const Agreement best = std::ranges::max(std::views::values(agreements));
        std::set<std::size_t> entries;
        for (const auto& [entry, agreement] : agreements) {
            if (agreement == best) {
                entries.insert(entry);
            }
        }
        if (students_of(entries).size() > 1) { // as when one's Canvas ID is another's SIS id
            return {};
        }
        const Entry& found = entries_[*entries.begin()];
        const MatchKind kind = evidence.first;
        const bool is_disputed =
            kind == MatchKind::id &&
            (!entries_named(identity.name).empty() ||
             (identity.id_in_doubt && !has_a_word_of(identity.name, found.identity.name)));
        return {is_disputed ? MatchKind::disputed_id : kind, found.student};
    }
    return {};
}

StudentMatch StudentMatcher::match(const Identity& identity, const IdKinds& kinds) const {
    if (const StudentMatch by_id = match_by_id(identity, kinds); by_id.kind != MatchKind::nobody) {
        return by_id;
    }
    const std::set<std::size_t> named = entries_named(identity.name);
    std::set<std::size_t> students = students_of(named);
    for (const std::size_t entry : named) {
        if (kinds.tell_apart(identity, entries_[entry].identity)) {
            students.erase(entries_[entry].student);
        }
    }
    if (students.empty()) {
        return {named.empty() ? MatchKind::nobody : MatchKind::namesake};
    }
    return {students.size() == 1 ? MatchKind::name : MatchKind::several, *students.begin()};
}

StudentMatch StudentMatcher::match(const Identity& identity) const {
    return match(identity, IdKinds());
}

std::vector<StudentMatch> StudentMatcher::match_all(const std::vector<Identity>& identities) const {
    IdKinds kinds;
    for (const Identity& identity : identities) {
        if (const std::set<std::size_t> named = entries_named(identity.name); named.size() == 1) {
            kinds.observe(identity, entries_[*named.begin()].identity);
        }
    }
    std::vector<StudentMatch> matches;
    std::map<std::size_t, std::map<MatchKind, int>> claims; // by student
    for (const Identity& identity : identities) {
        if (const StudentMatch& found = matches.emplace_back(match(identity, kinds));
            found.is_found()) {
            ++claims[found.student][found.kind];
        }
    }
    for (StudentMatch& found : matches) {
        if (found.is_found()) {
            const auto [best, count] = *claims[found.student].begin();
            found.kind = found.kind == best && count == 1 ? best : MatchKind::shared;
        }
    }
    return matches;
}

std::set<std::size_t> StudentMatcher::find(const std::string& text) const {
    const std::string id = lower_case(text);
    std::set<std::size_t> found;
    for (const std::size_t entry : filed_under(by_id_, without_zeros(id))) {
        if (std::ranges::count(ids_of(entries_[entry].identity), id) > 0) {
            found.insert(entry);
        }
    }
    if (found.empty() || by_name_.contains(as_it_looks(text))) {
        found.merge(entries_named(text));
    }
    return students_of(found);
}

std::string StudentMatcher::text_only_for(std::size_t student) const {
    for (const Entry& entry : entries_) {
        if (entry.student != student) {
            continue;
        }
        std::vector<std::string> texts = entry.identity.other_ids;
        texts.insert(texts.begin(), {entry.identity.id, entry.identity.name});
        for (const std::string& text : texts) {
            if (!text.empty() && find(text) == std::set{student}) {
                return text;
            }
        }
    }
    return "";
}

std::string StudentMatcher::explain_failure(const std::string& text) const {
    constexpr std::size_t most_listed = 5;
    std::vector<std::string> names;
    std::vector<std::string> choices;
    const std::set<std::size_t> students = find(text);
    for (const std::size_t student : students | std::views::take(most_listed)) {
        const Identity& first = std::ranges::find(entries_, student, &Entry::student)->identity;
        names.push_back(first.id.empty() ? first.name
                                         : fmt::format("{} (id {})", first.name, first.id));
        const std::string choice = text_only_for(student);
        choices.push_back(choice.empty() ? "the name as it is in grades.csv" : '"' + choice + '"');
    }
    if (!names.empty()) {
        return fmt::format("\"{}\" matches several students: {}; in its place, write {}", text,
                           fmt::join(names, ", "), fmt::join(choices, " or "));
    }
    std::ranges::copy(std::views::keys(by_name_), std::back_inserter(names));
    const std::string hint = suggestion(text, names);
    return fmt::format(
        "\"{}\" matches nobody{}", text,
        hint.empty()
            ? "; use a name or an id from grades.csv, or from the file that you give as --gradebook"
            : hint);
}

} // namespace bullpen::course
