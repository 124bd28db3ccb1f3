#include "media/palette.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <queue>
#include <span>

namespace troupe::media {
namespace {

constexpr std::array channels{&Rgba::r, &Rgba::g, &Rgba::b};

int sum_of(Rgba colour) {
  return colour.r + colour.g + colour.b;
}

// Colours that will share one entry.
struct Cluster {
  explicit Cluster(std::span<WeightedColour> colours) : members(colours) {
    double weight = 0;
    std::array<double, 3> squares{};
    for (const WeightedColour& member : members) {
      weight += member.weight;
      for (std::size_t c = 0; c < channels.size(); ++c) {
        const double value = member.colour.*channels[c];
        mean[c] += member.weight * value;
        squares[c] += member.weight * value * value;
      }
    }
    for (std::size_t c = 0; c < channels.size(); ++c) {
      mean[c] /= weight;
      squares[c] -= weight * mean[c] * mean[c];
      if (members.size() > 1) error += squares[c];
    }
    widest = static_cast<std::size_t>(std::max_element(squares.begin(), squares.end()) - squares.begin());
  }

  [[nodiscard]] Rgba centre() const {
    const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
    return {byte(mean[0]), byte(mean[1]), byte(mean[2])};
  }

  bool operator<(const Cluster& other) const { return error < other.error; }

  std::span<WeightedColour> members;
  std::array<double, 3> mean{};
  double error = 0;
  std::size_t widest = 0;
};

// Keeps halving the cluster with the most error, across the channel in which it varies most.
std::vector<Rgba> cluster_centres(std::span<WeightedColour> colours, std::size_t count) {
  std::priority_queue<Cluster> clusters;
  clusters.emplace(colours);
  while (clusters.size() < count) {
    const Cluster worst = clusters.top();
    const auto middle =
        std::partition(worst.members.begin(), worst.members.end(), [&](const WeightedColour& member) {
          return member.colour.*channels[worst.widest] < worst.mean[worst.widest];
        });
    if (middle == worst.members.begin() || middle == worst.members.end()) break;
    clusters.pop();
    clusters.emplace(std::span(worst.members.begin(), middle));
    clusters.emplace(std::span(middle, worst.members.end()));
  }
  std::vector<Rgba> centres;
  for (; !clusters.empty(); clusters.pop()) centres.push_back(clusters.top().centre());
  return centres;
}

}  // namespace

Palette::Palette(std::vector<Rgba> entries) : entries_(std::move(entries)) {
  std::stable_sort(entries_.begin(), entries_.end(), [](Rgba a, Rgba b) { return sum_of(a) < sum_of(b); });
  for (const Rgba entry : entries_) sums_.push_back(sum_of(entry));
}

Palette Palette::for_colours(std::vector<WeightedColour> colours, std::size_t size) {
  if (colours.size() > size) return Palette(cluster_centres(colours, size));
  std::vector<Rgba> entries;
  entries.reserve(colours.size());
  for (const WeightedColour& colour : colours) entries.push_back(colour.colour);
  return Palette(std::move(entries));
}

// Two colours whose sums differ by d are at least d² / 3 apart, so the search spreads outwards from the entry
// with the closest sum until no other can win.
std::size_t Palette::nearest(int r, int g, int b) const {
  const int sum = r + g + b;
  int least = INT_MAX / 3;
  std::size_t best = 0;
  const auto may_win = [&](std::size_t i) {
    if ((sums_[i] - sum) * (sums_[i] - sum) >= 3 * least) return false;
    const Rgba entry = entries_[i];
    const int distance =
        (entry.r - r) * (entry.r - r) + (entry.g - g) * (entry.g - g) + (entry.b - b) * (entry.b - b);
    best = distance < least ? i : best;
    least = std::min(distance, least);
    return true;
  };
  const auto start =
      static_cast<std::size_t>(std::lower_bound(sums_.begin(), sums_.end(), sum) - sums_.begin());
  for (std::size_t i = start; i < sums_.size() && may_win(i);) ++i;
  for (std::size_t i = start; i > 0 && may_win(i - 1);) --i;
  return best;
}

// The second entry is sought on the far side of the colour from the first.
Palette::Mixture Palette::mixture_for(Rgba colour) const {
  constexpr int unseen_error = 3;  // One level in each channel. Dither would cost bytes and gain nothing.
  constexpr int overshoot = 2;
  const auto first = static_cast<std::uint8_t>(nearest(colour.r, colour.g, colour.b));
  const Rgba near = entries_[first];
  const int r = colour.r - near.r;
  const int g = colour.g - near.g;
  const int b = colour.b - near.b;
  if (r * r + g * g + b * b <= unseen_error) return {first, first, 0};

  const auto second = static_cast<std::uint8_t>(
      nearest(colour.r + overshoot * r, colour.g + overshoot * g, colour.b + overshoot * b));
  const int step_r = entries_[second].r - near.r;
  const int step_g = entries_[second].g - near.g;
  const int step_b = entries_[second].b - near.b;
  const int step = step_r * step_r + step_g * step_g + step_b * step_b;
  if (step == 0) return {first, first, 0};
  return {first, second,
          static_cast<std::uint8_t>(std::clamp(256 * (r * step_r + g * step_g + b * step_b) / step, 0, 128))};
}

}  // namespace troupe::media
