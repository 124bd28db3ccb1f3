#pragma once

#include <filesystem>

#include "net/node_options.hpp"
#include "serve/home.hpp"
#include "serve/stage_plan.hpp"

namespace troupe::cli {

struct WorldFile {
  net::NodeOptions options;        ///< With its schema, but no secret, pages, entities or stage.
  std::filesystem::path snapshot;  ///< Empty if it names none.
  StagePlan stage;
};

/// Diagnostics that name no file are about world.json.
[[nodiscard]] Result<WorldFile> read_world_file(const WorldHome& home, Report& report);

}  // namespace troupe::cli
