#include "picture/layers.hpp"

#include <cmath>

namespace troupe::picture {

void Layers::collect(const Scene& scene, const View& view, Samples& samples) {
  // This bounds memory. Facets come roughly in order, so those left out are far back.
  constexpr std::uint32_t most_in_a_pixel = 128;
  stacks_.assign(samples.nearness.size() / samples_per_pixel, {});
  layers_.clear();
  for (const Facet& facet : view.blended()) {
    if (!facet.reaches(samples.region)) continue;
    samples.draw(facet, [&](int x, int y, Coverage coverage) {
      Stack& stack = stacks_[samples.first(x, y) / samples_per_pixel];
      if (stack.count < most_in_a_pixel) {
        insert({view.depth(scene.triangles[facet.triangle], x, y), facet.triangle, coverage}, stack);
      }
      return Coverage{0};
    });
  }
}

void Layers::insert(Layer layer, Stack& stack) {
  // Of two layers at one depth, the later is on top.
  const auto is_behind = [&](const Layer& other) {
    constexpr float rounding = 1e-5F;
    const bool is_level = std::abs(layer.depth - other.depth) <= rounding * layer.depth;
    return is_level ? layer.triangle < other.triangle : layer.depth > other.depth;
  };
  std::uint32_t* link = &stack.front;
  while (*link != none && is_behind(layers_[*link])) link = &layers_[*link].behind;
  layer.behind = *link;
  *link = static_cast<std::uint32_t>(layers_.size());
  layers_.push_back(layer);
  ++stack.count;
}

}  // namespace troupe::picture
