// The functions of ClassServer that change who is in the class.
#include "server/class_server.hpp"

#include "server/classroom/enrolment.hpp"

#include <fmt/format.h>

#include <utility>

namespace bullpen::server {
namespace {

/// The hash of the roster's file when the teacher last decided about the roster. While the file
/// stays like that, a roster that was uploaded later counts.
constexpr std::string_view seen_file_setting = "roster file";

} // namespace

/// A link that has been handed out gets no new powers before the teacher confirms that on the page.
void ClassServer::take_up_roster_file(RosterFile roster) {
    const std::string seen = store.setting(seen_file_setting);
    const std::string in_use = stored_roster(store).hash;
    if (roster.hash == seen || roster.hash == in_use) {
        if (roster.hash != in_use) {
            warn(
                fmt::format("the class keeps the roster that you chose on the page Roster, because "
                            "{} hasn't changed since",
                            setup.roster_file.string()));
        } else if (!seen.empty()) { // Otherwise a new role still waits to be confirmed.
            store.set(seen_file_setting, roster.hash);
        }
        return;
    }
    RosterPlan plan = plan_roster(std::move(roster), store);
    for (Person& person : plan.people) {
        if (const auto promoted = plan.promotions.find(person.number);
            promoted != plan.promotions.end()) {
            const Person& old = promoted->second;
            person.is_enrolled = old.is_enrolled;
            person.role = old.role;
            person.section = old.role == Role::student ? person.section : old.section;
            warn(fmt::format("the roster gives {} a new role or more students, which takes effect "
                             "when you confirm it on the page Roster",
                             person.name));
        }
    }
    apply_roster(plan, setup.roster_file.filename(), store);
    store.set(seen_file_setting, plan.promotions.empty() ? plan.roster.hash : "");
    for (const std::string& warning : plan.warnings) {
        warn(warning);
    }
}

void ClassServer::give_aliases_and_groups(const ServedCourse& current) {
    std::set<std::optional<std::string>> keys;
    for (const std::shared_ptr<ServedAssignment>& each : current.assignments) {
        keys.insert(each->assignment.alias_key);
    }
    // New aliases withdraw all released feedback, so one assignment of several can't ask for them.
    const std::optional<std::string> key =
        keys.size() == 1 || !has_alias_key(store) ? *keys.rbegin() : std::nullopt;
    store.transaction([&] {
        give_aliases(store, stored_roster(store).origin, key);
        for (const std::shared_ptr<ServedAssignment>& each : current.assignments) {
            take_up_groups(each->store, each->assignment);
        }
    });
}

bool ClassServer::has_roster_file_changed() {
    const std::string hash = hash_if_present(setup.roster_file);
    return !hash.empty() && hash != store.setting(seen_file_setting);
}

void ClassServer::propose_roster(RosterFile roster) {
    const std::scoped_lock changing(changing_);
    uploaded_roster_ = plan_roster(std::move(roster), store).roster;
}

bool ClassServer::has_proposed_roster() {
    const std::scoped_lock changing(changing_);
    return uploaded_roster_ || has_roster_file_changed();
}

std::optional<RosterPlan> ClassServer::proposed_roster() {
    const std::scoped_lock changing(changing_);
    if (!has_proposed_roster()) {
        return std::nullopt;
    }
    RosterPlan plan = plan_roster(
        uploaded_roster_ ? *uploaded_roster_ : read_roster_file(setup.roster_file), store);
    const std::shared_ptr<const ServedCourse> current = served();
    for (const std::shared_ptr<ServedAssignment>& each : current->assignments) {
        if (plan.changes_groups && each->assignment.has_groups &&
            has_fixed_groups(each->store, each->assignment)) {
            plan.warnings.push_back(fmt::format("the groups of {} stay as they are, because its "
                                                "deadline has passed or its feedback is released",
                                                each->name));
        }
    }
    return plan;
}

bool ClassServer::confirm_roster(const std::string& id, const std::string& author) {
    const std::scoped_lock changing(changing_);
    const std::shared_ptr<const ServedCourse> current = served();
    bool is_confirmed = false;
    store.transaction([&] {
        const std::optional<RosterPlan> plan = proposed_roster();
        is_confirmed = plan && plan->id() == id;
        if (is_confirmed) {
            apply_roster(*plan, author, store);
            give_aliases_and_groups(*current);
            store.set(seen_file_setting, hash_if_present(setup.roster_file));
        }
    });
    if (is_confirmed) {
        uploaded_roster_.reset();
        take_up_people();
        note("Took up a new roster");
        for (const std::shared_ptr<ServedAssignment>& each : current->assignments) {
            if (const std::optional<std::string> warning = each->gradebook_warning()) {
                warn_about(*each, *warning);
            }
        }
    }
    return is_confirmed;
}

void ClassServer::discard_proposed_roster() {
    const std::scoped_lock changing(changing_);
    if (!std::exchange(uploaded_roster_, std::nullopt)) {
        store.set(seen_file_setting, hash_if_present(setup.roster_file));
    }
}

} // namespace bullpen::server
