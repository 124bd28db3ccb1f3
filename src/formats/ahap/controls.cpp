#include "formats/ahap/controls.hpp"

#include <cmath>

#include "formats/touch/importing.hpp"
#include "score/haptic_rules.hpp"
#include "score/visit.hpp"

namespace troupe::ahap {

Easing squared_line(double from_gain, double to_gain) {
  const double from = std::sqrt(std::clamp(from_gain, 0.0, 1.0));
  const double to = std::sqrt(std::clamp(to_gain, 0.0, 1.0));
  if (from == to) return {};
  if (from == 0 || to == 0) return {Easing::Shape::quad, from == 0 ? Easing::End::in : Easing::End::out};
  // A parabola is a cubic Bézier whose handles lie a third of the way along.
  const double first = 2 * from / (3 * (from + to));
  return {.shape = Easing::Shape::bezier, .handles = {1.0 / 3, first, 2.0 / 3, first + 1.0 / 3}};
}

bool has_absolute_times(const std::vector<ControlCurve>& curves, bool is_metas) {
  bool has_chain = false;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const ControlCurve& curve = curves[i];
    if (curve.start == Time{}) continue;
    if (curve.points[0].time != curve.start) return false;
    has_chain = has_chain || is_metas || (i > 0 && curves[i - 1].points.back().time == curve.start);
  }
  return has_chain;
}

void add_control_tracks(std::vector<ControlCurve> curves, bool is_gain, bool is_straight, Timeline& timeline,
                        std::vector<std::size_t>& places) {
  for (ControlCurve& curve : curves) sort_by_time(curve.points);
  std::stable_sort(curves.begin(), curves.end(), [](const ControlCurve& a, const ControlCurve& b) {
    return a.start + a.points[0].time < b.start + b.points[0].time;
  });
  const std::string channel(is_gain ? haptics::gain_channel : haptics::sharpness_channel);
  std::vector<Key>* keys = nullptr;
  for (ControlCurve& curve : curves) {
    if (keys == nullptr || curve.start + curve.points[0].time < keys->back().time) {
      timeline.tracks.push_back({is_gain ? "gain" : "sharpness", Curve{{channel}}});
      keys = &std::get<Curve>(timeline.tracks.back().content).items;
    }
    const std::size_t first = keys->size();
    for (const haptics::Point& point : curve.points) {
      const double value = is_gain ? touch::signed_square(point.value) : point.value;
      if (keys->size() > first)
        keys->back().easing = is_straight ? Easing() : squared_line(keys->back().values[0], value);
      keys->push_back({curve.start + point.time, {value}, {Easing::Shape::step}});
    }
    (*keys)[first].extras = std::move(curve.extras);
    places.insert(places.end(),
                  std::max<std::size_t>(1, (curve.points.size() + most_points - 3) / (most_points - 1)),
                  curve.place);
  }
}

}  // namespace troupe::ahap
