#include "formats/gltf/import_spline.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"

namespace troupe::gltf {
namespace {

using Mode = Spline::Mode;

Easing easing_of(const Spline& spline) {
  return {spline.mode == Mode::step ? Easing::Shape::step : Easing::Shape::linear};
}

/// Slopes and offsets can carry a finite number past what a float holds.
double value_of(float number) {
  return widen(within(number, -1e30F, 1e30F));
}

std::vector<Key> from_zero(std::vector<Key> keys) {
  if (keys.front().time > Time{}) keys.insert(keys.begin(), {Time{}, keys.front().values});
  return keys;
}

/// One number's way between two keys, as a Bézier curve whose time runs evenly.
struct Cubic {
  double from = 0;
  double first_handle = 0;
  double second_handle = 0;
  double to = 0;

  static Cubic of(const Spline& spline, std::size_t key, std::size_t column) {
    const double third = (spline.times[key + 1] - spline.times[key]).seconds() / 3;
    const std::size_t here = key * spline.width + column;
    const std::size_t next = here + spline.width;
    return {spline.values[here], spline.values[here] + spline.slopes_out[here] * third,
            spline.values[next] - spline.slopes_in[next] * third, spline.values[next]};
  }

  /// De Casteljau's construction.
  [[nodiscard]] std::array<Cubic, 2> split(double part) const {
    const double early = maths::lerp(from, first_handle, part);
    const double middle = maths::lerp(first_handle, second_handle, part);
    const double late = maths::lerp(second_handle, to, part);
    const double before = maths::lerp(early, middle, part);
    const double after = maths::lerp(middle, late, part);
    const double point = maths::lerp(before, after, part);
    return {Cubic{from, early, before, point}, Cubic{point, after, late, to}};
  }

  [[nodiscard]] double at(double part) const { return split(part)[0].to; }

  /// An easing is a share of the way from one key to the next, so there is none if they are all but equal.
  [[nodiscard]] std::optional<Easing> easing() const {
    constexpr double furthest_handle = 50;
    if (first_handle == from && second_handle == to && from == to) return Easing{};
    const double first = (first_handle - from) / (to - from);
    const double second = (second_handle - from) / (to - from);
    if (!(std::abs(first) <= furthest_handle && std::abs(second) <= furthest_handle)) return std::nullopt;
    return Easing{.shape = Easing::Shape::bezier, .handles = {1.0 / 3, first, 2.0 / 3, second}};
  }
};

/// Eases the last of `keys` along `cubic`. One that returns to where it began gets a key where it is far
/// away.
void ease_last(std::vector<Key>& keys, const Cubic& cubic, Time length) {
  if (const std::optional<Easing> whole = cubic.easing()) {
    keys.back().easing = *whole;
    return;
  }
  const auto distance = [&](Time time) { return std::abs(cubic.at(fraction(time, length)) - cubic.from); };
  const Time far = std::max({length / 4, length / 2, length * 3 / 4},
                            [&](Time a, Time b) { return distance(a) < distance(b); });
  const auto [outward, homeward] = cubic.split(fraction(far, length));
  keys.back().easing = outward.easing().value_or(Easing{});
  keys.push_back({keys.back().time + far, {outward.to}, homeward.easing().value_or(Easing{})});
}

Quaternion rotation_of(const Spline& spline, std::size_t key) {
  return normalised(load_rotation(&spline.values[key * 4]));
}

/// At a time from this key to the next.
Quaternion rotation_at(const Spline& spline, std::size_t key, Time time) {
  const double part = fraction(time - spline.times[key], spline.times[key + 1] - spline.times[key]);
  if (spline.mode != Mode::cubic)
    return slerp(rotation_of(spline, key), rotation_of(spline, key + 1), static_cast<float>(part));
  const auto at = [&](std::size_t column) {
    return static_cast<float>(Cubic::of(spline, key, column).at(part));
  };
  return normalised(Quaternion{at(0), at(1), at(2), at(3)});
}

/// Keys that hold a rotation as it is.
struct Turning {
  static std::vector<double> values(Quaternion a) { return {widen(a.x), widen(a.y), widen(a.z), widen(a.w)}; }

