#include "net/sqlite.hpp"

#include <sqlite3.h>

namespace troupe::net::sqlite {
namespace {

/// To SQLite, a null pointer is NULL, and not an empty value.
const char* start_of(std::string_view bytes) {
  return bytes.empty() ? "" : bytes.data();
}

}  // namespace

Database::Database(const std::string& path) : handle_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  const int code = sqlite3_open_v2(path.c_str(), &opened,
                                   SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(opened);
  check(code);
}

void Database::execute(const std::string& statements) {
  check(sqlite3_exec(handle_.get(), statements.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Database::number(const char* statement) {
  Statement query(*this, statement);
  return query.run() ? query.number(0) : 0;
}

void Database::roll_back() {
  sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);  // Some failures have done so already.
}

void Database::check(int code) const {
  if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE)
    throw Error(code, sqlite3_errmsg(handle_.get()));
}

Statement::Statement(Database& database, const char* text)
    : database_(database), handle_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  database_.check(sqlite3_prepare_v2(database_.handle_.get(), text, -1, &prepared, nullptr));
  handle_.reset(prepared);
}

bool Statement::next() {
  const int code = sqlite3_step(handle_.get());
  database_.check(code);
  return code == SQLITE_ROW;
}

std::int64_t Statement::number(int column) const {
  return sqlite3_column_int64(handle_.get(), column);
}

std::string_view Statement::bytes(int column) const {
  const void* start = sqlite3_column_blob(handle_.get(), column);
  return {static_cast<const char*>(start),
          static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

void Statement::reset() {
  sqlite3_reset(handle_.get());
}

void Statement::bind(int index, std::int64_t number) {
  database_.check(sqlite3_bind_int64(handle_.get(), index, number));
}

void Statement::bind(int index, std::string_view text) {
  database_.check(
      sqlite3_bind_text64(handle_.get(), index, start_of(text), text.size(), SQLITE_STATIC, SQLITE_UTF8));
}

void Statement::bind(int index, Blob blob) {
  database_.check(
      sqlite3_bind_blob64(handle_.get(), index, start_of(blob.bytes), blob.bytes.size(), SQLITE_STATIC));
}

}  // namespace troupe::net::sqlite
