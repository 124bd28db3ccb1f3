#include "haptics/flatten.hpp"

#include <cmath>

#include "base/rounding.hpp"
#include "haptics/contours.hpp"
#include "haptics/cursor.hpp"
#include "haptics/routing.hpp"
#include "score/playable.hpp"

namespace troupe::haptics {
namespace {

constexpr double flat_tolerance = 0.005;
constexpr int decimals = 4;

class Flattener {
 public:
  Flattener(const Clip& clip, Taps taps, const Device& device, int motor)
      : clip_(clip.data()), cursor_(clip.data()), taps_(taps), device_(device), motor_(motor) {}

  /// False past the limit of items.
  bool run(Time length) {
    std::size_t corners = 0;
    for (Time time; time < length;) {
      const Time corner = std::min(cursor_.next_corner(time), length);
      const Sample first = sample(time, true);
      const Sample last = sample(corner - 1_us, false);
      keep(first);
      divide(first, last);
      keep({corner, last.mix});
      if (std::max(++corners, amplitude_.size()) > limits::items) return false;
      time = corner;
    }
    return true;
  }

  Contour finish() && {
    const auto is_felt = [](const Point& point) { return point.value > 0; };
    if (std::none_of(amplitude_.begin(), amplitude_.end(), is_felt))
      return {.transients = std::move(transients_)};
    return {thinned(amplitude_, flat_tolerance / 2), thinned(sharpness_, flat_tolerance),
            std::move(transients_)};
  }

 private:
  struct Sample {
    Time time;
    Mix mix;
  };

  /// A tap begins at a corner, and is noted only there.
  Sample sample(Time time, bool is_corner) {
    Mix mix;
    Mix begun;
    cursor_.for_each_strand(time, {}, [&](const Strand& strand) {
      route(device_, clip_.actuators, strand.actuator, strand.sharpness, [&](int motor, float share) {
        const bool is_apart = strand.kind == Strand::Kind::tap && taps_ == Taps::apart;
        if (motor != motor_ || (is_apart && strand.elapsed != Time{})) return;
        (is_apart ? begun : mix).add(share * strand.pulsed_level(), strand.sharpness);
      });
    });
    if (is_corner && !begun.empty())
      transients_.push_back({time, rounded(begun.level(), decimals), rounded(begun.sharpness(), decimals)});
    return {time, mix};
  }

  /// Eased controls, products of ramps and sums that reach 1 are not straight between corners.
  void divide(const Sample& from, const Sample& to) {
    const Time span = to.time - from.time;
    if (span < 200_us) return;
    const auto strays = [&](int quarter) {
      const Mix there = sample(from.time + span * quarter / 4, false).mix;
      const auto off = [&](float (Mix::*value)() const) {
        return std::abs((there.*value)() - ((from.mix.*value)() * static_cast<float>(4 - quarter) +
                                            (to.mix.*value)() * static_cast<float>(quarter)) /
                                               4);
      };
      return off(&Mix::level) > flat_tolerance || off(&Mix::sharpness) * there.level() > flat_tolerance;
    };
    if (from.mix.empty() || !(strays(2) || strays(1) || strays(3))) return;
    const Time half = from.time + span / 2 + 1_us;
    const Sample middle = sample(span > 4_ms ? half - half % 1_ms : half, false);
    divide(from, middle);
    keep(middle);
    divide(middle, to);
  }

  void keep(const Sample& sample) {
    append(amplitude_, {sample.time, rounded(sample.mix.level(), decimals)});
    if (!sample.mix.empty()) append(sharpness_, {sample.time, rounded(sample.mix.sharpness(), decimals)});
  }

  /// A point that is reached and one that is left make a step only if they differ.
  static void append(Points& points, Point point) {
    const bool goes_on = !points.empty() && points.back().time == point.time &&
                         std::abs(points.back().value - point.value) < flat_tolerance;
    if (goes_on) points.pop_back();
    points.push_back(point);
  }

  const Clip::Data& clip_;
  Cursor cursor_;
  Taps taps_;
  const Device& device_;
  int motor_;
  Points amplitude_;
  Points sharpness_;
  std::vector<Contour::Tap> transients_;
};

}  // namespace

Result<Contour> flatten(const Clip& clip, Time length, Taps taps, const Device& device, int motor) {
  Flattener flattener(clip, taps, device, motor);
  if (flattener.run(length)) return std::move(flattener).finish();
  return too_many_items(clip.name());
}

Result<Contour> flatten(const Clip& clip, Time length, Taps taps) {
  return flatten(clip, length, taps, {.actuators = {{}}}, 0);
}

}  // namespace troupe::haptics
