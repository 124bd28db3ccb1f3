#pragma once

#include <string>

#include "show/schedule.hpp"
#include "troupe/schema/entity.hpp"
#include "world/standard.hpp"

// The entities of a stage, made of the components of troupe/stage.schema.

namespace troupe::cli {

namespace component {
inline constexpr schema::ComponentId performance = 80;
inline constexpr schema::ComponentId name = 81;
inline constexpr schema::ComponentId facing = 82;
inline constexpr schema::ComponentId avatar = 83;
inline constexpr schema::ComponentId emote = 84;
inline constexpr schema::ComponentId voice = 85;
inline constexpr schema::ComponentId gaze = 86;
}  // namespace component

struct Place {
  world::Coordinates position;
  double yaw_deg = 0;
};

/// Assets are named by their hashes, here and below.
struct PerformerPlan {
  std::string name;
  Place place;
  std::string score;
  std::string timeline;
  std::string character;
  show::Timing timing;
};

/// Every worker may read it, and none writes it.
schema::Entity performer_entity(const PerformerPlan& plan);

struct GuestPlan {
  std::string worker;
  std::string name;
  Place place;
  std::string character;
  double sight_m = 0;
  double earshot_m = 0;  ///< Within this, it also gets others' voices and gaze.
};

/// Its worker writes its position, facing, emote, voice and gaze, and nothing else.
schema::Entity guest_entity(const GuestPlan& plan);

}  // namespace troupe::cli
