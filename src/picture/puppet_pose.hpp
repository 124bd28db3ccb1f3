#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include "picture/puppet_data.hpp"

namespace troupe::picture {

/// A transform of the plane: the images of the two axes and of the origin.
struct Placing {
  Vec2 x{1, 0};
  Vec2 y{0, 1};
  Vec2 origin;

  [[nodiscard]] Vec2 direction(Vec2 a) const { return x * a.x + y * a.y; }
  [[nodiscard]] Vec2 point(Vec2 a) const { return direction(a) + origin; }

  /// `inner`, then this.
  Placing operator*(const Placing& inner) const {
    return {direction(inner.x), direction(inner.y), point(inner.origin)};
  }

  [[nodiscard]] Placing inverse() const {
    const float scale = 1 / cross(x, y);
    Placing result{Vec2{y.y, -x.y} * scale, Vec2{-y.x, x.x} * scale, {}};
    result.origin = result.direction(origin) * -1;
    return result;
  }
};

/// Curves a picture by lowering each column, the more the further it is from the middle.
struct Bend {
  float middle = 0;
  float half_width = 1;
  float drop = 0;  ///< At `half_width` from the middle, and beyond.

  [[nodiscard]] float at(float column) const {
    const float out = (column - middle) / half_width;
    return drop * std::min(out * out, 1.0F);
  }
};

/// One picture, where a pose puts it on the canvas.
struct Piece {
  const Cutout* picture = nullptr;
  Placing placing;
  Bend bend;
  Vec2 slide;                      ///< Moves the picture, but not the window or the columns.
  const Cutout* window = nullptr;  ///< If there is one, the picture shows only through it.
  float first_column = -std::numeric_limits<float>::infinity();
  float end_column = std::numeric_limits<float>::infinity();
};

struct PuppetPose {
  std::optional<std::size_t> background;  ///< One of that layer's pictures.
  std::vector<Piece> pieces;              ///< Back to front.
};

PuppetPose pose_of(const Puppet::Data& puppet, const Body& body, std::span<const float> channels);

}  // namespace troupe::picture
