#include "picture/renderer.hpp"

#include <algorithm>
#include <bit>

#include "picture/colour.hpp"
#include "picture/glow.hpp"
#include "picture/layers.hpp"
#include "picture/lights.hpp"
#include "picture/view.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::picture {
namespace {

// Drawing in bands keeps the samples in the cache, and their memory small at any picture size.
constexpr int band_rows = 16;
constexpr float sample_share = 1.0F / samples_per_pixel;

Coverage samples_of(std::uint32_t triangle, const std::uint32_t* owners) {
  Coverage coverage = 0;
  for (std::size_t i = 0; i < samples_per_pixel; ++i)
    coverage |= static_cast<Coverage>(owners[i] == triangle) << i;
  return coverage;
}

}  // namespace

// Finds the nearest solid triangle at each sample, and then shades each once per pixel that it shows in.
// Blended triangles go from front to back, each adding its colour and veiling the samples behind it.
class Renderer::Painter {
 public:
  void draw(const Model& model, const Camera& camera, const Lighting& lighting, Image& canvas) {
    if (!has_pixels(canvas) || std::max(canvas.width, canvas.height) > limits::picture_side) return;
    const std::optional<Projection> projection = perspective(camera, canvas.width, canvas.height);
    if (!projection) return;

    camera_position_ = camera.position;
    scene_.assemble(model);
    view_.project(scene_, *projection);
    lights_.set_up(lighting, camera.up, scene_);
    glow_.clear(canvas);
    const Region bounds = view_.bounds();
    for (int top = bounds.top; top < bounds.bottom; top += band_rows) {
      draw_band({bounds.left, top, bounds.right, std::min(top + band_rows, bounds.bottom)}, canvas);
    }
    glow_.shine(lighting.glow, canvas);
  }

 private:
  [[gnu::flatten]] void draw_band(const Region& band, Image& canvas) {
    samples_.clear(band);
    view_.draw_solids(samples_);
    draw_veils();
    const Srgb& srgb = Srgb::tables();
    for (int y = band.top; y < band.bottom; ++y) {
      for (int x = band.left; x < band.right; ++x) {
        const Colour colour = resolve(x, y);
        if (colour.alpha == 0) continue;
        Rgba& pixel = canvas.at(x, y);
        pixel = colour.alpha == 1 ? srgb.pixel(colour.light)
                                  : srgb.pixel(colour + srgb.colour(pixel) * (1 - colour.alpha));
      }
    }
  }

  void draw_veils() {
    veils_.clear();
    if (view_.blended().empty()) return;
    veils_.resize(samples_.nearness.size() / samples_per_pixel);
    clarity_.assign(samples_.nearness.size(), 1);
    layers_.collect(scene_, view_, samples_);
    const Region& band = samples_.region;
    for (int y = band.top; y < band.bottom; ++y) {
      for (int x = band.left; x < band.right; ++x) {
        const std::size_t pixel = samples_.first(x, y) / samples_per_pixel;
        layers_.visit(
            pixel, [&](std::uint32_t triangle, Coverage coverage) { draw_veil(triangle, x, y, coverage); });
      }
    }
  }

  void draw_veil(std::uint32_t triangle, int x, int y, Coverage coverage) {
    const std::size_t first = samples_.first(x, y);
    const float share = visible_share(first, coverage);
    if (share == 0) return;
    const Colour colour = shade(triangle, x, y, coverage, share);
    Colour& veil = veils_[first / samples_per_pixel];
    veil = veil + colour * share;
    for (; coverage != 0; coverage &= coverage - 1)
      clarity_[first + std::countr_zero(coverage)] *= 1 - colour.alpha;
  }

  // How much of a pixel these samples are, less what the veils so far have hidden.
  [[nodiscard]] float visible_share(std::size_t first, Coverage coverage) const {
    if (veils_.empty()) return static_cast<float>(std::popcount(coverage)) * sample_share;
    float sum = 0;
    for (; coverage != 0; coverage &= coverage - 1) sum += clarity_[first + std::countr_zero(coverage)];
    return sum * sample_share;
  }

