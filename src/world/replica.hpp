#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "world/protocol.hpp"

namespace troupe::world {

/// A worker's copy of its view.
class Replica {
 public:
  struct Seen {
    schema::Components components;
    std::map<ComponentId, Authority> authority;  ///< Only those that it has.
  };

  /// Takes in an op, and gives it back; turns a `Place` or `Moves` into updates of Position. Fails if the
  /// message does not fit the view, as when it updates what was never added. Other messages are ignored.
  [[nodiscard]] Result<void> apply(ServerMessage message, std::vector<Op>& ops);

  /// For a quiet update, which the world does not send back. It does nothing without authority.
  void apply_own(const request::Update& update);

  /// Empties the view, with the ops that a world would have sent for that.
  void clear(std::vector<Op>& ops);

  [[nodiscard]] const std::unordered_map<EntityId, Seen>& entities() const { return entities_; }

 private:
  [[nodiscard]] Result<void> take(const Op& op);
  [[nodiscard]] Result<void> place(const Place& place, bool is_step, std::vector<Op>& ops);

  std::unordered_map<EntityId, Seen> entities_;
  double precision_m_ = 0;
};

}  // namespace troupe::world
