#pragma once

#include <filesystem>

#include "net/node_options.hpp"
#include "serve/stage_plan.hpp"

namespace troupe::cli {

/// Gives `options` the stage's assets, fixtures, description and guests' entities. The plan's paths start
/// from `folder`.
[[nodiscard]] Result<void> add_stage(StagePlan plan, const std::filesystem::path& folder,
                                     net::NodeOptions& options, Report& report);

}  // namespace troupe::cli
