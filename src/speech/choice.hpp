#pragma once

#include <array>
#include <span>

#include "speech/sounds.hpp"

// From what the network believes of each frame to one viseme for it. A viseme earns merit for each frame that
// it suits, a change costs some, and the path with the most merit wins.

namespace troupe::speech {

using ByViseme = std::array<float, viseme::count>;
using ByPosture = std::array<float, posture::count>;

/// A viseme that shows for fewer is a flicker.
inline constexpr int least_frames = 3;

/// What the network believes of one frame.
struct Belief {
  ByViseme spoken{};    ///< The chance that each is what was said. They add up to 1.
  ByPosture fitting{};  ///< The chance that each would look right. Beside a vowel, a t can take its posture.
};

/// The chances that the network's outputs stand for, where one alone is true, and where any may be.
void softmax(std::span<const float> logits, std::span<float> chances);
void sigmoid(std::span<const float> logits, std::span<float> chances);

/// A frame that suits a viseme perfectly earns it about 1.
struct Smoothing {
  float fitting_share;  ///< Of a posture's merit. The rest is for being the one that was said.
  ByPosture gains;      ///< Rare postures earn more.
  ByPosture costs;      ///< Of changing to each.
};

ByViseme merits_of(const Belief& belief, const Smoothing& smoothing);

/// For each viseme, the merit of the best path that ends in it, less that of the best of all.
class Paths {
 public:
  using Origins = std::array<Viseme, viseme::count>;

  /// All begin at rest.
  explicit Paths(const Smoothing& smoothing);

  /// Adds a frame. Returns the viseme that each path had in the frame before.
  Origins extend(const ByViseme& merits);

  /// Charges each path this share of the cost of changing to it from `shape`.
  void favour(Viseme shape, float share);

  [[nodiscard]] Viseme best() const;

 private:
  const Smoothing* smoothing_;
  ByViseme totals_;
};

}  // namespace troupe::speech
