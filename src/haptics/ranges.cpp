#include "haptics/ranges.hpp"

#include <fmt/core.h>

#include <unordered_set>
#include <utility>

#include "haptics/resample.hpp"
#include "score/place.hpp"
#include "score/visit.hpp"

namespace troupe::haptics {
namespace {

/// Tells of the first value that it changes.
class Clamp {
 public:
  Clamp(std::string place, Report& report) : place_(std::move(place)), report_(report) {}

  void unit(std::string_view what, double& value) {
    const double held = std::clamp(value, 0.0, 1.0);
    if (held != value)
      tell(fmt::format("its {} of {} is clamped to {}", what, value, held), "the range is 0 to 1");
    value = held;
  }

  void period(Time& value) {
    const Time held = std::clamp(value, shortest_period, longest_period);
    if (held != value) {
      tell(fmt::format("its period of {} is clamped to {}", to_string(value), to_string(held)),
           "the range is 2 to 10,000 ms");
    }
    value = held;
  }

  void operator()(Envelope& envelope) {
    unit("attack level", envelope.attack_level);
    unit("fade level", envelope.fade_level);
  }

  void operator()(Periodic& periodic) {
    period(periodic.period);
    (*this)(periodic.envelope);
  }

  void operator()(MagSweep& sweep) {
    unit("sharpness", sweep.sharpness);
    (*this)(sweep.envelope);
  }

  void operator()(Interpolated& blend) {
    unit("interpolant", blend.interpolant);
    for (Interpolated::Frame& frame : blend.frames) {
      unit("frame's place", frame.at);
      unit("frame's magnitude", frame.magnitude);
      if (frame.period) period(*frame.period);
      (*this)(frame.envelope);
    }
    std::stable_sort(blend.frames.begin(), blend.frames.end(),
                     [](const auto& a, const auto& b) { return a.at < b.at; });
  }

  /// Nothing above half of the synthesiser's lowest rate may be left in it.
  void operator()(Waveform& waveform) {
    constexpr int highest_rate_hz = 8000;
    if (waveform.rate_hz <= highest_rate_hz) return;
    const std::vector<float> samples(waveform.samples.begin(), waveform.samples.end());
    waveform.samples = resampled(samples, waveform.rate_hz, highest_rate_hz, 1);
    waveform.rate_hz = highest_rate_hz;
  }

  void operator()(Transient& transient) { unit("sharpness", transient.sharpness); }

  void operator()(Contour& contour) {
    for (Contour::Point& point : contour.amplitude) unit("amplitude", point.value);
    for (Contour::Point& point : contour.sharpness) unit("sharpness", point.value);
    for (Contour::Tap& tap : contour.transients) {
      unit("transient's amplitude", tap.amplitude);
      unit("transient's sharpness", tap.sharpness);
    }
    sort_by_time(contour.amplitude);
    sort_by_time(contour.sharpness);
    // Of transients at one time, the last is the one that is felt.
    std::stable_sort(contour.transients.begin(), contour.transients.end(), [](const auto& a, const auto& b) {
      return a.time != b.time ? a.time < b.time : a.amplitude < b.amplitude;
    });
  }

 private:
  void tell(std::string cause, std::string remedy) {
    if (!std::exchange(told_, true)) report_.warn(place_, std::move(cause), std::move(remedy));
  }

  std::string place_;
  Report& report_;
  bool told_ = false;
};

bool is_haptic(const Effect& effect) {
  return std::holds_alternative<Haptic>(effect.shape);
}

/// Of the launches of those effects that are `felt`.
void clamp_overrides(Timeline& timeline, const std::unordered_set<std::string_view>& felt, Report& report) {
  for (Track& track : timeline.tracks) {
    auto* launches = std::get_if<Launches>(&track.content);
    if (launches == nullptr) continue;
    for (Launch& launch : launches->items) {
      if (!(launch.magnitude || launch.period) || !felt.contains(launch.effect)) continue;
      Clamp clamp(place_of(timeline.name, track.name, launch.time), report);
      if (launch.magnitude) clamp.unit("magnitude", *launch.magnitude);
      if (launch.period) clamp.period(*launch.period);
    }
  }
}

}  // namespace

void bring_into_range(Score& score, Report& report) {
  std::unordered_set<std::string_view> felt;
  for (Effect& effect : score.effects) {
    if (!is_haptic(effect)) continue;
    felt.insert(effect.name);
    Clamp clamp(place_of_effect(effect.name), report);
    clamp.unit("magnitude", effect.magnitude);
    std::visit(clamp, std::get<Haptic>(effect.shape).kind);
  }
  for (Timeline& timeline : score.timelines) clamp_overrides(timeline, felt, report);
}

void bring_into_range(Score& score) {
  Report ignored;
  bring_into_range(score, ignored);
}

void check_ranges(const Score& score, Report& report) {
  if (std::none_of(score.effects.begin(), score.effects.end(), is_haptic)) return;
  Score clamped = score;
  bring_into_range(clamped, report);
}

}  // namespace troupe::haptics
