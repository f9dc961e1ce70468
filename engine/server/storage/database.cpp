#include "server/storage/database.hpp"

#include "support/text.hpp"

#include <sqlite3.h>

namespace bullpen::server {
namespace {

int bind_value(sqlite3_stmt* statement, int place, const Database::Value& value) {
    // SQLite takes a null pointer for NULL, and empty text may have one.
    const auto start_of = [](std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); };
    if (const auto* text = std::get_if<std::string_view>(&value)) {
        return sqlite3_bind_text64(statement, place, start_of(*text), text->size(), SQLITE_STATIC,
                                   SQLITE_UTF8);
    }
    if (const auto* blob = std::get_if<Blob>(&value)) {
        return sqlite3_bind_blob64(statement, place, start_of(blob->bytes), blob->bytes.size(),
                                   SQLITE_STATIC);
    }
    const auto number = std::get<std::optional<std::int64_t>>(value);
    return number ? sqlite3_bind_int64(statement, place, *number)
                  : sqlite3_bind_null(statement, place);
}

} // namespace

std::int64_t ResultRow::integer(int column) const {
    return sqlite3_column_int64(statement_, column);
}

std::optional<std::int64_t> ResultRow::optional_integer(int column) const {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL ? std::nullopt
                                                                  : std::optional(integer(column));
}

std::string ResultRow::text(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return bytes == nullptr ? "" : std::string(bytes, sqlite3_column_bytes(statement_, column));
}

Database::Database(const fs::path& file) : file_(file), connection_(nullptr, sqlite3_close) {
    sqlite3* opened = nullptr;
    // An absolute path can't be mistaken for one of SQLite's URIs.
    const int result =
        sqlite3_open_v2(fs::absolute(file).c_str(), &opened, SQLITE_OPEN_READWRITE, nullptr);
    connection_.reset(opened);
    check(result);
    constexpr int patience_ms = 10'000; // `grade` or a backup may be reading it.
    check(sqlite3_busy_timeout(opened, patience_ms));
    run_script("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
}

Database::Statement Database::take_statement(const char* sql) {
    if (const auto found = prepared_.find(sql); found != prepared_.end()) {
        return std::move(prepared_.extract(found).mapped());
    }
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql, -1, &statement, nullptr));
    return {statement, sqlite3_finalize};
}

void Database::query(const char* sql, const std::vector<Value>& values,
                     const std::function<void(const ResultRow&)>& visit) {
    Statement owner = take_statement(sql);
    sqlite3_stmt* const statement = owner.get();
    for (int place = 1; const Value& value : values) {
        check(bind_value(statement, place++, value));
    }
    int result = SQLITE_OK;
    while ((result = sqlite3_step(statement)) == SQLITE_ROW) {
        if (visit) {
            visit(ResultRow(statement));
        }
    }
    check(result == SQLITE_DONE ? SQLITE_OK : result);
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    prepared_.emplace(sql, std::move(owner));
}

std::optional<std::int64_t> Database::integer(const char* sql, const std::vector<Value>& values) {
    std::optional<std::int64_t> number;
    query(sql, values, [&](const ResultRow& row) { number = row.optional_integer(0); });
    return number;
}

void Database::run_script(const std::string& sql) {
    check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::transaction(const std::function<void()>& changes) {
    if (sqlite3_get_autocommit(connection_.get()) == 0) {
        changes();
        return;
    }
    run_script("BEGIN IMMEDIATE");
    try {
        changes();
        run_script("COMMIT");
    } catch (...) {
        // After some errors SQLite has rolled back by itself, and then this fails harmlessly.
        sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

void Database::check(int result) const {
    if (result == SQLITE_OK) {
        return;
    }
    const std::string message =
        printable(file_.string() + ": " + sqlite3_errmsg(connection_.get()));
    if (result == SQLITE_FULL || result == SQLITE_IOERR) {
        throw StorageFailure(message + "; check that the disk has free space");
    }
    const bool is_damaged = result == SQLITE_CORRUPT || result == SQLITE_NOTADB;
    throw std::runtime_error(message + (is_damaged ? "; restore it from a backup" : ""));
}

} // namespace bullpen::server
