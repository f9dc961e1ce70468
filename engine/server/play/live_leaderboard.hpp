// The class's ranking, which is kept in memory because every student's page keeps asking for it.
#pragma once

#include "course/grading/grade.hpp"
#include "server/classroom/students_assignment.hpp"
#include "server/storage/class_store.hpp"

namespace bullpen::server {

/// Safe to use from several threads.
class LiveLeaderboard {
public:
    /// `ranked` has the games, and the teacher's assignment decides which submission counts.
    LiveLeaderboard(ClassStore& store, const StudentsAssignment& ranked,
                    const course::Assignment& teachers);

    /// Call this when another of the student's submissions may count. Until that one has been
    /// played, the student keeps their row.
    void update(StudentNumber student);
    /// Call this when these files have got their result.
    void update_all_with(const std::string& files_hash);
    void add_baseline(const std::string& name, course::Grade grade);

    /// Whether students see each other's real names. It is stored.
    bool shows_names() const;
    void show_names(bool shown);

    /// Returns the text of a JSON object.
    std::string text();

private:
    void read_row(StudentNumber number);
    std::string rank() const;

    ClassStore& store_;
    const StudentsAssignment& ranked_;
    const course::Assignment& teachers_;
    mutable std::mutex mutex_;
    std::map<StudentNumber, course::Grade> rows_;
    std::map<StudentNumber, std::string> awaited_files_;
    std::map<std::string, course::Grade> baselines_;
    bool shows_names_;
    std::string text_; ///< empty if it is out of date
};

} // namespace bullpen::server
