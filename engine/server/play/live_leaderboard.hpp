// The class's ranking, which is kept in memory because every student's page keeps asking for it.
#pragma once

#include "course/grading/grade.hpp"
#include "server/classroom/students_assignment.hpp"
#include "server/classroom/team.hpp"

namespace bullpen::server {

/// Safe to use from several threads.
class LiveLeaderboard {
public:
    /// `ranked` has the games, and the teacher's assignment decides which submission counts.
    LiveLeaderboard(const AssignmentStore& store, const StudentsAssignment& ranked,
                    const course::Assignment& teachers);

    /// Call this when another of the student's submissions may count. Until that one has been
    /// played, the student keeps their row.
    void update(StudentNumber student);
    /// The same for every team, which may have changed.
    void update_all();
    /// Call this when these files have got their result.
    void update_all_with(const std::string& files_hash);
    void add_baseline(const std::string& name, course::Grade grade);

    /// Whether students see each other's real names. It is stored.
    bool shows_names() const;
    void show_names(bool shown);

    /// Whether it can be seen without a link, though never with real names. It is stored.
    bool is_public() const;
    void set_public(bool is_public);

    /// These return the text of a JSON object.
    std::string text();
    std::string public_text();

private:
    void read_row(const Team& team);
    std::string text_with(bool has_names);
    std::string rank(bool has_names) const;

    AssignmentStore store_;
    const StudentsAssignment& ranked_;
    const course::Assignment& teachers_;
    std::mutex mutex_;
    std::map<StudentNumber, course::Grade> rows_; ///< by the numbers of the teams
    std::map<StudentNumber, std::string> awaited_files_;
    std::map<std::string, course::Grade> baselines_;
    std::map<bool, std::string> texts_; ///< those that are up to date, by whether they have names
};

} // namespace bullpen::server
