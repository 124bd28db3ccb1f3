#pragma once

#include <vector>

#include "formats/vector/lane.hpp"
#include "formats/vector/trace.hpp"
#include "troupe/formats/common/options.hpp"

namespace troupe::vector {

/// The lanes of each clip that plays `timeline`, in order. Those that the robot already accepts are left
/// exactly as they are. `score` must be valid, and the timeline must play for `length`.
[[nodiscard]] Result<std::vector<std::vector<Lane>>> shape_for_robot(const Score& score,
                                                                     const Timeline& timeline, Time length,
                                                                     Encoding encoding,
                                                                     const ExportOptions& options,
                                                                     Trace& trace);

}  // namespace troupe::vector
