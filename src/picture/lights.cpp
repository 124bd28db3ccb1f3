#include "picture/lights.hpp"

#include <cmath>

namespace troupe::picture {
namespace {

constexpr int lamp_shadow_cells = 144;
constexpr int sky_shadow_cells = 48;

// Lamps have a size, so even a mirror shows them as blobs, which do not sparkle from frame to frame.
constexpr float least_highlight_width = 0.03F;
constexpr float brightest_highlight = 8;

// Leaves all below the knee as it is, and bends the rest towards 1.
float eased(float light) {
  constexpr float knee = 0.7F;
  const float excess = light - knee;
  return excess > 0 ? knee + excess * (1 - knee) / (excess + (1 - knee)) : light;
}

}  // namespace

struct Lights::Finish {
  Vec3 diffuse;
  Vec3 mirror;    // The share reflected head-on.
  float grazing;  // The share reflected edge-on.
  float roughness;
  float facing;  // The cosine of the angle to the camera.
};

void Lights::set_up(const Lighting& lighting, Vec3 up, const Scene& scene) {
  lighting_ = lighting;
  up_ = normalised(up);
  lamp_shadows_.resize(lighting.lamps.size());
  for (std::size_t i = 0; i < lighting_.lamps.size(); ++i) {
    Lamp& lamp = lighting_.lamps[i];
    lamp.direction = normalised(lamp.direction);
    if (lamp.casts_shadows) lamp_shadows_[i].cast(scene, lamp.direction, lamp_shadow_cells, scratch_);
  }
  if (lighting.sky_shadow > 0) sky_shadow_.cast(scene, up_, sky_shadow_cells, scratch_);
}

// `rise` is the sine of a direction's angle above the horizon. A rough surface gathers from a wide cone.
Vec3 Lights::surroundings(float rise, float roughness) const {
  const float blend = rise / (0.1F + 0.9F * roughness);
  return lighting_.horizon + (lighting_.sky - lighting_.horizon) * saturated(blend) +
         (lighting_.ground - lighting_.horizon) * saturated(-blend);
}

Vec3 Lights::from_surroundings(const Surface& surface, const Finish& finish) const {
  const float rise = dot(surface.normal, up_);
  const float mirrored_rise = 2 * finish.facing * rise - dot(surface.to_camera, up_);
  const float slant = 1 - finish.facing;
  const float fresnel = slant * slant * slant * slant * (1 - finish.roughness);
  const Vec3 light =
      finish.diffuse * surroundings(rise, 1) +
      mix(finish.mirror, grey(finish.grazing), fresnel) * surroundings(mirrored_rise, finish.roughness);
  if (!(lighting_.sky_shadow > 0)) return light;
  return light * mix(1.0F, sky_shadow_.visibility(surface.position, surface.normal), lighting_.sky_shadow);
}

// GGX highlights, with Kelemen's visibility term. Both need only squares of the half vector's cosines.
Vec3 Lights::from_lamps(const Surface& surface, const Finish& finish) const {
  const float width = std::max(finish.roughness * finish.roughness, least_highlight_width);
  Vec3 light;
  for (std::size_t i = 0; i < lighting_.lamps.size(); ++i) {
    const Lamp& lamp = lighting_.lamps[i];
    float lit = dot(surface.normal, lamp.direction);
    if (!(lit > 0)) continue;
    const float half_squared = std::max(2 + 2 * dot(lamp.direction, surface.to_camera), 0.2F);
    const float aligned = std::min((lit + finish.facing) * (lit + finish.facing) / half_squared, 1.0F);
    const float spread = aligned * (width * width - 1) + 1;
    const float highlight = std::min(width * width / (spread * spread * half_squared), brightest_highlight);
    if (lamp.casts_shadows) lit *= lamp_shadows_[i].visibility(surface.position, surface.normal);
    light += (finish.diffuse + finish.mirror * highlight) * lamp.colour * lit;
  }
  return light;
}

[[gnu::flatten]] Vec3 Lights::reflected(const Surface& surface, const Material& material) const {
  if (material.toon) {
    constexpr Vec3 shade{0.74F, 0.66F, 0.7F};  // Warm, since grey shade looks ill on skin.
    const float lit = lighting_.lamps.empty() ? 1 : dot(surface.normal, lighting_.lamps[0].direction);
    return surface.colour * mix(shade, grey(1), smoothstep(-0.05F, 0.55F, lit));
  }
  const float metalness = saturated(material.metalness);
  const Finish finish{.diffuse = surface.colour * (1 - metalness),
                      .mirror = mix(grey(0.04F * material.specular), surface.colour, metalness),
                      .grazing = mix(material.specular, 1.0F, metalness),
                      .roughness = saturated(material.roughness),
                      .facing = saturated(dot(surface.normal, surface.to_camera))};
  const Vec3 light = from_surroundings(surface, finish) + from_lamps(surface, finish);
  return {eased(light.x), eased(light.y), eased(light.z)};
}

}  // namespace troupe::picture
