#include "cluster/postgres.hpp"

#include <fmt/core.h>
#include <libpq-fe.h>
#include <poll.h>

#include <array>
#include <map>

namespace troupe::cluster::postgres {
namespace {

// Of pg_type.
constexpr Oid boolean = 16, bytea = 17, bigint = 20, text = 25, bytea_array = 1001, bigint_array = 1016;
constexpr int binary = 1;

/// Whatever the server's defaults are, a commit is on its disk, and each statement sees the latest. Nor does
/// the server keep its locks for ever for a node that has given up, is paused or has vanished. Owners change
/// faster than statistics follow, so the planner is held to plain index scans, which also clear dead entries.
std::string session_settings(std::chrono::milliseconds patience) {
  return fmt::format(R"(
    SET default_transaction_isolation = 'read committed'; SET jit = off; SET client_min_messages = error;
    SET enable_seqscan = off; SET enable_bitmapscan = off;
    SET lock_timeout = {0}; SET statement_timeout = {1}; SET idle_in_transaction_session_timeout = {1};
    SET tcp_keepalives_idle = 3; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 7;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off')",
                     patience.count(), 4 * patience.count());
}

void put_big_endian(std::string& out, std::uint64_t number, int bytes) {
  while (bytes-- > 0) out += static_cast<char>(number >> (8 * bytes));
}

std::int64_t big_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const char byte : bytes) number = number << 8U | static_cast<unsigned char>(byte);
  return static_cast<std::int64_t>(number);
}

/// Its dimensions, whether it has nulls, its items' type, its length and its first index.
std::string array_head(Oid item, std::size_t size) {
  std::string head;
  for (const std::uint64_t number : std::array<std::uint64_t, 5>{1, 0, item, size, 1})
    put_big_endian(head, number, 4);
  return head;
}

}  // namespace

Value Value::of_integer(std::int64_t number) {
  Value value(bigint, {});
  put_big_endian(value.bytes, number, 8);
  return value;
}

Value::Value(bool flag) : type(boolean), bytes(1, flag ? '\1' : '\0') {}
Value::Value(std::string_view its_text) : type(text), bytes(its_text) {}
Value::Value(Blob blob) : type(bytea), bytes(blob.bytes) {}

Value::Value(const std::vector<std::int64_t>& numbers)
    : type(bigint_array), bytes(array_head(bigint, numbers.size())) {
  for (const std::int64_t number : numbers) {
    put_big_endian(bytes, 8, 4);
    put_big_endian(bytes, number, 8);
  }
}

Value::Value(const std::vector<std::string>& blobs)
    : type(bytea_array), bytes(array_head(bytea, blobs.size())) {
  for (const std::string& blob : blobs) {
    put_big_endian(bytes, blob.size(), 4);
    bytes += blob;
  }
}

std::string_view Row::bytes() {
  const int column = column_++;
  return {PQgetvalue(result_, index_, column),
          static_cast<std::size_t>(PQgetlength(result_, index_, column))};
}

std::int64_t Row::number() {
  return big_endian(bytes());
}

std::vector<std::int64_t> Row::numbers() {
  const std::string_view array = bytes();
  std::vector<std::int64_t> all;
  for (std::size_t at = array_head(bigint, 0).size(); at + 12 <= array.size(); at += 12)
    all.push_back(big_endian(array.substr(at + 4, 8)));
  return all;
}

Rows::Rows(pg_result* result) : result_(result, PQclear) {}

int Rows::size() const {
  return PQntuples(result_.get());
}

Row Rows::operator[](int index) const {
  if (index >= size()) throw Error("a row that Troupe made is missing");
  return {result_.get(), index};
}

