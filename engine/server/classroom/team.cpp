#include "server/classroom/team.hpp"

#include "server/classroom/enrolment.hpp"

#include <algorithm>

namespace bullpen::server {
namespace {

constexpr std::string_view groups_setting = "groups taken";

void add_submissions(Team& team, std::vector<StoredSubmission> owned) {
    std::ranges::move(owned, std::back_inserter(team.submissions));
    std::ranges::sort(team.submissions, {}, &StoredSubmission::id);
    const auto repeated = std::ranges::unique(team.submissions, {}, &StoredSubmission::id);
    team.submissions.erase(repeated.begin(), repeated.end());
}

bool may_count(const StoredSubmission& submission, const Team& team,
               const course::Assignment& assignment) {
    return !submission.is_cancelled && !is_too_late(submission.received_at, team, assignment);
}

void move_to_listed_groups(std::vector<StoredStudent>& students, const AssignmentStore& store) {
    const auto listed = [](const StoredStudent& student) {
        return student.is_enrolled ? student.listed_group : "";
    };
    std::set<std::string> groups;
    std::set<std::string> lasting; // These keep some of their members.
    for (const StoredStudent& student : students) {
        groups.insert(listed(student));
        if (!student.group.empty() && student.group == listed(student)) {
            lasting.insert(student.group);
        }
    }
    std::map<std::string, std::string> aliases = aliases_for_groups(groups, store.whole());
    for (StoredStudent& student : students) {
        if (student.group != listed(student) && lasting.contains(listed(student))) {
            student.chosen.reset(); // A newcomer's choice must not replace the group's work.
        }
        student.group = listed(student);
        student.group_alias = aliases[student.group];
    }
}

} // namespace

const StoredStudent& Team::member(StudentNumber student) const {
    return members.at(std::ranges::find(members, student, &Person::number) - members.begin());
}

const StoredSubmission* Team::submission(SubmissionId id) const {
    const auto found = std::ranges::find(submissions, id, &StoredSubmission::id);
    return found == submissions.end() ? nullptr : &*found;
}

bool Team::is_enrolled() const {
    return std::ranges::any_of(members, &Person::is_enrolled);
}

std::optional<Instant> Team::extension() const {
    return std::ranges::max_element(members, {}, &StoredStudent::extension)->extension;
}

std::optional<SubmissionId> Team::chosen() const {
    std::optional<SubmissionId> latest;
    for (const StoredStudent& each : members) {
        if (each.chosen && submission(*each.chosen) != nullptr) {
            latest = std::max(latest, each.chosen);
        }
    }
    return latest;
}

std::vector<Instant> Team::arrivals_in_last_day(Instant now) const {
    std::vector<Instant> times;
    for (const StoredSubmission& each : submissions) {
        if (each.received_at > now - std::chrono::days(1)) {
            times.push_back(each.received_at);
        }
    }
    std::ranges::sort(times);
    return times;
}

std::optional<Team> read_team(StudentNumber student, const AssignmentStore& store,
                              const course::Assignment& assignment) {
    const std::optional<StoredStudent> own = store.student(student);
    if (!own) {
        return std::nullopt;
    }
    Team team{.members = {*own}};
    if (assignment.has_groups && !own->group.empty()) {
        std::vector<StoredStudent> members = store.members_of(own->group);
        if (std::ranges::count(members, student, &Person::number) > 0) { // They may just have left.
            team = {.members = std::move(members), .group = own->group};
        }
    }
    for (const StoredStudent& member : team.members) {
        add_submissions(team, std::move(store.submissions_by_owner(member.number)[member.number]));
    }
    return team;
}

std::vector<Team> read_teams(const AssignmentStore& store, const course::Assignment& assignment) {
    std::vector<StoredStudent> students = store.students();
    auto owned = store.submissions_by_owner();
    std::vector<Team> teams;
    std::map<std::string, std::size_t> places;
    for (StoredStudent& student : students) {
        const std::string group = assignment.has_groups ? student.group : "";
        const std::size_t place =
            group.empty() ? teams.size() : places.emplace(group, teams.size()).first->second;
        if (place == teams.size()) {
            teams.push_back({.group = group});
        }
        add_submissions(teams[place], std::move(owned[student.number]));
        teams[place].members.push_back(std::move(student));
    }
    return teams;
}

bool has_fixed_groups(const AssignmentStore& store, const course::Assignment& assignment) {
    return (current_time() > assignment.late_policy.deadline.value_or(Instant::max()) ||
            !store.setting(release_setting).empty()) &&
           !store.setting(groups_setting).empty();
}

void take_up_groups(const AssignmentStore& store, const course::Assignment& assignment) {
    if (assignment.has_groups && !has_fixed_groups(store, assignment)) {
        store.change_all([&](std::vector<StoredStudent>& students) {
            move_to_listed_groups(students, store);
            store.set(groups_setting, students.empty() ? "" : "yes");
        });
    }
}

std::optional<Instant> deadline_for(const Team& team, const course::LatePolicy& policy) {
    return std::max(policy.deadline, team.extension());
}

bool is_too_late(Instant time, const Team& team, const course::Assignment& assignment) {
    return assignment.is_contest() &&
           time > deadline_for(team, assignment.late_policy).value_or(Instant::max());
}

const StoredSubmission* usual_submission(const Team& team, const course::Assignment& assignment) {
    const Instant deadline = deadline_for(team, assignment.late_policy).value_or(Instant::max());
    const auto best =
        std::ranges::max_element(team.submissions, {}, [&](const StoredSubmission& each) {
            return std::tuple(may_count(each, team, assignment), each.received_at <= deadline,
                              !team.group.empty() && each.group == team.group, each.id);
        });
    return best != team.submissions.end() && may_count(*best, team, assignment) ? &*best : nullptr;
}

const StoredSubmission* counted_submission(const Team& team, const course::Assignment& assignment) {
    const StoredSubmission* chosen = team.submission(team.chosen().value_or(0));
    return chosen != nullptr && may_count(*chosen, team, assignment)
               ? chosen
               : usual_submission(team, assignment);
}

} // namespace bullpen::server
