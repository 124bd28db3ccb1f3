#include <fmt/core.h>
#include <sqlite3.h>

#include <mutex>

#include "base/text.hpp"
#include "net/sqlite.hpp"
#include "net/storage.hpp"
#include "schema/changes.hpp"

namespace troupe::net {
namespace {

using sqlite::Blob;
using sqlite::Statement;

constexpr std::int64_t application_id = 0x54525045;  // "TRPE"
constexpr std::int64_t layout_version = 1;
/// An asset goes in and out in parts, so that a commit never waits for the whole of one.
constexpr std::size_t part_bytes = 2 << 20;

constexpr std::string_view layout = R"(
  CREATE TABLE world (only_row INTEGER PRIMARY KEY CHECK (only_row = 1), next_id INTEGER NOT NULL);
  CREATE TABLE entities (id INTEGER PRIMARY KEY, components BLOB NOT NULL);
  CREATE TABLE revocations (fingerprint TEXT PRIMARY KEY, expiry_us INTEGER NOT NULL);
  CREATE TABLE assets (hash TEXT PRIMARY KEY, size INTEGER NOT NULL);
  CREATE TABLE asset_parts (hash TEXT, start INTEGER, bytes BLOB NOT NULL, PRIMARY KEY (hash, start));
)";

/// Runs `work`, with any failure of SQLite as a diagnostic.
template <class Work>
auto attempt(const std::string& path, Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const sqlite::Error& error) {
    if (error.code != SQLITE_BUSY) return failure({.file = path, .cause = lower_case(error.what())});
    return failure({.file = path,
                    .cause = "another server is using this database",
                    .remedy = "stop it, or choose another database"});
  }
}

class SqliteStorage final : public Storage {
 public:
  explicit SqliteStorage(std::string path) : path_(std::move(path)), database_(path_) {}

  /// Changes nothing in a file that it refuses.
  Result<void> claim() {
    database_.execute("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT");
    const bool is_new = database_.number("SELECT count(*) FROM sqlite_schema") == 0;
    if (!is_new && database_.number("PRAGMA application_id") != application_id)
      return failure({.file = path_, .cause = "this database is not a world's"});
    if (const std::int64_t version = database_.number("PRAGMA user_version"); version > layout_version) {
      return failure({.file = path_,
                      .cause = fmt::format("this database is of version {}, and this Troupe reads up to {}",
                                           version, layout_version),
                      .remedy = "use a newer Troupe"});
    }
    database_.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    database_.transact([&] {
      if (is_new) {
        database_.execute(fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {}", layout,
                                      application_id, layout_version));
      }
      database_.execute("DELETE FROM asset_parts WHERE hash NOT IN (SELECT hash FROM assets)");
    });
    return {};
  }

  Result<std::optional<StoredWorld>> load() override {
    return attempt(path_, [&]() -> Result<std::optional<StoredWorld>> {
      const auto turn = take_turn();
      StoredWorld stored{.next_id = database_.number("SELECT next_id FROM world")};
      if (stored.next_id == 0) return std::nullopt;
      Statement rows(database_, "SELECT id, components FROM entities ORDER BY id");
      for (bool has_row = rows.run(); has_row; has_row = rows.next()) {
        Result<schema::Components> components = schema::unpack(rows.bytes(1));
        if (!components) {
          return failure({.file = path_,
                          .place = fmt::format("entity {}", rows.number(0)),
                          .cause = components.error().cause});
        }
        stored.entities.push_back({rows.number(0), std::move(*components)});
      }
      return stored;
    });
  }

  Result<void> commit(const world::Changes& changes) override {
    return write([&] {
      Statement drop(database_, "DELETE FROM entities WHERE id = ?");
      for (const schema::EntityId id : changes.dropped) drop.run(id);
      Statement save(database_,
                     "INSERT INTO entities VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET components = ?2");
      for (const schema::Entity& entity : changes.saved)
        save.run(entity.id, Blob{schema::pack(entity.components)});
      Statement(database_, "REPLACE INTO world VALUES (1, ?)").run(changes.next_id);
    });
  }

  Result<Revocations> revocations(Time now) override {
    Revocations all;
    return write([&] {
             Statement(database_, "DELETE FROM revocations WHERE expiry_us <= ?").run(now.us);
             Statement rows(database_, "SELECT fingerprint, expiry_us FROM revocations");
             for (bool has_row = rows.run(); has_row; has_row = rows.next())
               all.emplace(rows.bytes(0), Time{rows.number(1)});
           })
        .map([&] { return std::move(all); });
  }

  Result<void> revoke(std::string_view fingerprint, Time expiry) override {
    return write(
        [&] { Statement(database_, "REPLACE INTO revocations VALUES (?, ?)").run(fingerprint, expiry.us); });
  }

  Result<void> put_asset(std::string_view hash, std::string_view bytes) override {
    if (const auto size = asset_size(hash); !size || *size) return size.map([](auto /*size*/) {});
    for (std::size_t start = 0; start < bytes.size(); start += part_bytes) {
      Result<void> written = write([&] {
        Statement(database_, "REPLACE INTO asset_parts VALUES (?, ?, ?)")
            .run(hash, static_cast<std::int64_t>(start), Blob{bytes.substr(start, part_bytes)});
      });
      if (!written) return written;
    }
    return write(
        [&] { Statement(database_, "REPLACE INTO assets VALUES (?, ?)").run(hash, std::ssize(bytes)); });
  }

  Result<std::optional<std::string>> asset(std::string_view hash) override {
    const auto size = asset_size(hash);
    if (!size) return failure(size.error());
    if (!*size) return std::nullopt;
    return attempt(path_, [&, whole = **size]() -> Result<std::optional<std::string>> {
      std::string bytes;
      bytes.reserve(whole);
      while (bytes.size() < whole) {
        const auto turn = take_turn();
        Statement part(database_,
                       "SELECT bytes FROM asset_parts WHERE hash = ? AND start = ? AND length(bytes) > 0");
        if (!part.run(hash, std::ssize(bytes)))
          return failure({.file = path_, .cause = "an asset is cut short"});
        bytes += part.bytes(0);
      }
      return bytes;
    });
  }

  /// Empty unless the whole of the asset is there.
  Result<std::optional<std::size_t>> asset_size(std::string_view hash) override {
    return attempt(path_, [&]() -> Result<std::optional<std::size_t>> {
      const auto turn = take_turn();
      Statement row(database_, "SELECT size FROM assets WHERE hash = ?");
      if (!row.run(hash)) return std::nullopt;
      return row.number(0);
    });
  }

 private:
  /// A thread that waits holds the door, so one that has just had its turn cannot take the next as well.
  std::unique_lock<std::mutex> take_turn() {
    const std::lock_guard waiting(door_);
    return std::unique_lock(in_use_);
  }

  template <class Work>
  Result<void> write(Work work) {
    return attempt(path_, [&]() -> Result<void> {
      const auto turn = take_turn();
      database_.transact(work);
      return {};
    });
  }

  std::string path_;
  std::mutex door_;
  std::mutex in_use_;
  sqlite::Database database_;
};

}  // namespace

Result<std::unique_ptr<Storage>> open_sqlite(const std::filesystem::path& path) {
  return attempt(path, [&]() -> Result<std::unique_ptr<Storage>> {
    auto storage = std::make_unique<SqliteStorage>(path);
    if (const Result<void> claimed = storage->claim(); !claimed) return failure(claimed.error());
    return storage;
  });
}

}  // namespace troupe::net
