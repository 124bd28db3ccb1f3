#pragma once

#include <utility>
#include <vector>

#include "world/abroad.hpp"
#include "world/commands.hpp"
#include "world/ids.hpp"
#include "world/inquiry.hpp"
#include "world/ledger.hpp"
#include "world/scribe.hpp"

namespace troupe::world {

/// All that a `World` is made of. Each part refers only to those above it.
struct WorldParts {
  std::shared_ptr<const schema::Schema> schema;
  Settings settings;
  Ids ids;
  Entities entities{settings.cell_m, settings.precision_m};
  Authorities authorities{entities, settings};
  Scribe scribe{*schema, entities, authorities};
  Roster roster;
  Ledger ledger{*schema, entities, roster};
  Commands commands{*schema, entities, authorities, roster};

  std::vector<Inquiry> inquiries;  ///< They wait for the tick's ACLs.
  std::vector<std::pair<WorkerKey, op::Disconnect>> dismissed;
  std::vector<Slot> deleted;                        ///< Since the last tick.
  std::unordered_map<EntityId, EntityId> tethered;  ///< By the worker's entity. None is foreign.
  Totals totals;
  Abroad* abroad = nullptr;  ///< Null if this is all of the world.

  /// Fails if the world is full.
  [[nodiscard]] Result<Scribe::Checked> check(schema::Entity entity, std::size_t most_bytes) const;
  /// False if that does not concern storage.
  bool remove(Slot slot);
  /// For one that storage never has from this node.
  void discard(Slot slot);
  /// Moves the components that the schema lacks out of an entity. Null if there are none.
  [[nodiscard]] std::unique_ptr<schema::Components> take_dormant(schema::Entity& entity) const;
  void tether(Slot slot, EntityId worker);
  /// Removes what is tethered to that worker.
  void cut_tether(EntityId worker);

  /// No other worker may have its id.
  Worker& join(Login login, EntityId entity, Time now, NodeId node);
  void leave(Worker& worker);
  void dismiss(Worker& worker, Parting parting, std::string reason);
  /// Dismisses it, since a later connection has its id.
  void replace(Worker& worker);

  /// In requests.cpp.
  void handle(Worker& worker, Request request, Time now);
};

}  // namespace troupe::world
