#include "troupe/haptics/sound_to_touch.hpp"

#include <cmath>
#include <deque>

#include "base/downmix.hpp"
#include "base/rounding.hpp"
#include "haptics/contours.hpp"
#include "haptics/onsets.hpp"

namespace troupe::haptics {

struct SoundToTouch::State {
  State(AudioFormat format, const SoundToTouchOptions& options)
      : downmix(format),
        analyser(format.rate_hz),
        onsets(options.sensitivity, analyser.widths()),
        detail(options.detail) {}

  void hear_hop() {
    const Bands bands = analyser.next(hop);
    // It falls over some 40 ms, which bridges the cycles of a low note.
    const float fallen =
        frames.empty() || frames.back().amplitude < 1e-6F ? 0 : 0.87F * frames.back().amplitude;
    const float amplitude = amplitude_of(bands);
    // Likewise, a faint sound has little say in the sharpness that a loud one left.
    const float say = amplitude / (amplitude + 3 * fallen + 1e-20F);
    const float before = frames.empty() ? 0 : frames.back().sharpness;
    frames.push_back({std::max(amplitude, fallen), before + say * (analyser.sharpness_of(bands) - before)});
    loudest = std::max(loudest, amplitude);
    if (const auto onset = onsets.next(bands)) {
      taps.push_back({in_audio(analyser.time_of(onset->frame)), amplitude_of(onset->added),
                      rounded(analyser.sharpness_of(onset->added), 2)});
    }
    filled = 0;
  }

  /// To the millisecond.
  [[nodiscard]] Time in_audio(Time time) const {
    const Time inside = std::clamp(time + 500_us, Time{}, downmix.heard());
    return inside - inside % 1_ms;
  }

  /// A stretch at a time, so that an hour's frames are never all points at once.
  template <class Value>
  Points points_of(const Value& value, double tolerance) const {
    constexpr std::size_t stretch = 4096;
    Points points;
    Points part;
    for (std::size_t i = 1; i < frames.size(); ++i) {
      const Time time = in_audio(analyser.time_of(static_cast<double>(i)));
      const bool is_last = i + 1 == frames.size() || time + 1_ms > downmix.heard();
      part.push_back({time, value(frames[i])});
      if (part.size() <= stretch && !is_last) continue;
      const Points kept = thinned(part, tolerance);
      points.insert(points.end(), kept.begin() + (points.empty() ? 0 : 1), kept.end());
      part = {kept.back()};
      if (is_last) break;
    }
    return points;
  }

  struct Frame {
    float amplitude;
    float sharpness;
  };

  Downmix downmix;
  BandAnalyser analyser;
  OnsetFinder onsets;
  double detail;
  std::vector<float> hop = std::vector<float>(analyser.hop());
  std::size_t filled = 0;
  std::deque<Frame> frames;
  std::vector<Contour::Tap> taps;
  float loudest = 0;
};

Result<SoundToTouch> SoundToTouch::create(AudioFormat format, const SoundToTouchOptions& options) {
  const auto is_unit = [](double value) { return value >= 0 && value <= 1; };
  if (!is_unit(options.sensitivity) || !is_unit(options.detail))
    return failure({}, "the sensitivity and the detail must be from 0 to 1");
  return check(format).map([&] { return SoundToTouch(std::make_unique<State>(format, options)); });
}

SoundToTouch::SoundToTouch(std::unique_ptr<State> state) : state_(std::move(state)) {}
SoundToTouch::SoundToTouch(SoundToTouch&& other) noexcept = default;
SoundToTouch& SoundToTouch::operator=(SoundToTouch&& other) noexcept = default;
SoundToTouch::~SoundToTouch() = default;

void SoundToTouch::push(std::span<const float> samples) {
  State& state = *state_;
  while (!samples.empty()) {
    state.filled += state.downmix.take(samples, std::span(state.hop).subspan(state.filled));
    if (state.filled == state.hop.size()) state.hear_hop();
  }
}

Contour SoundToTouch::finish() && {
  State& state = *state_;
  for (int i = 0; i < OnsetFinder::delay + 4; ++i) {
    std::fill(state.hop.begin() + static_cast<std::ptrdiff_t>(state.filled), state.hop.end(), 0.0F);
    state.hear_hop();
  }
  constexpr float silence = 3e-4F;  // About −70 dB.
  if (state.loudest < silence) return {};

  const double tolerance = 0.04 * std::pow(0.06, state.detail - 0.5);
  const auto amplitude = [&](const State::Frame& frame) {
    constexpr double gate = 0.02;  // Hiss would keep a motor running.
    const double level = frame.amplitude / state.loudest;
    return level < gate ? 0 : rounded(level, 2);
  };
  Contour contour{
      state.points_of(amplitude, tolerance),
      state.points_of([](const State::Frame& frame) { return rounded(frame.sharpness, 2); }, 2.5 * tolerance),
      std::move(state.taps)};
  if (contour.amplitude.back().value > 0) contour.amplitude.push_back({contour.amplitude.back().time, 0});
  // The root lets a light tap be felt over a loud note.
  for (Contour::Tap& tap : contour.transients)
    tap.amplitude = rounded(std::min(1.0, std::sqrt(tap.amplitude / state.loudest)), 2);
  return contour;
}

}  // namespace troupe::haptics
