#pragma once

#include "formats/gltf/document.hpp"
#include "troupe/score/score.hpp"

namespace troupe::gltf {

/// A timeline for each animation. One that cannot be read is an error in `report`; the result fails only if
/// that leaves none.
[[nodiscard]] Result<Score> import_animations(const Gltf::Data& file, Report& report);

/// Those of an avatar's animations that can be read, with nothing said of the others.
inline Score own_animations(const Gltf& avatar) {
  Report ignored;
  return import_animations(avatar.data(), ignored).value_or(Score{});
}

}  // namespace troupe::gltf
