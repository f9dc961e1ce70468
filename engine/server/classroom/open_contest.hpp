// With --join, anyone who has the join link may pick a name, and gets a link of their own.
#pragma once

#include "server/classroom/links.hpp"

namespace bullpen::server {

/// Safe to use from several threads. Its functions refuse by throwing HttpError.
class OpenContest {
public:
    /// Without places, nobody can join. `address` ends with a slash.
    OpenContest(int places, ClassStore& store, Links& links, ClassFolder folder,
                std::string address);

    /// Call this when the people have changed, or the names of the baselines and groups, which no
    /// player may take.
    void take_up_names(std::vector<std::string> reserved);

    int places() const { return places_; }
    std::size_t players() const;
    /// It is empty while joining is closed.
    std::string link() const;
    bool admits(std::string_view token) const;
    /// Makes a new join link, or closes joining. The old link stops working either way.
    void set_open(bool is_open, const std::string& author);

    Person join(const std::string& typed_name);
    /// After these two, call ClassServer::take_up_people().
    void rename(StudentNumber player, const std::string& typed_name, const std::string& author);
    /// Their link stops working, and their place is free again. Their work is kept.
    void remove(StudentNumber player, const std::string& author);

private:
    void read_names();
    void claim_name(const std::string& name, StudentNumber owner);
    void write_link();
    std::string free_name(const std::string& typed, StudentNumber owner) const;
    void limit_rate();
    void change_player(StudentNumber player, const std::string& author,
                       const std::function<std::string(Person&)>& edit);

    int places_;
    ClassStore& store_;
    Links& links_;
    ClassFolder folder_;
    std::string address_;

    mutable std::recursive_mutex mutex_;
    std::string token_;
    std::vector<std::string> reserved_;
    std::map<std::string, StudentNumber> name_owners_; ///< by the names' lookalike keys
    std::size_t players_ = 0;
    std::chrono::steady_clock::time_point joins_paid_until_{};
};

} // namespace bullpen::server
