#include "picture/shadow_map.hpp"

#include <cmath>
#include <limits>

namespace troupe::picture {
namespace {

struct Ball {
  Vec3 centre;
  float radius;
};

Ball ball_round(const Scene& scene) {
  Vec3 least = grey(std::numeric_limits<float>::max());
  Vec3 most = least * -1;
  for (const Scene::Vertex& vertex : scene.vertices) {
    const Vec3 point = vertex.position;
    if (!is_finite(point)) continue;
    least = {std::min(least.x, point.x), std::min(least.y, point.y), std::min(least.z, point.z)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y), std::max(most.z, point.z)};
  }
  return {mix(least, most, 0.5F), length(most - least) / 2};
}

Projection parallel_view(const Ball& ball, Vec3 towards_source, int cells) {
  const Vec3 back = normalised(towards_source);
  const Vec3 right = normalised(cross(std::abs(back.z) < 0.9F ? Vec3{0, 0, 1} : Vec3{0, 1, 0}, back));
  // Runs from 0 to `span` across the ball.
  const auto across = [&](Vec3 direction, float span) {
    const Vec3 gradient = direction * (span / (2 * ball.radius));
    return Plane{gradient, span / 2 - dot(gradient, ball.centre)};
  };
  const auto side = static_cast<float>(cells);
  return {.width = cells,
          .height = cells,
          .x = across(right, side),
          .y = across(cross(right, back), side),
          .z = across(back, 1)};
}

}  // namespace

void ShadowMap::cast(const Scene& scene, Vec3 towards_source, int cells, Scratch& scratch) {
  const Ball ball = ball_round(scene);
  projection_ = parallel_view(ball, towards_source, cells);
  lift_ = 3 * ball.radius / static_cast<float>(cells);

  scratch.view.project(scene, projection_);
  const Region bounds = scratch.view.bounds();
  scratch.samples.clear(bounds);
  scratch.view.draw_solids(scratch.samples);

  moments_.reset(cells, cells);
  for (int y = bounds.top; y < bounds.bottom; ++y) {
    for (int x = bounds.left; x < bounds.right; ++x) {
      const float* nearness = &scratch.samples.nearness[scratch.samples.first(x, y)];
      Vec2 sum;
      for (std::size_t i = 0; i < samples_per_pixel; ++i)
        sum = sum + Vec2{nearness[i], nearness[i] * nearness[i]};
      moments_.at(x, y) = sum * (1.0F / samples_per_pixel);
    }
  }
  moments_.blur(1);
}

}  // namespace troupe::picture
