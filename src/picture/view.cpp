#include "picture/view.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace troupe::picture {
namespace {

constexpr std::array<Vec2, full_coverage + 1> centroids = [] {
  std::array<Vec2, full_coverage + 1> table{};
  for (Coverage coverage = 1; coverage <= full_coverage; ++coverage) {
    Vec2 sum;
    float count = 0;
    for (std::size_t i = 0; i < samples_per_pixel; ++i) {
      if ((coverage >> i & 1U) == 0) continue;
      sum = sum + Vec2{sample_x[i], sample_y[i]};
      ++count;
    }
    table[coverage] = sum * (1 / count);
  }
  return table;
}();

bool is_nearer(const Facet& a, const Facet& b) {
  const auto nearness = [](const Facet& facet) {
    return facet.corners[0].z + facet.corners[1].z + facet.corners[2].z;
  };
  return nearness(a) > nearness(b);
}

}  // namespace

Vec2 centroid(int x, int y, Coverage coverage) {
  return Vec2{static_cast<float>(x), static_cast<float>(y)} + centroids[coverage];
}

[[gnu::flatten]] void View::project(const Scene& scene, const Projection& projection) {
  scene_ = &scene;
  vertices_.resize(scene.vertices.size());
  for (std::size_t i = 0; i < vertices_.size(); ++i) {
    const Homogeneous<float> projected = projection.of(scene.vertices[i].position);
    const unsigned outside = outside_bits(projected, projection);
    vertices_[i] = {projected, outside == 0 ? in_picture(projected) : Vec3{}, outside};
  }

  opaque_.clear();
  masked_.clear();
  blended_.clear();
  least_ = {static_cast<float>(projection.width), static_cast<float>(projection.height)};
  most_ = {};
  for (std::uint32_t index = 0; index < scene.triangles.size(); ++index) add_triangle(index, projection);
  std::stable_sort(blended_.begin(), blended_.end(), is_nearer);

  bounds_.left = std::max(floor_to_int(least_.x), 0);
  bounds_.top = std::max(floor_to_int(least_.y), 0);
  bounds_.right = std::clamp(floor_to_int(most_.x) + 1, bounds_.left, projection.width);
  bounds_.bottom = std::clamp(floor_to_int(most_.y) + 1, bounds_.top, projection.height);
}

void View::add_triangle(std::uint32_t index, const Projection& projection) {
  const std::array<std::uint32_t, 3>& corners = scene_->triangles[index].corners;
  const Vertex& a = vertices_[corners[0]];
  const Vertex& b = vertices_[corners[1]];
  const Vertex& c = vertices_[corners[2]];
  const unsigned any_outside = a.outside_bits | b.outside_bits | c.outside_bits;
  if (any_outside == 0) {
    add_facet(a.in_picture, b.in_picture, c.in_picture, index);
  } else if ((any_outside & not_finite_bit) == 0 && (a.outside_bits & b.outside_bits & c.outside_bits) == 0) {
    const ClippedPolygon polygon = clipped({a.projected, b.projected, c.projected}, projection);
    for (std::size_t i = 2; i < polygon.count; ++i) {
      add_facet(polygon.corners[0], polygon.corners[i - 1], polygon.corners[i], index);
    }
  }
}

void View::add_facet(Vec3 a, Vec3 b, Vec3 c, std::uint32_t triangle) {
  const Material& material = *scene_->triangles[triangle].material;
  // Exact in double precision. It is negative for a front, because y runs down.
  const double area = double{b.x - a.x} * (c.y - a.y) - double{b.y - a.y} * (c.x - a.x);
  if (area == 0 || (area > 0 && !material.double_sided)) return;

  if (b.y < a.y) std::swap(a, b);
  if (c.y < b.y) std::swap(b, c);
  if (b.y < a.y) std::swap(a, b);
  least_ = {std::min({least_.x, a.x, b.x, c.x}), std::min(least_.y, a.y)};
  most_ = {std::max({most_.x, a.x, b.x, c.x}), std::max(most_.y, c.y)};
  const Facet facet{{a, b, c}, triangle};
  switch (material.alpha) {
    case Material::Alpha::opaque: opaque_.push_back(facet); break;
    case Material::Alpha::mask: masked_.push_back(facet); break;
    case Material::Alpha::blend: blended_.push_back(facet); break;
  }
}

