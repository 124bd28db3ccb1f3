#pragma once

#include <span>
#include <string>
#include <vector>

#include "troupe/player/body.hpp"

namespace troupe::devices::vmc {

/// Turns frames into the weights that a receiver blends a face from: VRM expressions, as VRM 0.x spells them,
/// and ARKit's shapes.
class Blends {
 public:
  struct Blend {
    std::string name;
    std::vector<std::size_t> channels;  ///< They add up to its weight.

    /// From 0 to 1.
    [[nodiscard]] float weight(std::span<const float> frame) const;
  };

  explicit Blends(const Body& body);

  [[nodiscard]] std::span<const Blend> all() const { return blends_; }

  /// Whether a channel of the body shows in any of them.
  [[nodiscard]] bool carries(std::size_t channel) const;

 private:
  void add_expressions(const Body& body);
  void add_shapes(const Body& body);

  std::vector<Blend> blends_;
};

}  // namespace troupe::devices::vmc
