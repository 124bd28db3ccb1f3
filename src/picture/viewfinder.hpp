#pragma once

#include <cstddef>
#include <optional>

#include "avatar/skeleton.hpp"
#include "picture/portrait.hpp"
#include "picture/posed_figure.hpp"
#include "picture/renderer.hpp"

namespace troupe::picture {

/// Square to the axes.
struct Box {
  /// A point that is not finite is ignored.
  void add(Vec3 point);

  [[nodiscard]] bool is_empty() const { return least.x > most.x; }
  [[nodiscard]] Vec3 size() const { return most - least; }
  [[nodiscard]] Vec3 centre() const { return mix(least, most, 0.5F); }

  Vec3 least = grey(HUGE_VALF);
  Vec3 most = grey(-HUGE_VALF);
};

/// Aims a camera at a figure that faces +z.
class Viewfinder {
 public:
  /// `figure` must be at rest.
  Viewfinder(const PosedFigure& figure, const Skeleton& skeleton, const PortraitOptions& options);

  /// It holds still through small movements, so that they show, and follows large ones.
  [[nodiscard]] Camera camera(const PosedFigure& figure) const;

  /// Round the whole figure at rest.
  [[nodiscard]] const Box& whole() const { return whole_; }

 private:
  Box whole_;
  Camera camera_;
  std::optional<std::size_t> followed_;  // A node.
  Vec3 followed_rest_;
  float slack_ = 0;  // How far that node may stray in the picture.
};

}  // namespace troupe::picture
