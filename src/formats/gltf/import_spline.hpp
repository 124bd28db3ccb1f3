#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/rotation.hpp"
#include "troupe/score/score.hpp"

namespace troupe::gltf {

/// A sampler's keys, and how glTF moves between them.
struct Spline {
  enum class Mode { step, linear, cubic };

  Mode mode = Mode::linear;
  std::size_t width = 1;
  std::vector<Time> times;  ///< Not empty. They never fall.
  std::vector<float> values;
  /// For a cubic: the slopes, per second, on reaching and on leaving each key.
  std::vector<float> slopes_in;
  std::vector<float> slopes_out;

  bool operator==(const Spline&) const = default;

  /// With only these of each key's numbers.
  [[nodiscard]] Spline columns(std::span<const std::size_t> wanted) const;

  /// Whether it holds these values throughout, but for an exporter's rounding.
  [[nodiscard]] bool stays_at(std::span<const float> rest) const;

  /// Sends each key through an affine function of all its numbers, which keeps the curve's shape.
  template <class Change>
  void transform(const Change& change) {
    std::vector<float> origin(width);
    change(origin.data());
    for (std::size_t at = 0; at < values.size(); at += width) change(&values[at]);
    for (std::vector<float>* slopes : {&slopes_in, &slopes_out}) {
      for (std::size_t at = 0; at < slopes->size(); at += width) change(&(*slopes)[at]);
      for (std::size_t at = 0; at < slopes->size(); ++at) (*slopes)[at] -= origin[at % width];
    }
  }
};

// Each of these begins at time zero, as glTF holds its first values until they are due.

/// Exact. A cubic must be one number wide, since an easing serves all of a key's values.
std::vector<Key> number_keys(const Spline& spline);

/// Exact, but for a cubic, which takes more keys to be followed within `followed_deg`. So that a wild one
/// cannot fill memory, it is cut short once past `most_keys`.
std::vector<Key> rotation_keys(const Spline& spline, std::size_t most_keys);

/// Where a rotation points +z, as degrees to the left and up. It is followed in the same way.
std::vector<Key> gaze_keys(const Spline& spline, std::size_t most_keys);

inline constexpr double followed_deg = 0.02;

}  // namespace troupe::gltf
