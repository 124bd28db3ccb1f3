#include "net/founding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "net/crypto.hpp"

namespace troupe::net {
namespace {

/// Where entities come from, and what to do about one that the world refuses.
struct Origin {
  std::string_view name;
  std::string_view remedy;
};
constexpr Origin from_database{
    "the database", "go back to the schemas and limits that it was stored under, or start a new database"};
constexpr Origin from_snapshot{"the snapshot",
                               "change the snapshot, or the world's schemas or limits, so that they agree"};
constexpr Origin from_stage{"the stage", "change the world's performers or limits"};

/// The world has named the entity already.
tl::unexpected<Diagnostic> fault_in(const Origin& origin, Diagnostic fault) {
  fault.place = fmt::format("{}, {}", origin.name, fault.place);
  if (fault.remedy.empty()) fault.remedy = origin.remedy;
  return failure(std::move(fault));
}

Result<void> create_all(world::World& world, std::vector<schema::Entity> entities, const Origin& origin) {
  // A new id could otherwise be one that comes later.
  std::stable_partition(entities.begin(), entities.end(), [](const auto& entity) { return entity.id != 0; });
  for (schema::Entity& entity : entities) {
    if (const auto created = world.create(std::move(entity)); !created)
      return fault_in(origin, created.error());
  }
  return {};
}

Result<void> restore_all(world::World& world, StoredWorld stored) {
  world.skip_ids(stored.next_id);
  for (schema::Entity& entity : stored.entities) {
    if (const auto restored = world.restore(std::move(entity)); !restored)
      return fault_in(from_database, restored.error());
  }
  return {};
}

void warn_of_unknown_components(const NodeOptions& options, const StoredWorld& stored) {
  std::set<schema::ComponentId> unknown;
  for (const schema::Entity& entity : stored.entities) {
    for (const auto& [id, data] : entity.components) {
      if (options.schema->component(id) == nullptr) unknown.insert(id);
    }
  }
  if (unknown.empty() || !options.warn) return;
  options.warn({.severity = Severity::warning,
                .cause = fmt::format("the database holds components that the schemas lack: {}",
                                     fmt::join(unknown, ", ")),
                .remedy = "they are kept, and no worker sees them until a schema has those ids again"});
}

void warn_of_unreadable(const NodeOptions& options, const std::vector<schema::Entity>& snapshot) {
  std::vector<schema::EntityId> ids;
  for (const schema::Entity& entity : snapshot) {
    const auto data = entity.components.find(world::component::acl);
    if (data == entity.components.end()) continue;
    const world::Acl acl = world::read_acl(data->second);
    if (acl.read.empty() && !acl.write.empty()) ids.push_back(entity.id);
  }
  if (ids.empty() || !options.warn) return;
  options.warn(
      {.severity = Severity::warning,
       .place = fmt::format("the snapshot, entity {}", ids.front()),
       .cause = fmt::format("its read ACL admits nobody, so nobody can write it either ({} in all are so)",
                            ids.size()),
       .remedy = "add the writers to `read_acl`"});
}

}  // namespace

Result<void> store_assets(const std::vector<std::string>& assets, Storage& storage) {
  Result<void> done;
  for (const std::string& asset : assets) {
    if (done) done = storage.put_asset(sha256_hex(asset), asset);
  }
  return done;
}

Result<void> found_world(world::World& world, const NodeOptions& options, Seed seed, Storage& storage) {
  Result<std::optional<StoredWorld>> stored = storage.load();
  if (!stored) return failure(stored.error());
  if (*stored && !seed.snapshot.empty() && options.warn) {
    options.warn({.severity = Severity::note,
                  .cause = "the database holds a world already, so the snapshot is not used",
                  .remedy = "a new database would start from it"});
  }
  *stored ? warn_of_unknown_components(options, **stored) : warn_of_unreadable(options, seed.snapshot);
  Result<void> done = *stored ? restore_all(world, std::move(**stored))
                              : create_all(world, std::move(seed.snapshot), from_snapshot);
  if (done) done = create_all(world, std::move(seed.fixtures), from_stage);
  if (done) done = store_assets(seed.assets, storage);
  const std::optional<world::Changes> changes = done ? world.take_changes(true) : std::nullopt;
  if (!changes) return done;
  return storage.commit(*changes).map([&] { world.committed(changes->serial); });
}

}  // namespace troupe::net
