#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/diagnostic.hpp"

struct pg_conn;
struct pg_result;

// As much of libpq as the cluster needs, with a limit on every wait.

namespace troupe::cluster::postgres {

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Blob {
  std::string_view bytes;
};

/// A parameter, which never becomes a part of a statement's text. Any integer is a `bigint`.
struct Value {
  template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>>
  Value(Integer number) : Value(of_integer(static_cast<std::int64_t>(number))) {}
  Value(bool flag);
  Value(std::string_view text);
  Value(const std::string& text) : Value(std::string_view(text)) {}
  Value(Blob blob);
  Value(const std::vector<std::int64_t>& numbers);
  /// Of `bytea`.
  Value(const std::vector<std::string>& blobs);

  unsigned type = 0;
  std::string bytes;

 private:
  Value(unsigned its_type, std::string its_bytes) : type(its_type), bytes(std::move(its_bytes)) {}
  static Value of_integer(std::int64_t number);
};

/// Reads the columns of one row, in order. A null is 0, false or empty.
class Row {
 public:
  Row(const pg_result* result, int index) : result_(result), index_(index) {}

  std::string_view bytes();
  std::int64_t number();
  bool flag() { return number() != 0; }
  /// Of a `bigint[]` with no nulls.
  std::vector<std::int64_t> numbers();

 private:
  const pg_result* result_;
  int index_;
  int column_ = 0;
};

class Rows {
 public:
  explicit Rows(pg_result* result);

  [[nodiscard]] int size() const;
  [[nodiscard]] bool empty() const { return size() == 0; }
  /// It lasts as long as this does. Throws if there is none.
  Row operator[](int index) const;

 private:
  std::shared_ptr<pg_result> result_;
};

/// What to call a database in messages: its URL may hold a password.
[[nodiscard]] Result<std::string> name_of(const std::string& url);

/// For one thread at a time. It connects when it must. Each call throws an `Error` if it fails, or if the
/// server says nothing for as long as `patience`; whatever was not committed is then undone.
class Connection {
 public:
  Connection(std::string url, std::chrono::milliseconds patience)
      : url_(std::move(url)), patience_(patience) {}

  Rows run(const std::string& statement, const std::vector<Value>& values = {});
  /// Any number of statements, whose results are dropped.
  void execute(const std::string& statements);
  /// Undoes any open transaction.
  void close() { connection_.reset(); }
  /// Makes this and every later call fail soon. Any thread may call it.
  void abandon() { is_abandoned_ = true; }

 private:
  void connect();
  void prepare_to_send();
  Rows await_result(bool was_sent);
  void wait_for(short events);
  [[noreturn]] void fail(std::string_view message);

  std::string url_;
  std::chrono::milliseconds patience_;
  std::shared_ptr<pg_conn> connection_;
  std::atomic<bool> is_abandoned_ = false;
};

/// Runs `work`, with any `Error` as a diagnostic of the database `name`.
template <class Work>
auto attempt(const std::string& name, Work work) -> Result<decltype(work())> {
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (const Error& error) {
    return failure({.file = name, .cause = error.what()});
  }
}

}  // namespace troupe::cluster::postgres
