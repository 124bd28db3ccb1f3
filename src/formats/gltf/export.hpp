#pragma once

#include <string>

#include "formats/gltf/export_file.hpp"
#include "troupe/formats/common/options.hpp"

namespace troupe::gltf {

/// A copy of the options' avatar, with an animation for each timeline as the character performs it.
/// With no character, an animation that the avatar has already is left exactly as it is.
[[nodiscard]] Result<std::string> export_into_avatar(const Score& score, Container container,
                                                     const ExportOptions& options, Report& report);

/// A VRM animation, on a skeleton of its own. Without a character that has VRM expressions, it holds the
/// score's own curves.
[[nodiscard]] Result<std::string> export_vrma(const Score& score, const ExportOptions& options,
                                              Report& report);

}  // namespace troupe::gltf
