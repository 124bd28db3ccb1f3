#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

// SQLite's handles as values. A failure is thrown, so that a transaction reads as its statements.

namespace troupe::net::sqlite {

struct Error : std::runtime_error {
  Error(int result_code, const std::string& message) : runtime_error(message), code(result_code) {}
  int code;
};

struct Blob {
  std::string_view bytes;
};

class Database {
 public:
  explicit Database(const std::string& path);

  void execute(const std::string& statements);
  /// The first value of a statement's first row.
  std::int64_t number(const char* statement);

  /// Does all that `work` does, or nothing if it throws.
  template <class Work>
  void transact(Work work) {
    execute("BEGIN EXCLUSIVE");
    try {
      work();
      execute("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

 private:
  friend class Statement;

  void roll_back();
  void check(int code) const;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

class Statement {
 public:
  Statement(Database& database, const char* text);

  /// Starts again with these parameters, which are not copied. Gives whether there is a first row.
  template <class... Values>
  bool run(const Values&... values) {
    reset();
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
    return next();
  }

  /// Gives whether there is another row.
  bool next();

  [[nodiscard]] std::int64_t number(int column) const;
  /// They last until the next row.
  [[nodiscard]] std::string_view bytes(int column) const;

 private:
  void reset();
  void bind(int index, std::int64_t number);
  void bind(int index, std::string_view text);
  void bind(int index, Blob blob);

  Database& database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

}  // namespace troupe::net::sqlite
