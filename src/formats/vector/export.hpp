#pragma once

#include <string>

#include "formats/vector/schema.hpp"
#include "troupe/formats/common/options.hpp"
#include "troupe/score/score.hpp"

namespace troupe::vector {

/// Both write every timeline of any valid score as clips that the robot accepts.
[[nodiscard]] Result<std::string> export_json(const Score& score, const ExportOptions& options,
                                              Report& report);
[[nodiscard]] Result<std::string> export_binary(const Score& score, const ExportOptions& options,
                                                Report& report);

/// Adds what the export would lose, and what the robot would make of the file that it wrote.
void check_export(const Score& score, Encoding encoding, const ExportOptions& options, Report& report);

}  // namespace troupe::vector
