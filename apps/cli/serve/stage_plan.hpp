#pragma once

#include <string>
#include <vector>

#include "serve/section.hpp"
#include "serve/stage_entities.hpp"

namespace troupe::cli {

/// The stage as world.json describes it, with paths where the hashes of assets will be.
struct StagePlan {
  struct Avatar {
    std::string name;
    std::string character;
  };

  std::string room;
  Place spawn;
  double spawn_radius_m = 1;
  double sight_m = 100;
  double earshot_m = 12;
  std::vector<Avatar> avatars;
  std::vector<PerformerPlan> performers;
};

/// docs/world-stage.md describes its members.
StagePlan read_stage_plan(Section& world);

}  // namespace troupe::cli