  static double degrees_astray(Quaternion from, Quaternion to, float part, Quaternion truth) {
    const Quaternion gap = inverse(normalised(slerp(from, to, part))) * truth;
    return maths::degrees(2 * length(Vec3{gap.x, gap.y, gap.z}));
  }
};

/// Keys that hold its yaw and pitch.
struct Gazing {
  static Vec2 angles(Quaternion rotation) {
    const Vec3 ahead = rotated(rotation, {0, 0, 1});
    return {static_cast<float>(maths::degrees(maths::atan2(ahead.x, ahead.z))),
            static_cast<float>(maths::degrees(maths::asin(ahead.y)))};
  }

  static std::vector<double> values(Quaternion a) { return {widen(angles(a).x), widen(angles(a).y)}; }

  static double degrees_astray(Quaternion from, Quaternion to, float part, Quaternion truth) {
    return length(mix(angles(from), angles(to), part) - angles(truth));
  }
};

/// Halves the way from a key to the next until each piece is straight, and adds a key where pieces meet.
template <class Form>
// NOLINTNEXTLINE(misc-no-recursion): each call halves a time.
void follow(const Spline& spline, std::size_t key, Time start, Time end, std::size_t most_keys,
            std::vector<Key>& keys) {
  const Time length = end - start;
  if (length < 4_us || keys.size() > most_keys) return;
  const Quaternion from = rotation_at(spline, key, start);
  const Quaternion to = rotation_at(spline, key, end);
  // Between these three points a cubic strays a little further than at them.
  const auto is_near = [&](Time offset) {
    return Form::degrees_astray(from, to, static_cast<float>(fraction(offset, length)),
                                rotation_at(spline, key, start + offset)) <= followed_deg * 0.8;
  };
  if (is_near(length / 2) && is_near(length / 4) && is_near(length * 3 / 4)) return;
  const Time middle = start + length / 2;
  follow<Form>(spline, key, start, middle, most_keys, keys);
  keys.push_back({middle, Form::values(rotation_at(spline, key, middle))});
  follow<Form>(spline, key, middle, end, most_keys, keys);
}

template <class Form>
std::vector<Key> keys_in_form(const Spline& spline, bool bends, std::size_t most_keys) {
  std::vector<Key> keys;
  for (std::size_t key = 0; key < spline.times.size(); ++key) {
    keys.push_back({spline.times[key], Form::values(rotation_of(spline, key)), easing_of(spline)});
    if (bends && key + 1 < spline.times.size())
      follow<Form>(spline, key, spline.times[key], spline.times[key + 1], most_keys, keys);
  }
  return from_zero(std::move(keys));
}

}  // namespace

Spline Spline::columns(std::span<const std::size_t> wanted) const {
  const auto pick = [&](const std::vector<float>& numbers) {
    std::vector<float> picked;
    for (std::size_t row = 0; row < numbers.size(); row += width) {
      for (const std::size_t column : wanted) picked.push_back(numbers[row + column]);
    }
    return picked;
  };
  return {mode, wanted.size(), times, pick(values), pick(slopes_in), pick(slopes_out)};
}

bool Spline::stays_at(std::span<const float> rest) const {
  float size = 1;
  for (const float number : rest) size = std::max(size, std::abs(number));
  const auto is_slight = [&](float number) { return std::abs(number) <= 1e-5F * size; };
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!is_slight(values[i] - rest[i % width])) return false;
  }
  return std::all_of(slopes_in.begin(), slopes_in.end(), is_slight) &&
         std::all_of(slopes_out.begin(), slopes_out.end(), is_slight);
}

std::vector<Key> number_keys(const Spline& spline) {
  std::vector<Key> keys;
  for (std::size_t key = 0; key < spline.times.size(); ++key) {
    std::vector<double> values(spline.width);
    for (std::size_t i = 0; i < spline.width; ++i)
      values[i] = value_of(spline.values[key * spline.width + i]);
    keys.push_back({spline.times[key], std::move(values), easing_of(spline)});
    if (spline.mode != Mode::cubic || key + 1 == spline.times.size()) continue;
    const Time length = spline.times[key + 1] - spline.times[key];
    if (length > Time{}) ease_last(keys, Cubic::of(spline, key, 0), length);
  }
  return from_zero(std::move(keys));
}

std::vector<Key> rotation_keys(const Spline& spline, std::size_t most_keys) {
  return keys_in_form<Turning>(spline, spline.mode == Mode::cubic, most_keys);
}

std::vector<Key> gaze_keys(const Spline& spline, std::size_t most_keys) {
  return keys_in_form<Gazing>(spline, spline.mode != Mode::step, most_keys);
}

}  // namespace troupe::gltf
