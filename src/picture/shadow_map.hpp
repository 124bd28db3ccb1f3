#pragma once

#include "picture/grid.hpp"
#include "picture/view.hpp"

namespace troupe::picture {

/// How much of a distant source each point of a scene can see. It holds the blurred mean and mean square of
/// the casters' nearness (a variance shadow map), so one look-up gives a soft edge with no noise.
class ShadowMap {
 public:
  /// Working memory, which any number of maps may share.
  struct Scratch {
    View view;
    Samples samples;
  };

  /// The scene spans about `cells` cells, and the fewer they are the softer its shadows.
  void cast(const Scene& scene, Vec3 towards_source, int cells, Scratch& scratch);

  /// From 0 in full shadow to 1.
  [[nodiscard]] float visibility(Vec3 position, Vec3 normal) const {
    const Vec3 lifted = position + normal * lift_;
    const Vec2 moments = moments_.sample({projection_.x.at(lifted), projection_.y.at(lifted)});
    const float behind = std::max(0.0F, moments.x - projection_.z.at(lifted));
    const float variance = std::max(least_variance, moments.y - moments.x * moments.x);
    return saturated((variance / (variance + behind * behind) - leak) * (1 / (1 - leak)));
  }

 private:
  static constexpr float least_variance = 1e-4F;
  static constexpr float leak = 0.25F;  // Chebyshev's bound overestimates light behind overlapping casters.

  Projection projection_;
  float lift_ = 0;  // Keeps a slanting surface out of its own blurred shadow.
  Grid<Vec2> moments_;
};

}  // namespace troupe::picture