  Colour resolve(int x, int y) {
    const std::size_t first = samples_.first(x, y);
    const std::uint32_t* owners = &samples_.triangles[first];
    Colour colour = veils_.empty() ? Colour{} : veils_[first / samples_per_pixel];
    for (Coverage left = full_coverage; left != 0;) {
      const std::uint32_t triangle = owners[std::countr_zero(left)];
      const Coverage coverage = samples_of(triangle, owners);
      left &= ~coverage;
      if (triangle == Samples::nothing) continue;
      const float share = visible_share(first, coverage);
      colour = colour + shade(triangle, x, y, coverage, share) * share;
    }
    return colour;
  }

  // `share` weighs what the surface adds to the glow.
  Colour shade(std::uint32_t index, int x, int y, Coverage coverage, float share) {
    const Scene::Triangle& triangle = scene_.triangles[index];
    const Material& material = *triangle.material;
    const Vec2 point = centroid(x, y, coverage);
    const Texel tint = view_.tint(triangle, point);
    Texel base{material.colour * tint.light, material.opacity * tint.alpha};
    Vec3 emission = material.emission;
    if (material.texture || material.emission_texture) {
      const Footprint footprint = view_.footprint(triangle, x, y);
      const Texel texel = scene_.texel(material.texture, footprint);
      base = {base.light * texel.light, base.alpha * texel.alpha};
      emission = emission * scene_.texel(material.emission_texture, footprint).light;
    }
    const float alpha = material.alpha == Material::Alpha::blend ? saturated(base.alpha) : 1;
    if (alpha == 0) return {};
    if (emission != Vec3{}) glow_.emit(x, y, glowing(emission) * (alpha * share));
    const Vec3 light =
        material.unlit ? base.light : lights_.reflected(surface(triangle, point, base.light), material);
    return {saturated(light + displayable(emission)) * alpha, alpha};
  }

  // Clipping each channel alone would change the hue.
  static Vec3 displayable(Vec3 light) {
    const float peak = std::max({light.x, light.y, light.z});
    return saturated(peak > 1 ? light * (1 / peak) : light);
  }

  // Light beyond white shows as a stronger halo, up to a point.
  static Vec3 glowing(Vec3 emission) {
    constexpr float brightest = 16;
    return saturated(emission * (1 / brightest)) * brightest;
  }

  [[nodiscard]] Surface surface(const Scene::Triangle& triangle, Vec2 point, Vec3 colour) const {
    const Scene::Vertex& a = scene_.vertices[triangle.corners[0]];
    const Scene::Vertex& b = scene_.vertices[triangle.corners[1]];
    const Scene::Vertex& c = scene_.vertices[triangle.corners[2]];
    const Vec3 weights = view_.weights(triangle, point);
    const Vec3 position = a.position * weights.x + b.position * weights.y + c.position * weights.z;
    const Vec3 to_camera = normalised(camera_position_ - position);
    const auto front = [&] { return cross(b.position - a.position, c.position - a.position); };
    Vec3 normal = a.normal * weights.x + b.normal * weights.y + c.normal * weights.z;
    if (normal == Vec3{}) normal = front();
    if (triangle.material->double_sided && dot(front(), to_camera) < 0) normal = normal * -1;
    return {position, normalised(normal), to_camera, colour};
  }

  Vec3 camera_position_;
  Scene scene_;
  View view_;
  Lights lights_;
  Glow glow_;
  Samples samples_;
  Layers layers_;
  std::vector<Colour> veils_;   // For each pixel of the band; empty if nothing is blended.
  std::vector<float> clarity_;  // For each sample: the share of its light that passes the veils.
};

Renderer::Renderer() : painter_(std::make_unique<Painter>()) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::draw(const Model& model, const Camera& camera, const Lighting& lighting, Image& canvas) {
  painter_->draw(model, camera, lighting, canvas);
}

}  // namespace troupe::picture
