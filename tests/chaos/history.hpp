#pragma once

#include <map>
#include <string>
#include <vector>

#include "troupe/schema/entity.hpp"

namespace troupe::chaos {

using schema::EntityId;

/// What workers asked of a cluster, and what it acknowledged.
struct History {
  /// It sets an entity's note to its own index, on the strength of having read `parent` there. So every write
  /// that counts must be an ancestor of the note at the end.
  struct Write {
    EntityId entity = 0;
    std::string writer;
    std::size_t parent = 0;
    std::size_t depth = 0;
    bool is_acknowledged = false;
    std::string refusal;
  };

  /// Of an entity whose note is "life" and its index.
  struct Life {
    EntityId entity = 0;  ///< 0 unless its creation was acknowledged.
    bool is_doomed = false;
    bool is_deleted = false;  ///< And that was acknowledged.
  };

  std::vector<EntityId> walkers;
  std::vector<Write> writes{1};  ///< The first stands for each note as it was made.
  std::vector<Life> lives;
};

/// What the cluster holds once it is quiet.
struct Ending {
  using Notes = std::map<EntityId, std::string>;

  std::vector<Notes> answers;  ///< To one query, from each node.
  Notes stored;
  std::size_t held = 0;  ///< The sum of the nodes' own counts of their entities.
};

/// Each is a sentence.
std::vector<std::string> violations_in(const History& history, const Ending& ending);

}  // namespace troupe::chaos