void View::draw_solids(Samples& samples) const {
  for (const Facet& facet : opaque_) {
    if (facet.reaches(samples.region)) samples.draw(facet);
  }
  for (const Facet& facet : masked_) {
    if (!facet.reaches(samples.region)) continue;
    const Scene::Triangle& triangle = scene_->triangles[facet.triangle];
    samples.draw(facet, [this, &triangle](int x, int y, Coverage coverage) {
      return unmasked(triangle, x, y, coverage);
    });
  }
}

Coverage View::unmasked(const Scene::Triangle& triangle, int x, int y, Coverage coverage) const {
  const Material& material = *triangle.material;
  const float opacity = material.opacity * tint(triangle, centroid(x, y, coverage)).alpha;
  const Footprint pixel = footprint(triangle, x, y);
  const float alpha = scene_->texel(material.texture, pixel).alpha;
  if (alpha == 0 || alpha > 0.999F) return opacity * alpha >= material.alpha_cutoff ? coverage : 0;

  // The hole's edge may cross this pixel. Each sample decides for itself, going by the slope of the alpha.
  const auto slope = [&](Vec2 step) {
    const auto at = [&](float part) {
      return scene_->texel(material.texture, {pixel.centre + step * part, pixel.across, pixel.down}).alpha;
    };
    return at(0.5F) - at(-0.5F);
  };
  const Vec2 gradient{slope(pixel.across), slope(pixel.down)};
  Coverage kept = 0;
  for (std::size_t i = 0; i < samples_per_pixel; ++i) {
    const float own = alpha + dot(gradient, {sample_x[i] - 0.5F, sample_y[i] - 0.5F});
    kept |= static_cast<Coverage>(opacity * saturated(own) >= material.alpha_cutoff) << i;
  }
  return kept & coverage;
}

Texel View::tint(const Scene::Triangle& triangle, Vec2 point) const {
  if (!triangle.is_tinted) return {};
  const Vec3 share = weights(triangle, point);
  const auto at = [&](std::size_t corner) { return scene_->vertices[triangle.corners[corner]].tint; };
  return {at(0).light * share.x + at(1).light * share.y + at(2).light * share.z,
          dot({at(0).alpha, at(1).alpha, at(2).alpha}, share)};
}

float View::depth(const Scene::Triangle& triangle, int x, int y) const {
  const auto at = [&](std::size_t corner) { return vertices_[triangle.corners[corner]].projected.w; };
  const auto [least, most] = std::minmax({at(0), at(1), at(2)});
  return within(dot({at(0), at(1), at(2)}, weights(triangle, centroid(x, y, full_coverage))), least, most);
}

// Working before the perspective division serves clipped triangles too.
Vec3 View::weights(const Scene::Triangle& triangle, Vec2 point) const {
  const auto from_point = [&](std::uint32_t corner) {
    const Homogeneous<float>& projected = vertices_[corner].projected;
    return Vec2{projected.x, projected.y} - point * projected.w;
  };
  const Vec2 a = from_point(triangle.corners[0]);
  const Vec2 b = from_point(triangle.corners[1]);
  const Vec2 c = from_point(triangle.corners[2]);
  const Vec3 areas{cross(b, c), cross(c, a), cross(a, b)};
  const float scale = 1 / (areas.x + areas.y + areas.z);
  return std::isnormal(scale) ? areas * scale : grey(1.0F / 3);
}

Footprint View::footprint(const Scene::Triangle& triangle, int x, int y) const {
  const Vec2 point = centroid(x, y, full_coverage);
  const auto uv_at = [&](Vec2 place) {
    const Vec3 share = weights(triangle, place);
    const auto uv = [&](std::size_t corner) { return scene_->vertices[triangle.corners[corner]].uv; };
    return uv(0) * share.x + uv(1) * share.y + uv(2) * share.z;
  };
  const Vec2 centre = uv_at(point);
  return {centre, uv_at(point + Vec2{1, 0}) - centre, uv_at(point + Vec2{0, 1}) - centre};
}

}  // namespace troupe::picture
