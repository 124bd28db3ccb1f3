#include "robot/eye_shape.hpp"

#include <algorithm>
#include <cmath>

#include "base/maths.hpp"

namespace troupe::robot {
namespace {

// The nominal eye, which is built round the origin with its inner side at +x.
constexpr double half_width = 21.5;
constexpr double half_height = 28.5;
constexpr int lid_half_width = 23;
constexpr int lid_reach = 30;
constexpr double hot_spot_spread = 0.48;  // Of the eye's width and height.
constexpr int arc_step_deg = 10;

struct Vector {
  double x;
  double y;
};

struct Transform {
  double xx, xy, yx, yy;
  Vector offset;

  Vector operator()(Vector p) const {
    return {xx * p.x + xy * p.y + offset.x, yx * p.x + yy * p.y + offset.y};
  }

  [[nodiscard]] Transform after(const Transform& first) const {
    return {xx * first.xx + xy * first.yx, xx * first.xy + xy * first.yy, yx * first.xx + yy * first.yx,
            yx * first.xy + yy * first.yy, (*this)(first.offset)};
  }
};

Transform scale_turn_and_move(double scale_x, double scale_y, double angle_deg, Vector offset) {
  const double angle = maths::radians(std::abs(angle_deg) > 360 ? std::fmod(angle_deg, 360) : angle_deg);
  const double cos = maths::cos(angle);
  const double sin = maths::sin(angle);
  return {scale_x * cos, scale_y * sin, -scale_x * sin, scale_y * cos, offset};
}

Transform placement(const Face& face) {
  return scale_turn_and_move(face.scale_x, face.scale_y, face.angle,
                             {screen_width / 2.0 + face.center_x, screen_height / 2.0 + face.center_y});
}

Transform placement(const Face& face, const Eye& eye, Side side) {
  const double from_middle = (side == Side::left ? -1 : 1) * screen_width / 4.0;
  const Transform in_face = scale_turn_and_move(eye[eye::scale_x], eye[eye::scale_y], eye[eye::angle],
                                                {from_middle + eye[eye::center_x], eye[eye::center_y]});
  return placement(face).after(in_face);
}

// Halves go away from zero.
int rounded(double value) {
  return static_cast<int>(
      std::clamp<double>(value + std::copysign(0.5, value), -Polygon::reach, Polygon::reach));
}

int rounded_to_even(double value) {
  constexpr double no_fraction = 0x1.8p52;  // Doubles of this size are whole, so adding it rounds.
  return static_cast<int>(value + no_fraction - no_fraction);
}

// The robot's arcs take sines from a table with seven decimals, which decides some ties.
double table_sin(int degrees) {
  static const std::array<float, 360> table = [] {
    std::array<float, 360> sines{};
    for (std::size_t i = 0; i < sines.size(); ++i) {
      sines[i] =
          static_cast<float>(std::round(maths::sin(maths::radians(static_cast<double>(i))) * 1e7) / 1e7);
    }
    return sines;
  }();
  return table[(degrees + 360) % 360];
}

double table_cos(int degrees) {
  return table_sin(degrees + 90);
}

struct Arc {
  Point centre;
  int radius_x;
  int radius_y;
  int tilt_deg;
  int from_deg;
  int to_deg;
};

void add_arc(Polygon& polygon, const Arc& arc) {
  const double cos = table_cos(arc.tilt_deg);
  const double sin = table_sin(arc.tilt_deg);
  for (int angle = arc.from_deg; angle <= arc.to_deg; angle += arc_step_deg) {
    const double x = arc.radius_x * table_cos(angle);
    const double y = arc.radius_y * table_sin(angle);
    const Point point{rounded_to_even(arc.centre.x + x * cos - y * sin),
                      rounded_to_even(arc.centre.y + x * sin + y * cos)};
    if (angle == arc.from_deg || point != polygon[polygon.size() - 1]) polygon.add(point);
  }
}

Polygon outline(const Eye& eye) {
  struct Corner {
    eye::Parameter radius_x;
    eye::Parameter radius_y;
    Point sign;
    int from_deg;
  };
  constexpr std::array<Corner, 4> corners{{
      {eye::upper_inner_radius_x, eye::upper_inner_radius_y, {1, -1}, 270},
      {eye::lower_inner_radius_x, eye::lower_inner_radius_y, {1, 1}, 0},
      {eye::lower_outer_radius_x, eye::lower_outer_radius_y, {-1, 1}, 90},
      {eye::upper_outer_radius_x, eye::upper_outer_radius_y, {-1, -1}, 180},
  }};
  Polygon polygon;
  for (const auto& [radius_x, radius_y, sign, from_deg] : corners) {
    const double a = eye[radius_x] * half_width;
    const double b = eye[radius_y] * half_height;
    if (a > 0 && b > 0) {
      const Point centre{sign.x * rounded(half_width - a), sign.y * rounded(half_height - b)};
      add_arc(polygon, {centre, static_cast<int>(a), static_cast<int>(b), 0, from_deg, from_deg + 90});
    } else {
      polygon.add({sign.x * static_cast<int>(half_width), sign.y * static_cast<int>(half_height)});
    }
  }
  return polygon;
}

// `sign` is −1 for the upper lid and 1 for the lower.
Lid lid(int sign, double cover, double angle_deg, double bend) {
  const double y = sign * (half_height - 2 * half_height * cover);
  const double cos = maths::cos(maths::radians(angle_deg));
  const double drop = half_width * maths::sin(maths::radians(angle_deg)) / cos;
  const int x = sign * lid_half_width;

  Lid lid{.concave = bend < 0};
  lid.polygon.add({x, rounded(y + sign * drop)});
  lid.polygon.add({x, sign * lid_reach});
  lid.polygon.add({-x, sign * lid_reach});
  lid.polygon.add({-x, rounded(y - sign * drop)});
  if (bend != 0) {
    const int from_deg = sign < 0 ? 0 : 180;
    add_arc(lid.polygon, {{0, rounded(y)},
                          rounded(half_width / cos),
                          static_cast<int>(2 * half_height * bend),
                          static_cast<int>(angle_deg),
                          from_deg,
                          from_deg + 180});
  }
  return lid;
}

Polygon placed(const Polygon& polygon, const Transform& transform, Side side) {
  const double mirror = side == Side::left ? 1 : -1;
  Polygon result;
  for (const Point point : polygon) {
    const Vector moved = transform({mirror * point.x, static_cast<double>(point.y)});
    result.add({rounded(moved.x), rounded(moved.y)});
  }
  return result;
}

// The robot's fall-off is dᵀ(S·MᵀM·S)⁻¹d / 8, for the offset d from the hot spot, the spread S and the
// transform M. That is the squared length of M⁻ᵀS⁻¹d / √8, which stays accurate in floats when an eye is
// thin.
HotSpot hot_spot(const Eye& eye, const Transform& m, double determinant) {
  const Vector centre = m({half_width * eye[eye::hot_spot_x], half_height * eye[eye::hot_spot_y]});
  const double scale = 1 / (std::sqrt(8.0) * 2 * hot_spot_spread * determinant);
  const auto ramp = [&](double x, double y) {
    const auto narrow = [](double value) { return static_cast<float>(std::clamp(value, -1e12, 1e12)); };
    const double per_x = x * scale / half_width;
    const double per_y = y * scale / half_height;
    return Ramp{narrow(per_x), narrow(per_y), narrow(-per_x * centre.x - per_y * centre.y)};
  };
  return {ramp(m.yy, -m.yx), ramp(-m.xy, m.xx)};
}

}  // namespace

std::optional<EyeShape> eye_shape(const Face& face, Side side) {
  const Eye& eye = side == Side::left ? face.left : face.right;
  const double determinant = double{eye[eye::scale_x]} * eye[eye::scale_y] * face.scale_x * face.scale_y;
  if (determinant < 1e-9) return std::nullopt;

  const Transform transform = placement(face, eye, side);
  const Lid upper = lid(-1, eye[eye::upper_lid_y], eye[eye::upper_lid_angle], eye[eye::upper_lid_bend]);
  const Lid lower = lid(1, eye[eye::lower_lid_y], eye[eye::lower_lid_angle], eye[eye::lower_lid_bend]);
  return EyeShape{.outline = placed(outline(eye), transform, side),
                  .upper_lid = {placed(upper.polygon, transform, side), upper.concave},
                  .lower_lid = {placed(lower.polygon, transform, side), lower.concave},
                  .hot_spot = hot_spot(eye, transform, determinant)};
}

Vec2 face_point(const Face& face, Vec2 point) {
  const Vector moved = placement(face)({point.x, point.y});
  return {static_cast<float>(moved.x), static_cast<float>(moved.y)};
}

Vec2 eye_point(const Face& face, Side side, Vec2 point) {
  const bool is_left = side == Side::left;
  const Vector moved = placement(face, is_left ? face.left : face.right,
                                 side)({(is_left ? 1 : -1) * half_width * point.x, half_height * point.y});
  return {static_cast<float>(moved.x), static_cast<float>(moved.y)};
}

double lid_drop(double angle_deg) {
  const double angle = maths::radians(angle_deg);
  return half_width / half_height * maths::sin(angle) / maths::cos(angle);
}

double lid_angle_deg(double drop) {
  return maths::degrees(maths::atan2(drop * half_height, half_width));
}

}  // namespace troupe::robot
