#include "server/classroom/known_assignments.hpp"

#include "course/term/grading_state.hpp"
#include "support/errors.hpp"
#include "support/hash.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace bullpen::server {
namespace {

/// The signs that a config is a stored assignment's, with the surest first. The last two apply
/// only if the stored config is gone, and so may have been moved.
enum class Sign : std::uint8_t { name, file, contents, title, file_name };

bool is_present(const fs::path& file) {
    std::error_code out_of_reach; // The class may come from another user or machine.
    return fs::is_regular_file(file, out_of_reach);
}

/// An earlier release didn't store it in the database, but its last grading has it.
std::optional<std::string> title_of(const StoredAssignment& stored, const ClassFolder& folder) {
    if (!stored.title.empty()) {
        return stored.title;
    }
    const fs::path grades = folder_of(stored, folder).grades();
    if (!fs::exists(grades / "results.json")) {
        return course::read_grading_state(grades).title;
    }
    const Json results = Json::parse(read_file(grades / "results.json", SIZE_MAX));
    return results.at("title").get<std::string>();
}

bool has_sign(Sign sign, const NamedAssignment& served, const StoredAssignment& stored,
              const ClassFolder& folder) {
    const fs::path& config = served.assignment->config.file;
    const bool is_gone = !is_present(stored.config_file);
    switch (sign) {
    case Sign::name:
        return !stored.name.empty() && stored.name == served.name;
    case Sign::file:
        return !is_gone && fs::equivalent(stored.config_file, config);
    case Sign::contents: // A teacher who makes a course may copy the class's config into it.
        return !is_gone && stored.name.empty() && !served.name.empty() &&
               hash_file(stored.config_file) == hash_file(config);
    case Sign::title:
        return is_gone && title_of(stored, folder) == served.assignment->title();
    default:
        return is_gone && stored.name.empty() && stored.config_file.filename() == config.filename();
    }
}

using Partners = std::vector<std::optional<StoredAssignment>>;

/// Takes the partners out of `left`. A sign counts only if it points one way from both sides.
Partners pair_by_signs(const std::vector<NamedAssignment>& served,
                       std::vector<StoredAssignment>& left, const ClassFolder& folder) {
    Partners partners(served.size());
    for (const Sign sign : {Sign::name, Sign::file, Sign::contents, Sign::title, Sign::file_name}) {
        std::multimap<std::size_t, StoredAssignment> fits;
        std::map<AssignmentNumber, int> uses;
        for (std::size_t place = 0; place < served.size(); ++place) {
            for (const StoredAssignment& stored : left) {
                if (!partners[place] && has_sign(sign, served[place], stored, folder)) {
                    fits.emplace(place, stored);
                    ++uses[stored.number];
                }
            }
        }
        for (const auto& [place, stored] : fits) {
            if (fits.count(place) == 1 && uses[stored.number] == 1) {
                partners[place] = stored;
                left.erase(std::ranges::find(left, stored.number, &StoredAssignment::number));
            }
        }
    }
    return partners;
}

std::string config_files_of(const std::vector<StoredAssignment>& assignments) {
    std::vector<std::string> files;
    std::ranges::transform(assignments, std::back_inserter(files), &StoredAssignment::config_file);
    return fmt::format("{}", fmt::join(files, " and "));
}

/// The assignment that was served alone must be in the course, or its work would seem to be lost.
void place_first_assignment(Partners& partners, const std::vector<StoredAssignment>& left,
                            const ClassFolder& folder) {
    const auto first = std::ranges::find(left, "", &StoredAssignment::name);
    if (first == left.end()) {
        return;
    }
    if (partners.size() == 1 && !partners.front() && !is_present(first->config_file)) {
        partners.front() = *first;
        return;
    }
    throw UsageError(printable(fmt::format(
        "{} holds the class of {}, and it isn't clear which assignment of the course that is. List "
        "that file in the course. If you have moved it, first serve it alone once from its new "
        "place",
        folder.root.string(), first->config_file.string())));
}

StoredAssignment new_assignment(const std::string& name, const std::vector<StoredAssignment>& all) {
    StoredAssignment added{.number = all.empty() ? 1 : all.back().number + 1};
    if (!name.empty()) {
        added.folder = fs::path("assignments") / file_name_for(name);
        while (std::ranges::count(all, added.folder, &StoredAssignment::folder) > 0) {
            added.folder += fmt::format("-{}", added.number); // A renamed one still has it.
        }
    }
    return added;
}

} // namespace

AssignmentFolder folder_of(const StoredAssignment& assignment, const ClassFolder& folder) {
    return {assignment.folder.empty() ? folder.root : folder.root / assignment.folder};
}

StoredAssignment find_stored_assignment(const course::Assignment& assignment,
                                        const ClassFolder& folder, ClassStore& store,
                                        std::string_view way_out) {
    const std::vector<StoredAssignment> all = store.assignments();
    if (all.size() == 1 && !is_present(all.front().config_file)) {
        return all.front();
    }
    std::vector<StoredAssignment> left = all;
    if (const auto found = pair_by_signs({{"", &assignment}}, left, folder).front()) {
        return *found;
    }
    throw UsageError(printable(fmt::format(
        "{0} holds the class of {1}, and {2} is another file; {3}. If {2} takes the place of "
        "that config, first rename or remove the old one",
        folder.root.string(), config_files_of(all), assignment.config.file.string(), way_out)));
}

std::vector<StoredAssignment> store_assignments(const std::vector<NamedAssignment>& served,
                                                const ClassFolder& folder, ClassStore& store) {
    std::vector<StoredAssignment> left = store.assignments();
    Partners partners(1);
    if (!served.front().name.empty()) {
        partners = pair_by_signs(served, left, folder);
        place_first_assignment(partners, left, folder);
    } else if (!left.empty()) {
        partners.front() = find_stored_assignment(
            *served.front().assignment, folder, store,
            "for another assignment, name a new folder with --out, or list both in a course");
    }
    std::vector<StoredAssignment> stored;
    store.transaction([&] {
        for (const auto& [name, assignment] : served) {
            StoredAssignment own =
                partners[stored.size()].value_or(new_assignment(name, store.assignments()));
            own.name = name.empty() ? own.name : name;
            own.config_file = fs::canonical(assignment->config.file);
            own.title = assignment->title();
            store.save(own);
            stored.push_back(own);
        }
    });
    return stored;
}

} // namespace bullpen::server
