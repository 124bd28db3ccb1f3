#pragma once

#include <map>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "testbed.hpp"

// A world's rules by brute force, which shares no logic with the real one.

namespace troupe::world::test {

inline const std::vector<std::string> names{"a", "b", "c", "d", "e", "f", "g", "h"};
inline const std::vector<std::string> types{"physics", "physics", "logic", "client"};
inline const std::vector<ComponentId> written{component::acl, component::position, component::interest, alpha,
                                              beta};

struct Dice {
  std::mt19937 engine;

  int below(std::size_t end) { return static_cast<int>(engine() % end); }
  bool chance(int percent) { return below(100) < percent; }
  /// Often whole, so that things land exactly on edges.
  double metres(int reach) { return below(2 * reach + 1) - reach + (chance(50) ? 0 : below(1000) / 1000.0); }
  Coordinates place(int reach) { return {metres(reach), metres(reach / 8), metres(reach)}; }
  template <class List>
  auto& pick(List& list) {
    return *std::next(list.begin(), below(list.size()));
  }
};

struct ModelConstraint {
  std::string kind;  ///< Its field's name, without "_constraint".
  Coordinates center;
  Coordinates size;  ///< A radius is x.
  std::int64_t id = 0;
  std::vector<ModelConstraint> parts;
};

struct ModelQuery {
  ComponentId key = 0;
  ModelConstraint constraint;
  std::set<ComponentId> components;  ///< Empty is all.
  int hz = 0;                        ///< 0 is unlimited.
};

struct ModelEntity {
  Coordinates at;
  Acl acl;
  std::vector<ModelQuery> queries;
  schema::Components data;
  std::map<ComponentId, std::string> writers;  ///< By what the workers were told, less what has been revoked.
};

using ModelWorld = std::map<EntityId, ModelEntity>;
/// The least time between updates of each component that is seen.
using ModelView = std::map<EntityId, std::map<ComponentId, Time>>;

bool meets(const Login& login, const Requirement& requirement);
bool may_write(const Login& login, const ModelEntity& entity, ComponentId component);
ModelView view_of(const ModelWorld& world, const Login& login);

/// Whether the client's copy of that component, which it must have, is the model's.
bool has_current(const Client& client, const ModelEntity& entity, EntityId id, ComponentId component,
                 double precision_m);

/// Every component's data holds this, so that a leak shows in any frame.
std::string secret_of(EntityId entity);

Acl random_acl(Dice& dice);
/// Of `alpha` or `beta`, as JSON.
std::string random_state(Dice& dice, EntityId id);
std::vector<ModelQuery> random_queries(Dice& dice, EntityId highest_id);
std::string interest_data(const std::vector<ModelQuery>& queries);

}  // namespace troupe::world::test
