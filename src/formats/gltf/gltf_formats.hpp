#pragma once

#include "formats/common/format.hpp"

namespace troupe {

/// One format, "gltf", under each of its extensions. They read alike and write differently.
extern const Format glb_format;
extern const Format gltf_text_format;
extern const Format vrm_format;

/// A VRM animation. No file is recognised both as this and as "gltf".
extern const Format vrma_format;

}  // namespace troupe
