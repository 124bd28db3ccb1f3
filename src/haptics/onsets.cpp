#include "haptics/onsets.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::haptics {
namespace {

Bands above(const Bands& bands, const Bands& held) {
  Bands added{};
  for (std::size_t band = 0; band < bands.size(); ++band)
    added[band] = std::max(0.0F, bands[band] - held[band]);
  return added;
}

}  // namespace

OnsetFinder::OnsetFinder(double sensitivity)
    : threshold_(sensitivity > 0 ? static_cast<float>(std::pow(0.04, sensitivity - 0.5)) * 1.2F : 1e30F) {}

/// The windows of the two frames just before overlap this one's too much to stand for the past.
Bands OnsetFinder::held_before(std::int64_t frame) const {
  Bands held{};
  for (int back = 3; back <= 7; ++back) {
    const Bands& earlier = at(frame - back).bands;
    for (std::size_t band = 0; band < held.size(); ++band) held[band] = std::max(held[band], earlier[band]);
  }
  return held;
}

std::optional<OnsetFinder::Onset> OnsetFinder::next(const Bands& bands) {
  constexpr float margin = 1.4F;  // Steady noise seldom rises by more.
  loudest_ = std::max(loudest_ * 0.999F, amplitude_of(bands));
  if (loudest_ < 1e-6F) loudest_ = 0;
  const float floor = 0.004F * loudest_ + 1e-4F;
  const Bands held = held_before(count_);
  float novelty = 0;
  for (std::size_t band = 0; band < bands.size(); ++band) {
    const float ratio = (bands[band] + floor) / (margin * held[band] + floor);
    if (ratio > 1) novelty += std::log(ratio);
  }
  frames_[count_ & (frames_.size() - 1)] = {bands, novelty};
  const std::int64_t frame = count_++ - delay;
  return frame >= 0 && stands_out(frame) ? measure(frame) : std::nullopt;
}

bool OnsetFinder::stands_out(std::int64_t frame) const {
  const float novelty = at(frame).novelty;
  if (novelty < threshold_) return false;
  for (int step = 1; step <= 6; ++step) {
    if (at(frame - step).novelty >= novelty || at(frame + step).novelty > novelty) return false;
  }
  // Where the sound is restless anyway, it must stand out from that.
  std::array<float, 2 * delay + 1> around{};
  for (int i = 0; i < std::ssize(around); ++i) around[i] = at(frame - delay + i).novelty;
  std::nth_element(around.begin(), around.begin() + delay, around.end());
  return novelty >= threshold_ + 8 * around[delay];
}

std::optional<OnsetFinder::Onset> OnsetFinder::measure(std::int64_t frame) const {
  const Bands held = held_before(frame - 1);
  const auto added = [&](std::int64_t each) { return amplitude_of(above(at(each).bands, held)); };
  std::int64_t top = frame;
  for (std::int64_t each = frame - 1; each <= frame + 3; ++each) top = added(each) > added(top) ? each : top;
  const float height = added(top);

  // A sound that is cut off spreads into other bands too, and one that begins and stays is no tap.
  const bool is_an_end = amplitude_of(at(frame + 3).bands) < 0.25F * amplitude_of(at(frame - 3).bands);
  bool dies = false;
  for (std::int64_t each = top + 1; each <= frame + delay; ++each) dies = dies || added(each) < 0.8F * height;
  if (is_an_end || !dies) return std::nullopt;

  // The window's middle is at the attack when it has taken in about two thirds of it.
  const float mark = 0.65F * height;
  std::int64_t before = top - 1;
  while (before > frame - 4 && added(before) >= mark) --before;
  const float rise = std::max(added(before + 1) - added(before), 1e-20F);
  return Onset{static_cast<double>(before) + std::clamp((mark - added(before)) / rise, 0.0F, 1.0F),
               above(at(top).bands, held)};
}

}  // namespace troupe::haptics
