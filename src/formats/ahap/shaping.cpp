#include <cmath>

#include "base/rounding.hpp"
#include "formats/ahap/ahap.hpp"

namespace troupe::ahap {
namespace {

using namespace haptics;

/// A control acts on every event, so it is neutral for this long around each transient.
constexpr Time before_tap = 500_us;
constexpr Time after_tap = 4500_us;

struct Window {
  Time start;
  Time end;
};

std::vector<Window> windows_of(const std::vector<Contour::Tap>& taps) {
  std::vector<Window> windows;
  for (const Contour::Tap& tap : taps) {
    const Window window{std::max(Time{}, tap.time - before_tap), tap.time + after_tap};
    if (!windows.empty() && window.start <= windows.back().end + before_tap) {
      windows.back().end = window.end;
    } else {
      windows.push_back(window);
    }
  }
  return windows;
}

/// Meta's and Lofelt's converters lower the intensity by a fifth at each point that has a transient. That is
/// what their clips' designers felt, so this does too, but by no more than changes the clip by 3% RMS.
bool dip_at_taps(Contour& contour) {
  constexpr double full_dip = 1 - 0.8 * 0.8;
  constexpr double most_change = 0.03;
  Points& points = contour.amplitude;
  std::vector<double> dips;
  double squares = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto next = first_after(contour.transients, points[i].time);
    dips.push_back(next != contour.transients.begin() && (next - 1)->time == points[i].time
                       ? full_dip * points[i].value
                       : 0);
    if (i > 0)
      squares += (dips[i - 1] * dips[i - 1] + dips[i - 1] * dips[i] + dips[i] * dips[i]) / 3 *
                 (points[i].time - points[i - 1].time).ms();
  }
  if (squares == 0) return false;
  const double part = std::min(1.0, most_change / std::sqrt(squares / points.back().time.ms()));
  for (std::size_t i = 0; i < points.size(); ++i) points[i].value -= part * dips[i];
  return true;
}

/// Adds the intensities that lie between two amplitudes, so that straight lines stay within 1% of those.
void add_between(const Point& from, const Point& to, Points& intensities) {
  const double rise = std::sqrt(to.value) - std::sqrt(from.value);
  if (rise * rise / 4 <= 0.01 || to.time - from.time < 2_ms) return;
  const Point middle{(from.time + to.time) / 2, (from.value + to.value) / 2};
  add_between(from, middle, intensities);
  intensities.push_back({middle.time, std::sqrt(middle.value)});
  add_between(middle, to, intensities);
}

/// A ramp that lasts `straight` or longer has no points added.
Points intensities_of(const Points& amplitude, Time straight) {
  Points intensities;
  for (std::size_t i = 0; i < amplitude.size(); ++i) {
    if (i > 0 && amplitude[i].time - amplitude[i - 1].time < straight)
      add_between(amplitude[i - 1], amplitude[i], intensities);
    intensities.push_back({amplitude[i].time, std::sqrt(amplitude[i].value)});
  }
  return intensities;
}

/// `points` from 0 to `end`, but `neutral` in each window. No two share a time.
Points control_of(const Points& points, Time end, const std::vector<Window>& windows, double neutral) {
  Points control;
  const auto add = [&](Time time, double value) {
    control.push_back(
        {control.empty() ? time : std::max(time, control.back().time + 1_us), rounded(value, 4)});
  };
  const auto follow = [&](Time from, Time to) {
    if (from >= to) return;
    add(from, value_at(points, from));
    for (auto point = first_after(points, from); point != points.end() && point->time < to; ++point)
      add(point->time, point->value);
    add(to - 1_us, value_at(points, to - 1_us));
  };
  Time done;
  for (const Window& window : windows) {
    follow(done, std::min(window.start, end));
    add(window.start, neutral);
    if (window.start >= end) return control;  // A control keeps its last value.
    add(window.end, neutral);
    done = window.end;
  }
  follow(done, end);
  return control;
}

void add_transients(const Contour& contour, Pattern& pattern) {
  for (const Contour::Tap& tap : contour.transients)
    pattern.add_transient(tap.time, rounded(std::sqrt(tap.amplitude), 4), tap.sharpness);
}

}  // namespace

void add_contour(const touch::Passage& passage, Contour contour, Pattern& pattern) {
  pattern.reserve(160 *
                  (contour.amplitude.size() + contour.sharpness.size() + 8 * contour.transients.size()));
  if (contour.amplitude.empty()) return add_transients(contour, pattern);
  const Window span{contour.amplitude.front().time, contour.amplitude.back().time};
  if (span.start == span.end) return add_transients(contour, pattern);

  const bool is_metas = passage.came_from("haptic") && passage.only_contour() != nullptr;
  if (is_metas && dip_at_taps(contour))
    passage.note("the vibration dips at each transient, as in Meta's own exports");
  const Points intensities = intensities_of(contour.amplitude, is_metas ? 1000_ms : Time::endless());
  const auto is_slow_ramp = [](const Point& from, const Point& to) {
    return to.time - from.time >= 1000_ms && std::abs(to.value - from.value) > 0.1;
  };
  if (is_metas &&
      std::adjacent_find(intensities.begin(), intensities.end(), is_slow_ramp) != intensities.end())
    passage.warn(
        "a ramp of a second or more is straight in intensity rather than amplitude, as in Meta's own "
        "exports");
  if (contour.sharpness.empty()) contour.sharpness = {{{}, usual_sharpness}};

  const std::vector<Window> windows = windows_of(contour.transients);
  const auto add_curves = [&] {
    pattern.add_curve(intensity_control, control_of(intensities, span.end, windows, 1));
    pattern.add_curve(sharpness_control, control_of(contour.sharpness, span.end, windows, 0));
  };
  if (is_metas) add_curves();  // As its makers order it, which tells a reader how the ramps were meant.
  add_transients(contour, pattern);
  Time done = span.start;
  for (const Window& window : windows) {
    const Window inside{std::clamp(window.start, span.start, span.end),
                        std::clamp(window.end, span.start, span.end)};
    if (inside.start > done) pattern.add_continuous(done, inside.start - done, 1, 0);
    for (Time from = inside.start; from < inside.end; from += before_tap + after_tap) {
      const Time to = std::min(from + before_tap + after_tap, inside.end);
      const double level = rounded(mean_between(intensities, from, to), 4);
      if (level > 0)
        pattern.add_continuous(from, to - from, level,
                               rounded(value_at(contour.sharpness, (from + to) / 2), 4));
    }
    done = inside.end;
  }
  if (span.end > done) pattern.add_continuous(done, span.end - done, 1, 0);
  if (!is_metas) add_curves();
  if (!windows.empty())
    passage.note("its curves would scale its transients too, so they pause for 5 ms at each");
}

}  // namespace troupe::ahap
