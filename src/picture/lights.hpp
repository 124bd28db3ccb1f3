#pragma once

#include <vector>

#include "picture/renderer.hpp"
#include "picture/shadow_map.hpp"

namespace troupe::picture {

/// A point that the camera sees.
struct Surface {
  Vec3 position;
  Vec3 normal;  ///< Of unit length, as is the next.
  Vec3 to_camera;
  Vec3 colour;
};

/// A `Lighting` with its shadows cast on one scene.
class Lights {
 public:
  void set_up(const Lighting& lighting, Vec3 up, const Scene& scene);

  /// The light that leaves for the camera, with highlights eased into 0..1.
  [[nodiscard]] Vec3 reflected(const Surface& surface, const Material& material) const;

 private:
  struct Finish;

  [[nodiscard]] Vec3 surroundings(float rise, float roughness) const;
  [[nodiscard]] Vec3 from_surroundings(const Surface& surface, const Finish& finish) const;
  [[nodiscard]] Vec3 from_lamps(const Surface& surface, const Finish& finish) const;

  Lighting lighting_;
  Vec3 up_;
  std::vector<ShadowMap> lamp_shadows_;
  ShadowMap sky_shadow_;
  ShadowMap::Scratch scratch_;
};

}  // namespace troupe::picture
