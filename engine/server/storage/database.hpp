// A thin layer over SQLite. It knows nothing of the tables.
#pragma once

#include "support/files.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <variant>
#include <vector>

struct sqlite3;      // NOLINT(readability-identifier-naming)
struct sqlite3_stmt; // NOLINT(readability-identifier-naming)

namespace bullpen::server {

/// A change couldn't be stored, most often because the disk is full.
class StorageFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A row of a query's result. It is valid only while it is being visited.
class ResultRow {
public:
    explicit ResultRow(sqlite3_stmt* statement) : statement_(statement) {}

    std::int64_t integer(int column) const;
    /// Returns nothing for NULL.
    std::optional<std::int64_t> optional_integer(int column) const;
    std::string text(int column) const;

private:
    sqlite3_stmt* statement_;
};

/// Bytes that need not be text.
struct Blob {
    std::string_view bytes;
};

/// Only one thread may use it at a time. Its functions throw std::runtime_error.
class Database {
public:
    using Value = std::variant<std::optional<std::int64_t>, std::string_view, Blob>;

    /// The file must exist, but may be empty.
    explicit Database(const fs::path& file);

    /// Runs one statement, with a value for each `?`.
    void query(const char* sql, const std::vector<Value>& values = {},
               const std::function<void(const ResultRow&)>& visit = {});
    /// Returns the first column of the last row, or nothing if there is no row.
    std::optional<std::int64_t> integer(const char* sql, const std::vector<Value>& values = {});
    /// Runs several statements that take no values.
    void run_script(const std::string& sql);

    /// When this returns, all of the changes are on the disk. If it throws, none was made.
    /// Inside another transaction, it is simply a part of that.
    void transaction(const std::function<void()>& changes);

private:
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    Statement take_statement(const char* sql);
    void check(int result) const;

    fs::path file_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    /// Those that are not running, by their SQL. Preparing one takes longer than most queries do.
    std::map<std::string, Statement, std::less<>> prepared_;
};

} // namespace bullpen::server
