#include "picture/colour.hpp"

#include <cmath>
#include <cstddef>

namespace troupe::picture {

float linear_light(float level) {
  return static_cast<float>(level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4));
}

Srgb::Srgb() {
  std::size_t step = 0;
  for (std::size_t level = 0; level < light_.size(); ++level) {
    light_[level] = linear_light(static_cast<float>(level) / 255);
    const float halfway_to_next = linear_light((static_cast<float>(level) + 0.5F) / 255) * steps;
    for (; step < levels_.size() && static_cast<float>(step) < halfway_to_next; ++step) {
      levels_[step] = static_cast<std::uint8_t>(level);
    }
  }
}

const Srgb& Srgb::tables() {
  static const Srgb srgb;
  return srgb;
}

}  // namespace troupe::picture
