#pragma once

#include "troupe/formats/vector/assets.hpp"

namespace troupe::vector {

/// By shape alone: a clip named "Animations" passes for a group, so rule clips out first.
VectorAsset asset_kind(const Json& json);

/// The error for a file of this kind that was given as a clip.
Diagnostic not_a_clip(VectorAsset kind);

}  // namespace troupe::vector
