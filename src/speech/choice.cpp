#include "speech/choice.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::speech {
namespace {

// Within a posture these decide alone, so only their ratio matters: it takes two clear frames to change. They
// are small, so that they hardly sway the choice of posture.
constexpr float viseme_merit = 0.05F;
constexpr float viseme_change = 0.07F;

float cost_of_change(std::size_t from, std::size_t to, const Smoothing& smoothing) {
  if (posture_of(from) == posture_of(to)) return from == to ? 0 : viseme_change;
  return smoothing.costs[posture_of(to)];
}

Viseme either(bool is_first, std::size_t first, std::size_t second) {
  return static_cast<Viseme>(second + (first - second) * static_cast<std::size_t>(is_first));
}

}  // namespace

void softmax(std::span<const float> logits, std::span<float> chances) {
  const float most = *std::max_element(logits.begin(), logits.end());
  float sum = 0;
  for (std::size_t i = 0; i < logits.size(); ++i)
    sum += chances[i] = std::exp(std::max(logits[i] - most, -30.0F));
  for (float& chance : chances) chance /= sum;
}

void sigmoid(std::span<const float> logits, std::span<float> chances) {
  for (std::size_t i = 0; i < logits.size(); ++i)
    chances[i] = 1 / (1 + std::exp(std::min(-logits[i], 30.0F)));
}

ByViseme merits_of(const Belief& belief, const Smoothing& smoothing) {
  ByPosture spoken{};
  ByPosture likeliest{};
  for (std::size_t shape = 0; shape < viseme::count; ++shape) {
    const posture::Index lips = posture_of(shape);
    spoken[lips] += belief.spoken[shape];
    likeliest[lips] = std::max(likeliest[lips], belief.spoken[shape]);
  }
  ByViseme merits;
  for (std::size_t shape = 0; shape < viseme::count; ++shape) {
    const posture::Index lips = posture_of(shape);
    const float suits = spoken[lips] + (belief.fitting[lips] - spoken[lips]) * smoothing.fitting_share;
    // A posture that is only borrowed from a neighbour says little about which of its visemes to show.
    const float shortfall = (likeliest[lips] - belief.spoken[shape]) / (spoken[lips] + 0.05F);
    merits[shape] = smoothing.gains[lips] * suits - viseme_merit * shortfall;
  }
  return merits;
}

Paths::Paths(const Smoothing& smoothing) : smoothing_(&smoothing) {
  for (std::size_t shape = 0; shape < viseme::count; ++shape)
    totals_[shape] = -cost_of_change(viseme::sil, shape, smoothing);
}

Paths::Origins Paths::extend(const ByViseme& merits) {
  // A path can only gain by coming from the best of its own posture, or the best of all. Which those are
  // follows no pattern, so they are chosen without branches.
  std::array<Viseme, posture::count> leaders = {viseme::sil, viseme::pp, viseme::ff,
                                                viseme::th,  viseme::aa, viseme::oh};
  const ByViseme before = totals_;
#pragma GCC unroll 15
  for (std::size_t shape = 0; shape < viseme::count; ++shape) {
    Viseme& leader = leaders[posture_of(shape)];
    leader = either(before[shape] > before[leader], shape, leader);
  }
  const Viseme winner = best();
  ByPosture from_winner;
  for (std::size_t lips = 0; lips < posture::count; ++lips)
    from_winner[lips] =
        before[winner] - (lips == posture_of(winner) ? viseme_change : smoothing_->costs[lips]);
  Origins origins;
#pragma GCC unroll 15
  for (std::size_t shape = 0; shape < viseme::count; ++shape) {
    const posture::Index lips = posture_of(shape);
    const float from_leader = before[leaders[lips]] - viseme_change;
    const float within = std::max(before[shape], from_leader);
    origins[shape] =
        either(from_winner[lips] > within, winner, either(from_leader > before[shape], leaders[lips], shape));
    totals_[shape] = std::max(within, from_winner[lips]) + (merits[shape] - before[winner]);
  }
  return origins;
}

void Paths::favour(Viseme shape, float share) {
  for (std::size_t other = 0; other < viseme::count; ++other)
    totals_[other] -= share * cost_of_change(shape, other, *smoothing_);
}

Viseme Paths::best() const {
  return static_cast<Viseme>(std::max_element(totals_.begin(), totals_.end()) - totals_.begin());
}

}  // namespace troupe::speech
