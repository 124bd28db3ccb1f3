#pragma once

#include "picture/grid.hpp"
#include "picture/view.hpp"
#include "troupe/picture/stage.hpp"

namespace troupe::picture {

/// The shade that a model about 100 mm tall casts on the plane z = 0: crisp where it touches, and softer with
/// height.
class FloorShadow {
 public:
  /// The model stands at `centre`, and the lamp is well above the horizon.
  void cast(const Model& model, Vec2 centre, Vec3 towards_lamp);

  /// From 0 for none to 1.
  [[nodiscard]] float darkness(Vec2 place) const;

 private:
  struct Layer;

  void find_heights(Vec3 towards_source);
  void add(const Layer& layer);

  Vec2 corner_;
  Scene scene_;
  View view_;
  Samples samples_;
  Grid<float> layer_;
  Grid<float> darkness_;
};

/// Fills `canvas` with a dotted floor that fades into the backdrop. The camera has z up, and its space has
/// `origin` on the floor as its origin. Every colour comes from one ramp, which suits a GIF's palette.
void draw_floor(const Camera& camera, CameraTarget origin, const FloorShadow& shadow, Image& canvas);

}  // namespace troupe::picture
