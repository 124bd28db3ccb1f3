#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "formats/gltf/animation.hpp"
#include "formats/gltf/import_spline.hpp"
#include "formats/gltf/part.hpp"

namespace troupe::gltf {

/// One of an animation's channels, in the file's own terms.
struct Motion {
  Target target;
  Spline spline;
};

/// What is left of the limits on one file's score. Channels may share a sampler, so a small file can ask for
/// a great deal.
class Allowance {
 public:
  Allowance();

  [[nodiscard]] std::size_t keys() const { return keys_; }
  /// Once it has failed, nothing is left.
  [[nodiscard]] Result<void> spend(const std::string& place, std::size_t keys, std::size_t width);

 private:
  std::size_t keys_;
  std::size_t numbers_;
};

/// Those that Troupe can play, with a warning for any others. No time is negative.
[[nodiscard]] Result<std::vector<Motion>> read_motions(const Gltf::Data& file, const Part& animation,
                                                       Allowance& allowance);

}  // namespace troupe::gltf
