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

OnsetFinder::OnsetFinder(double sensitivity, const Bands& widths)
    : threshold_(sensitivity > 0 ? static_cast<float>(std::pow(0.04, sensitivity - 0.5)) * 1.2F : 1e30F) {
  for (std::size_t band = 0; band < widths.size(); ++band)
    wander_[band] = 1.4F / std::sqrt(std::max(1.0F, widths[band]));
}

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
  loudest_ = std::max(loudest_ * 0.999F, amplitude_of(bands));
  if (loudest_ < 1e-6F) loudest_ = 0;
  const float floor = 0.004F * loudest_ + 1e-4F;
  const Bands held = held_before(count_);
  float novelty = 0;
  for (std::size_t band = 0; band < bands.size(); ++band) {
    // Steady noise, and notes that beat, wander about their mean, and the more so the narrower the band.
    const float off = at(count_ - 3).bands[band] + 1e-9F - mean_[band];
    mean_[band] += 0.05F * off;
    deviation_[band] += 0.05F * (std::abs(off) + 1e-9F - deviation_[band]);
    const float usual = mean_[band] + std::min(4 * deviation_[band], wander_[band] * mean_[band]);
    // The upper bound keeps an earlier attack, which is still in the mean, from hiding this one.
    const float ratio =
        (bands[band] + floor) / (std::clamp(usual, 1.3F * held[band], 2.8F * held[band]) + floor);
    if (ratio > 1) novelty += std::log(ratio);
  }
  frames_[count_ & (frames_.size() - 1)] = {bands, novelty};
  const std::int64_t frame = count_++ - delay;
  masking_ = masking_ > 1e-9F ? 0.91F * masking_ : 0;
  std::optional<Onset> onset = frame >= 0 && stands_out(frame) ? measure(frame) : std::nullopt;
  if (!onset || amplitude_of(onset->added) < masking_) return std::nullopt;
  masking_ = 0.35F * amplitude_of(onset->added);
  return onset;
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
  // What is added to a band that was loud already beats with it, and so says little about when it came.
  const auto added = [&](std::int64_t each) {
    Bands rise = above(at(each).bands, held);
    for (std::size_t band = 0; band < rise.size(); ++band)
      rise[band] /= held[band] + 0.004F * loudest_ + 1e-6F;
    return amplitude_of(rise);
  };
  std::int64_t top = frame;
  for (std::int64_t each = frame - 1; each <= frame + 3; ++each) top = added(each) > added(top) ? each : top;
  const float height = added(top);

  // A sound that is cut off spreads into other bands too, and one that begins and stays is no tap.
  const bool is_an_end = amplitude_of(at(frame + 3).bands) < 0.25F * amplitude_of(at(frame - 3).bands);
  bool dies = false;
  for (std::int64_t each = top + 1; each <= frame + delay; ++each) dies = dies || added(each) < 0.8F * height;
  if (is_an_end || !dies) return std::nullopt;

  // For a sound that dies quickly, the window's middle is at the attack when it has taken in most of it.
  const float mark = 0.72F * height;
  std::int64_t before = top - 1;
  while (before > frame - 4 && added(before) >= mark) --before;
  const float rise = std::max(added(before + 1) - added(before), 1e-20F);
  return Onset{static_cast<double>(before) + std::clamp((mark - added(before)) / rise, 0.0F, 1.0F),
               above(at(top).bands, held)};
}

}  // namespace troupe::haptics
