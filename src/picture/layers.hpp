#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "picture/view.hpp"

namespace troupe::picture {

/// The blended triangles that show in each pixel of a region, in order. Sorting whole triangles would not do:
/// an iris and its highlight lie closer together than their triangles are wide.
class Layers {
 public:
  /// `samples` holds the solids, and is left as it is.
  void collect(const Scene& scene, const View& view, Samples& samples);

  /// Calls `visitor(triangle, coverage)` from front to back. Pixels are counted along the region's rows.
  template <class Visitor>
  void visit(std::size_t pixel, const Visitor& visitor) const {
    for (std::uint32_t at = stacks_[pixel].front; at != none; at = layers_[at].behind) {
      visitor(layers_[at].triangle, layers_[at].coverage);
    }
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Layer {
    float depth;
    std::uint32_t triangle;
    Coverage coverage;
    std::uint32_t behind = none;
  };
  struct Stack {
    std::uint32_t front = none;
    std::uint32_t count = 0;
  };

  void insert(Layer layer, Stack& stack);

  std::vector<Stack> stacks_;
  std::vector<Layer> layers_;
};

}  // namespace troupe::picture