Result<std::string> name_of(const std::string& url) {
  const std::shared_ptr<PQconninfoOption> options(PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  std::map<std::string_view, std::string> parts;
  for (const PQconninfoOption* option = options.get(); option != nullptr && option->keyword != nullptr;
       ++option)
    parts[option->keyword] = option->val != nullptr ? option->val : "";
  // A bare @ or / in a password puts the rest of it in one of these.
  const bool has_spilled = (parts["host"] + parts["dbname"]).find('@') != std::string::npos ||
                           parts["port"].find_first_not_of("0123456789,") != std::string::npos;
  if (!options || has_spilled) {
    return failure(
        "", "the database's URL is not valid",
        "write one such as postgres://user:password@host:5432/name, with any odd character as %XX");
  }
  return fmt::format("postgres://{}{}{}/{}", parts["host"], parts["port"].empty() ? "" : ":", parts["port"],
                     parts["dbname"]);
}

void Connection::fail(std::string_view message) {
  const Error error(std::string(message.substr(0, message.find('\n'))));
  close();
  throw Error(error);
}

void Connection::wait_for(short events) {
  constexpr std::chrono::milliseconds slice(100);
  pollfd socket{PQsocket(connection_.get()), events, 0};
  for (std::chrono::milliseconds waited{}; waited < patience_ && !is_abandoned_; waited += slice) {
    if (::poll(&socket, 1, slice.count()) > 0) return;
  }
  fail("the database does not answer");
}

void Connection::connect() {
  // What the URL says comes last, and so wins.
  const std::array<const char*, 6> keys{"fallback_application_name", "tcp_user_timeout", "keepalives_idle",
                                        "keepalives_interval",       "dbname",           nullptr};
  const std::array<const char*, 6> values{"troupe", "10000", "3", "1", url_.c_str(), nullptr};
  connection_.reset(PQconnectStartParams(keys.data(), values.data(), 1), PQfinish);
  PGconn* connection = connection_.get();
  PQsetNoticeProcessor(
      connection, [](void* /*context*/, const char* /*notice*/) {}, nullptr);
  for (auto state = PGRES_POLLING_WRITING; state != PGRES_POLLING_OK; state = PQconnectPoll(connection)) {
    if (PQstatus(connection) == CONNECTION_BAD) fail(PQerrorMessage(connection));
    wait_for(state == PGRES_POLLING_READING ? POLLIN : POLLOUT);
  }
  PQsetnonblocking(connection, 1);
  await_result(PQsendQuery(connection, session_settings(patience_).c_str()) != 0);
}

void Connection::prepare_to_send() {
  if (connection_ && PQtransactionStatus(connection_.get()) == PQTRANS_IDLE) {
    pollfd socket{PQsocket(connection_.get()), POLLIN, 0};
    if (::poll(&socket, 1, 0) > 0) close();  // A server speaks unasked only to say goodbye.
  }
  if (!connection_) connect();
}

Rows Connection::await_result(bool was_sent) {
  PGconn* connection = connection_.get();
  if (!was_sent) fail(PQerrorMessage(connection));
  Rows last(nullptr);
  while (true) {
    for (int unsent = PQflush(connection); PQisBusy(connection) != 0; unsent = PQflush(connection)) {
      wait_for(unsent > 0 ? POLLIN | POLLOUT : POLLIN);
      if (unsent < 0 || PQconsumeInput(connection) == 0) fail(PQerrorMessage(connection));
    }
    PGresult* result = PQgetResult(connection);
    if (result == nullptr) return last;
    last = Rows(result);
    if (PQresultStatus(result) == PGRES_COMMAND_OK || PQresultStatus(result) == PGRES_TUPLES_OK) continue;
    const char* message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    fail(message != nullptr ? message : PQresultErrorMessage(result));
  }
}

Rows Connection::run(const std::string& statement, const std::vector<Value>& values) {
  std::vector<Oid> types;
  std::vector<const char*> starts;
  std::vector<int> sizes;
  for (const Value& value : values) {
    types.push_back(value.type);
    starts.push_back(value.bytes.data());
    sizes.push_back(static_cast<int>(value.bytes.size()));
  }
  const std::vector<int> formats(values.size(), binary);
  prepare_to_send();
  return await_result(PQsendQueryParams(connection_.get(), statement.c_str(), static_cast<int>(values.size()),
                                        types.data(), starts.data(), sizes.data(), formats.data(),
                                        binary) != 0);
}

void Connection::execute(const std::string& statements) {
  prepare_to_send();
  await_result(PQsendQuery(connection_.get(), statements.c_str()) != 0);
}

}  // namespace troupe::cluster::postgres
