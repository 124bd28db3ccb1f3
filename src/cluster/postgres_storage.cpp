#include <algorithm>
#include <list>
#include <mutex>

#include "cluster/cluster.hpp"
#include "cluster/tables.hpp"

namespace troupe::cluster {
namespace {

using postgres::Connection;
using postgres::Rows;

constexpr std::chrono::seconds patience(15);
constexpr std::size_t rows_per_statement = 5000;

class PostgresStorage final : public net::Storage {
 public:
  PostgresStorage(std::string url, std::string name, double shard_m)
      : url_(std::move(url)), name_(std::move(name)), shard_m_(shard_m) {}

  /// Lends `work` a connection of its own, so that no caller waits for another.
  template <class Work>
  auto with_database(Work work) {
    std::list<Connection> lent;
    if (const std::lock_guard lock(mutex_); !idle_.empty()) lent.splice(lent.end(), idle_, idle_.begin());
    if (lent.empty()) lent.emplace_back(url_, patience);
    auto outcome = postgres::attempt(name_, [&] { return work(lent.front()); });
    const std::lock_guard lock(mutex_);
    if (outcome) idle_.splice(idle_.end(), lent);
    return outcome;
  }

  Result<std::optional<net::StoredWorld>> load() override {
    return with_database([](Connection& database) -> std::optional<net::StoredWorld> {
      const Rows rows = database.run("SELECT id, components FROM troupe.entities WHERE is_persistent");
      net::StoredWorld stored{.next_id = database.run("SELECT next_id FROM troupe.world")[0].number()};
      if (stored.next_id == 0) return std::nullopt;
      for (int index = 0; index < rows.size(); ++index) {
        postgres::Row row = rows[index];
        stored.entities.push_back(read_entity(row));
      }
      std::sort(stored.entities.begin(), stored.entities.end(),
                [](const schema::Entity& a, const schema::Entity& b) { return a.id < b.id; });
      return stored;
    });
  }

  Result<void> commit(const world::Changes& changes) override {
    return with_database([&](Connection& database) {
      database.execute("BEGIN");
      // A founder that was held up may have been overtaken by another.
      if (database.run("SELECT FROM troupe.world WHERE fingerprint = '' FOR UPDATE").empty())
        throw postgres::Error("another node has started the world meanwhile");
      database.run("DELETE FROM troupe.entities WHERE id = ANY($1)", {changes.dropped});
      for (std::span rest = changes.saved; !rest.empty();) {
        const std::size_t count = std::min(rest.size(), rows_per_statement);
        save(database, rest.first(count));
        rest = rest.subspan(count);
      }
      database.run("UPDATE troupe.world SET next_id = greatest(next_id, $1)", {changes.next_id});
      database.execute("COMMIT");
    });
  }

  Result<net::Revocations> revocations(Time now) override {
    return with_database([&](Connection& database) {
      database.run("DELETE FROM troupe.revocations WHERE expiry_us <= $1", {now.us});
      const Rows rows = database.run("SELECT fingerprint, expiry_us FROM troupe.revocations");
      net::Revocations all;
      for (int index = 0; index < rows.size(); ++index) {
        postgres::Row row = rows[index];
        const std::string_view fingerprint = row.bytes();
        all.emplace(fingerprint, Time{row.number()});
      }
      return all;
    });
  }

  Result<void> revoke(std::string_view fingerprint, Time expiry) override {
    return with_database([&](Connection& database) {
      database.run(R"(
        WITH counted AS (UPDATE troupe.world SET revocations = revocations + 1)
        INSERT INTO troupe.revocations VALUES ($1, $2) ON CONFLICT (fingerprint) DO UPDATE SET expiry_us = $2)",
                   {fingerprint, expiry.us});
    });
  }

  Result<void> put_asset(std::string_view hash, std::string_view bytes) override {
    if (const auto size = asset_size(hash); !size || *size) return size.map([](auto /*size*/) {});
    return with_database([&](Connection& database) {
      database.run("INSERT INTO troupe.assets VALUES ($1, $2) ON CONFLICT DO NOTHING",
                   {hash, postgres::Blob{bytes}});
    });
  }

  Result<std::optional<std::string>> asset(std::string_view hash) override {
    return with_database([&](Connection& database) {
      const Rows rows = database.run("SELECT bytes FROM troupe.assets WHERE hash = $1", {hash});
      return rows.empty() ? std::nullopt : std::optional<std::string>(rows[0].bytes());
    });
  }

  Result<std::optional<std::size_t>> asset_size(std::string_view hash) override {
    return with_database([&](Connection& database) {
      const Rows rows = database.run("SELECT octet_length(bytes) FROM troupe.assets WHERE hash = $1", {hash});
      return rows.empty() ? std::nullopt : std::optional<std::size_t>(rows[0].number());
    });
  }

 private:
  void save(Connection& database, std::span<const schema::Entity> entities) const {
    EntityColumns columns;
    for (const schema::Entity& entity : entities) {
      const auto position = entity.components.find(world::component::position);
      const world::Coordinates at =
          position != entity.components.end() ? world::read_position(position->second) : world::Coordinates{};
      columns.add({entity, mesh::shard_at(at.x, at.z, shard_m_)}, unloaded);
    }
    std::vector<postgres::Value> values;
    columns.append_to(values);
    database.run(save_statement("true", "true"), values);
  }

  std::string url_;
  std::string name_;
  double shard_m_;
  std::mutex mutex_;
  std::list<Connection> idle_;
};

}  // namespace

Result<std::unique_ptr<net::Storage>> open_postgres(const std::string& url, double shard_m) {
  Result<std::string> name = postgres::name_of(url);
  if (!name) return failure(name.error());
  auto storage = std::make_unique<PostgresStorage>(url, std::move(*name), shard_m);
  if (const Result<void> made = storage->with_database(make_tables); !made) return failure(made.error());
  return storage;
}

}  // namespace troupe::cluster
