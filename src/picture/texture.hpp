#pragma once

#include "picture/colour.hpp"
#include "picture/model.hpp"

namespace troupe::picture {

/// The patch of a texture that one pixel covers.
struct Footprint {
  Vec2 centre;
  Vec2 across;  ///< The change in UV from this pixel to the next on the right.
  Vec2 down;
};

/// The average colour of the patch, which may hold any values. Alpha is straight, because an opaque material
/// shows the colour of a texture whatever its alpha.
struct Texel {
  Vec3 light{1, 1, 1};
  float alpha = 1;
};
Texel filtered(const Texture& texture, const Footprint& footprint);

}  // namespace troupe::picture
