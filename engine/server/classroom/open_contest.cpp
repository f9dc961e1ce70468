#include "server/classroom/open_contest.hpp"

#include "course/submissions/person_name.hpp"
#include "server/classroom/enrolment.hpp"
#include "server/classroom/player_names.hpp"
#include "server/http/message.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace bullpen::server {
namespace {

constexpr std::string_view join_token_setting = "join token";
constexpr std::string_view closed_token = "closed";

} // namespace

OpenContest::OpenContest(int places, ClassStore& store, Links& links, ClassFolder folder,
                         std::string address)
    : places_(places), store_(store), links_(links), folder_(std::move(folder)),
      address_(std::move(address)) {
    if (places_ > 0 && store_.setting(join_token_setting).empty()) {
        store_.set(join_token_setting, new_token());
    }
    write_link();
}

void OpenContest::write_link() {
    const std::string stored = store_.setting(join_token_setting);
    token_ = places_ > 0 && stored != closed_token ? stored : "";
    if (token_.empty()) {
        fs::remove(folder_.join_link());
    } else {
        folder_.write_privately(folder_.join_link(), link() + '\n');
    }
}

void OpenContest::take_up_names(std::vector<std::string> reserved) {
    const std::scoped_lock lock(mutex_);
    reserved_ = std::move(reserved);
    read_names();
}

void OpenContest::read_names() {
    const std::vector<Person> people = store_.people();
    players_ = std::ranges::count_if(
        people, [](const Person& person) { return person.has_joined && person.is_enrolled; });
    name_owners_.clear();
    if (places_ == 0 && players_ == 0) {
        return;
    }
    for (const Person& person : people) {
        claim_name(person.name, person.number);
        claim_name(person.alias, person.number);
        if (!person.has_joined) { // A roster has "Yarrow, Bo" for Bo Yarrow.
            claim_name(
                fmt::to_string(fmt::join(course::words_with_family_name_last(person.name), " ")),
                person.number);
        }
    }
    for (const std::string& name : reserved_) {
        claim_name(name, the_teacher);
    }
    for (const char* name : {"Perfect play", "Perfect play optimum", "the teacher"}) {
        claim_name(name, the_teacher);
    }
}

void OpenContest::claim_name(const std::string& name, StudentNumber owner) {
    for (const std::string& key : lookalike_keys(name)) {
        name_owners_[key] = owner;
    }
}

std::size_t OpenContest::players() const {
    const std::scoped_lock lock(mutex_);
    return players_;
}

std::string OpenContest::link() const {
    const std::scoped_lock lock(mutex_);
    return token_.empty() ? "" : address_ + "?join#token=" + token_;
}

bool OpenContest::admits(std::string_view token) const {
    const std::scoped_lock lock(mutex_);
    // The time that it takes to compare two hashes tells nothing about the token.
    return !token_.empty() && cookie_for(token) == cookie_for(token_);
}

void OpenContest::set_open(bool is_open, const std::string& author) {
    if (places_ == 0) {
        throw HttpError(Status::conflict, "The server was started without --join.");
    }
    const std::scoped_lock lock(mutex_);
    store_.transaction([&] {
        store_.set(join_token_setting, is_open ? new_token() : std::string(closed_token));
        store_.record(
            {.author = author, .text = is_open ? "Made a new join link" : "Closed joining"});
    });
    write_link();
}

std::string OpenContest::free_name(const std::string& typed, StudentNumber owner) const {
    const std::string name = read_player_name(typed);
    const auto is_taken = [&](const std::string& key) {
        const auto found = name_owners_.find(key);
        return found != name_owners_.end() && found->second != owner;
    };
    if (has_baseline_label(name) || std::ranges::any_of(lookalike_keys(name), is_taken)) {
        throw HttpError(
            Status::conflict,
            "This name is taken, or looks too much like another. Pick a different one.");
    }
    return name;
}

/// A whole room shares one address, so the limit is for everyone together.
void OpenContest::limit_rate() {
    constexpr int at_once = 300;
    constexpr std::chrono::milliseconds for_each(500);
    const auto now = std::chrono::steady_clock::now();
    const auto paid_until = std::max(joins_paid_until_, now) + for_each;
    if (paid_until > now + at_once * for_each) {
        throw HttpError(Status::too_many_requests,
                        "Many people are joining right now. Try again in a few seconds.");
    }
    joins_paid_until_ = paid_until;
}

Person OpenContest::join(const std::string& typed_name) {
    const std::scoped_lock lock(mutex_);
    if (std::cmp_greater_equal(players_, places_)) {
        throw HttpError(Status::forbidden, "The contest is full. Ask the organiser for a place.");
    }
    const std::string name = free_name(typed_name, -1);
    limit_rate();
    Person player{.name = name, .token = new_token(), .alias = name, .has_joined = true};
    store_.transaction([&] {
        player.number = store_.next_number();
        store_.save(std::vector{player});
    });
    ++players_;
    claim_name(name, player.number);
    links_.add(player);
    return player;
}

/// `edit` returns the line for the history.
void OpenContest::change_player(StudentNumber player, const std::string& author,
                                const std::function<std::string(Person&)>& edit) {
    const std::scoped_lock lock(mutex_);
    store_.transaction([&] {
        Person person = store_.person(player).value();
        if (!person.has_joined) {
            throw HttpError(Status::conflict,
                            "This person is on the roster, so change that instead.");
        }
        store_.record({whole_course, player, author, edit(person)});
        store_.save(std::vector{person});
    });
    read_names();
}

void OpenContest::rename(StudentNumber player, const std::string& typed_name,
                         const std::string& author) {
    change_player(player, author, [&](Person& person) {
        person.alias = free_name(typed_name, player);
        return fmt::format("Renamed {} to {}", std::exchange(person.name, person.alias),
                           person.alias);
    });
}

void OpenContest::remove(StudentNumber player, const std::string& author) {
    change_player(player, author, [](Person& person) {
        person.is_enrolled = false;
        return "Removed the player";
    });
}

} // namespace bullpen::server
