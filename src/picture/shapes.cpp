#include "picture/shapes.hpp"

#include <cstddef>
#include <cstdint>
#include <utility>

namespace troupe::picture {
namespace {

Vec2 place_of(const Corner& corner) {
  return {corner.x, corner.y};
}

// Square to a stretch of an outline, and pointing out of it.
Vec2 outwards(Vec2 from, Vec2 to) {
  return normalised(Vec2{to.y - from.y, from.x - to.x});
}

// The move that takes a corner one unit out from both of its sides.
Vec2 mitre(Vec2 one, Vec2 other) {
  return (one + other) * (1 / (1 + dot(one, other)));
}

void add_arc(Outline& outline, Vec2 centre, float radius, Vec2 from, double angle, int steps) {
  const double start = maths::atan2(from.y, from.x);
  for (int i = 0; i <= steps; ++i) outline.push_back(centre + bearing(start + angle * i / steps) * radius);
}

// Large faces count for more in a normal, which keeps them flat right up to their bevels.
void add_quad(Mesh& mesh, std::size_t a, std::size_t b, std::size_t c, std::size_t d) {
  const Vec3 area = cross(mesh.positions[c] - mesh.positions[a], mesh.positions[d] - mesh.positions[b]);
  for (const std::size_t corner : {a, b, c, d}) mesh.normals[corner] += area;
  for (const std::size_t corner : {a, b, c, a, c, d})
    mesh.indices.push_back(static_cast<std::uint32_t>(corner));
}

// Zigzags between the two halves of a ring, which also fills a bent band.
void add_cap(Mesh& mesh, std::size_t first, std::size_t count, bool reversed) {
  std::size_t low = first;
  std::size_t high = first + count - 1;
  Vec3 area;
  for (bool from_low = true; high - low > 1; from_low = !from_low) {
    const std::size_t next = from_low ? low + 1 : high - 1;
    const std::size_t a = reversed ? high : low;
    const std::size_t c = reversed ? low : high;
    for (const std::size_t corner : {a, next, c}) mesh.indices.push_back(static_cast<std::uint32_t>(corner));
    area += cross(mesh.positions[next] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
    (from_low ? low : high) = next;
  }
  for (std::size_t i = first; i < first + count; ++i) mesh.normals[i] = area;
}

}  // namespace

Outline rounded(const std::vector<Corner>& corners, int steps) {
  Outline outline;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 here = place_of(corners[i]);
    const Vec2 before = outwards(place_of(corners[(i + corners.size() - 1) % corners.size()]), here);
    const Vec2 after = outwards(here, place_of(corners[(i + 1) % corners.size()]));
    const double angle = maths::atan2(cross(before, after), dot(before, after));
    const float radius = angle > 0 ? corners[i].radius : -corners[i].radius;
    add_arc(outline, here - mitre(before, after) * radius, radius, before, angle, steps);
  }
  return outline;
}

Outline rounded_rectangle(float width, float height, float radius, int steps) {
  const float x = width / 2;
  const float y = height / 2;
  return rounded({{x, -y, radius}, {x, y, radius}, {-x, y, radius}, {-x, -y, radius}}, steps);
}

Outline circle(float radius, int steps) {
  Outline outline;
  for (int i = 0; i < steps; ++i) outline.push_back(bearing(2 * maths::pi * i / steps) * radius);
  return outline;
}

Outline band(const std::vector<Corner>& spine, int steps) {
  const std::size_t last = spine.size() - 1;
  const auto side = [&](std::size_t i) {
    return outwards(place_of(spine[i == 0 ? 0 : i - 1]), place_of(spine[std::min(i + 1, last)]));
  };
  Outline outline;
  add_arc(outline, place_of(spine[0]), spine[0].radius, side(0) * -1, maths::pi, steps);
  for (std::size_t i = 1; i < last; ++i) outline.push_back(place_of(spine[i]) + side(i) * spine[i].radius);
  add_arc(outline, place_of(spine[last]), spine[last].radius, side(last), maths::pi, steps);
  for (std::size_t i = last - 1; i > 0; --i)
    outline.push_back(place_of(spine[i]) - side(i) * spine[i].radius);
  // Starting from a tip lets a cap zigzag along the band.
  std::rotate(outline.begin(), outline.begin() + (steps + 1) / 2, outline.end());
  return outline;
}

Mesh loft(const std::vector<std::vector<Vec3>>& rings, Ends ends) {
  Mesh mesh;
  for (const std::vector<Vec3>& ring : rings)
    mesh.positions.insert(mesh.positions.end(), ring.begin(), ring.end());
  mesh.normals.resize(mesh.positions.size());
  const std::size_t count = rings[0].size();
  for (std::size_t ring = ends == Ends::joined ? 0 : 1; ring < rings.size(); ++ring) {
    const std::size_t below = (ring + rings.size() - 1) % rings.size() * count;
    const std::size_t above = ring * count;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t next = (i + 1) % count;
      add_quad(mesh, below + i, below + next, above + next, above + i);
    }
  }
  if (ends == Ends::capped) {
    add_cap(mesh, 0, count, true);
    add_cap(mesh, mesh.positions.size() - count, count, false);
  }
  for (Vec3& normal : mesh.normals) normal = normalised(normal);
  return mesh;
}

Mesh sweep(const Outline& outline, const std::vector<Vec2>& profile, Ends ends) {
  std::vector<std::vector<Vec3>> rings(profile.size());
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2 out = mitre(outwards(outline[(i + outline.size() - 1) % outline.size()], outline[i]),
                           outwards(outline[i], outline[(i + 1) % outline.size()]));
    for (std::size_t ring = 0; ring < profile.size(); ++ring) {
      const Vec2 point = outline[i] + out * profile[ring].x;
      rings[ring].push_back({point.x, point.y, profile[ring].y});
    }
  }
  return loft(rings, ends);
}

Mesh slab(const Outline& outline, float thickness, float bevel, int steps) {
  std::vector<Vec2> profile;
  add_arc(profile, {-bevel, bevel - thickness / 2}, bevel, {0, -1}, maths::pi / 2, steps);
  add_arc(profile, {-bevel, thickness / 2 - bevel}, bevel, {1, 0}, maths::pi / 2, steps);
  return sweep(outline, profile, Ends::capped);
}

Mesh rail(const Outline& outline, float width, float thickness, float bevel, int steps) {
  return sweep(outline, rounded_rectangle(width, thickness, bevel, steps), Ends::joined);
}

Mesh placed(Mesh mesh, const Transform& transform) {
  const Affine placement = Affine::of(transform);
  const Affine for_normals = placement.for_normals();
  for (Vec3& position : mesh.positions) position = placement.point(position);
  for (Vec3& normal : mesh.normals) normal = normalised(for_normals.direction(normal));
  if (placement.mirrors()) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) std::swap(mesh.indices[i], mesh.indices[i + 1]);
  }
  return mesh;
}

void append(Mesh& mesh, const Mesh& more) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  mesh.positions.insert(mesh.positions.end(), more.positions.begin(), more.positions.end());
  mesh.normals.insert(mesh.normals.end(), more.normals.begin(), more.normals.end());
  for (const std::uint32_t index : more.indices) mesh.indices.push_back(first + index);
}

}  // namespace troupe::picture
