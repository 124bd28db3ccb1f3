#pragma once

#include <utility>
#include <vector>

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
  std::vector<Slot> deleted;  ///< Since the last tick.
  Totals totals;

  /// Fails if the world is full.
  [[nodiscard]] Result<Scribe::Checked> check(schema::Entity entity, std::size_t most_bytes) const;
  /// False if that does not concern storage.
  bool remove(Slot slot);
  void leave(Worker& worker);
  void dismiss(Worker& worker, Parting parting, std::string reason);

  /// In requests.cpp.
  void handle(Worker& worker, Request request, Time now);
};

}  // namespace troupe::world
