#pragma once

#include <memory>
#include <vector>

#include "picture/model.hpp"
#include "troupe/base/image.hpp"

namespace troupe::picture {

struct Camera {
  Vec3 position{0, 0, 1};
  Vec3 target;
  Vec3 up{0, 1, 0};
  float field_of_view_deg = 30;  ///< From the picture's top to its bottom.
  float near_distance = 0.01F;   ///< Anything nearer is cut away. There is no far limit.
};

/// A distant, soft-edged source of light.
struct Lamp {
  Vec3 direction{0, 0, 1};  ///< Towards the lamp.
  Vec3 colour{1, 1, 1};     ///< The colour that a matt white surface takes when it faces the lamp.
  bool casts_shadows = false;
};

struct Lighting {
  std::vector<Lamp> lamps;
  Vec3 sky;  ///< The surroundings, which light and are mirrored in every surface. The sky is at the camera's
             ///< `up`.
  Vec3 horizon;
  Vec3 ground;
  float sky_shadow = 0;  ///< 0..1: how much of that light is lost under an overhang.
  float glow = 0;        ///< The strength of the halo round surfaces that emit light.
};

/// Draws models with eight samples to a pixel. It keeps only working memory between pictures.
class Renderer {
 public:
  Renderer();
  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;
  ~Renderer();

  /// Draws over what `canvas` holds, which may be transparent. Any values are safe: a part or triangle with
  /// an index out of range or a corner that is not finite is left out, and a camera that faces nowhere, or a
  /// canvas past `limits::picture_side`, draws nothing.
  void draw(const Model& model, const Camera& camera, const Lighting& lighting, Image& canvas);

 private:
  class Painter;
  std::unique_ptr<Painter> painter_;
};

}  // namespace troupe::picture
