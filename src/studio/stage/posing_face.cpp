#include "studio/stage/posing_face.hpp"

#include <fmt/core.h>

#include <array>

#include "base/vectors.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::studio {
namespace {

namespace eye = robot::eye;
using robot::Face;
using robot::Side;
using Role = FaceHandle::Role;

constexpr Vec2 face_reach{78, 38};  // Half of the box that stands for the whole face.
constexpr float turn_reach = 1.22F;
constexpr float lid_grip_x = -0.6F;

/// The box of the face or of an eye, as it lies on the screen. Its edges are at ±1.
struct Axes {
  Vec2 middle;
  Vec2 x;
  Vec2 y;

  [[nodiscard]] Vec2 place(Vec2 point) const { return middle + x * point.x + y * point.y; }
  /// A step on the screen, in the box's own terms.
  [[nodiscard]] Vec2 own(Vec2 step) const { return Vec2{cross(step, y), cross(x, step)} * (1 / cross(x, y)); }
};

/// What is scaled to nothing could not be taken hold of.
Face graspable(Face face) {
  constexpr float least_scale = 0.02F;
  for (float* scale : {&face.scale_x, &face.scale_y, &face.left[eye::scale_x], &face.left[eye::scale_y],
                       &face.right[eye::scale_x], &face.right[eye::scale_y]})
    *scale = std::max(*scale, least_scale);
  return face;
}

Axes axes_of(const Face& face, std::optional<Side> side) {
  const auto place = [side, sized = graspable(face)](Vec2 point) {
    return side ? robot::eye_point(sized, *side, point)
                : robot::face_point(sized, {point.x * face_reach.x, point.y * face_reach.y});
  };
  const Vec2 middle = place({});
  return {middle, place({1, 0}) - middle, place({0, 1}) - middle};
}

template <class SomeFace>
auto& eye_of(SomeFace& face, Side side) {
  return side == Side::left ? face.left : face.right;
}

struct LidParameters {
  eye::Parameter cover;
  eye::Parameter angle;
  eye::Parameter bend;
};

LidParameters lid_of(const FaceHandle& handle) {
  if (handle.towards.y < 0) return {eye::upper_lid_y, eye::upper_lid_angle, eye::upper_lid_bend};
  return {eye::lower_lid_y, eye::lower_lid_angle, eye::lower_lid_bend};
}

/// The corner's radius across. Its radius down is the next parameter.
eye::Parameter radius_of(const FaceHandle& handle) {
  const bool is_inner = handle.towards.x > 0;
  if (handle.towards.y < 0) return is_inner ? eye::upper_inner_radius_x : eye::upper_outer_radius_x;
  return is_inner ? eye::lower_inner_radius_x : eye::lower_outer_radius_x;
}

/// On the lid's straight edge.
Vec2 lid_point(const FaceHandle& handle, const robot::Eye& values, float x) {
  const LidParameters lid = lid_of(handle);
  const auto drop = static_cast<float>(robot::lid_drop(values[lid.angle]));
  return {x, handle.towards.y * (1 - 2 * values[lid.cover]) + x * drop};
}

/// The middle of the corner's arc.
Vec2 corner_point(const FaceHandle& handle, const robot::Eye& values) {
  const std::size_t radius = radius_of(handle);
  return {handle.towards.x * (1 - values[radius]), handle.towards.y * (1 - values[radius + 1])};
}

/// Where the handle is in its box.
Vec2 own_place(const FaceHandle& handle, const Face& face) {
  const robot::Eye& values = eye_of(face, handle.side.value_or(Side::left));
  switch (handle.role) {
    case Role::move: break;
    case Role::size:
    case Role::turn: return handle.towards;
    case Role::lid_height: return lid_point(handle, values, lid_grip_x);
    case Role::lid_angle: return lid_point(handle, values, 1);
    case Role::lid_bend:
      return lid_point(handle, values, 0) - Vec2{0, 2 * handle.towards.y * values[lid_of(handle).bend]};
    case Role::corner: return corner_point(handle, values);
  }
  return {};
}

/// Counter-clockwise as it is seen, on a screen whose y runs down.
float turn_deg(Vec2 from, Vec2 to) {
  return static_cast<float>(maths::degrees(maths::atan2(cross(to, from), dot(from, to))));
}

/// Grows one scale by a share of what it is, or of its least size if it is nothing.
void grow(float& scale, float graspable_scale, float share) {
  scale += graspable_scale * share;
}

void drag_face(Face& face, const FaceHandle& handle, Vec2 by) {
  const Axes axes = axes_of(face, std::nullopt);
  const Face sized = graspable(face);
  if (handle.role == Role::move) {
    face.center_x += by.x;
    face.center_y += by.y;
  } else if (handle.role == Role::size) {
    grow(face.scale_x, sized.scale_x, axes.own(by).x * handle.towards.x);
    grow(face.scale_y, sized.scale_y, axes.own(by).y * handle.towards.y);
  } else {
    const Vec2 arm = axes.place(handle.towards) - axes.middle;
    face.angle += turn_deg(arm, arm + by);
  }
}

void drag_eye(Face& face, const FaceHandle& handle, Side side, Vec2 by) {
  const Axes axes = axes_of(face, side);
  const Axes face_axes = axes_of(face, std::nullopt);
  const robot::Eye sized = side == Side::left ? graspable(face).left : graspable(face).right;
  const auto in_face = [&](Vec2 step) {
    return Vec2{face_axes.own(step).x * face_reach.x, face_axes.own(step).y * face_reach.y};
  };
  const Vec2 step = axes.own(by);
  const Vec2 outwards{step.x * handle.towards.x, step.y * handle.towards.y};
  const Vec2 arm = axes.place(handle.towards) - axes.middle;
  const LidParameters lid = lid_of(handle);

  robot::Eye& values = eye_of(face, side);
  switch (handle.role) {
    case Role::move:
      values[eye::center_x] += in_face(by).x;
      values[eye::center_y] += in_face(by).y;
      break;
    case Role::size:
      grow(values[eye::scale_x], sized[eye::scale_x], outwards.x);
      grow(values[eye::scale_y], sized[eye::scale_y], outwards.y);
      break;
    case Role::turn: values[eye::angle] += turn_deg(in_face(arm), in_face(arm + by)); break;
    case Role::lid_height: values[lid.cover] -= outwards.y / 2; break;
    case Role::lid_bend: values[lid.bend] -= outwards.y / 2; break;
    case Role::lid_angle:
      values[lid.angle] =
          static_cast<float>(robot::lid_angle_deg(robot::lid_drop(values[lid.angle]) + step.y));
      break;
    case Role::corner:
      values[radius_of(handle)] -= outwards.x;
      values[radius_of(handle) + 1] -= outwards.y;
      break;
  }
}

void add_box(std::vector<FaceHandle>& handles, std::string_view name, std::string_view tool,
             std::optional<Side> side) {
  handles.push_back({fmt::format("{} place", name), tool, Role::move, side, {}});
  handles.push_back({fmt::format("{} size", name), tool, Role::size, side, {side ? -1.F : 1.F, 1}});
  handles.push_back({fmt::format("{} angle", name), tool, Role::turn, side, {0, -turn_reach}});
}

void add_half(std::vector<FaceHandle>& handles, const std::string& name, Side side, float y) {
  handles.push_back({name + " lid", "Lids", Role::lid_height, side, {0, y}});
  handles.push_back({name + " lid bend", "Lids", Role::lid_bend, side, {0, y}});
  handles.push_back({name + " lid angle", "Lids", Role::lid_angle, side, {0, y}});
  handles.push_back({name + " outer corner", "Corners", Role::corner, side, {-1, y}});
  handles.push_back({name + " inner corner", "Corners", Role::corner, side, {1, y}});
}

std::vector<FaceHandle> make_handles() {
  std::vector<FaceHandle> handles;
  for (const Side side : {Side::left, Side::right}) {
    const std::string name = side == Side::left ? "Left eye" : "Right eye";
    add_box(handles, name, "Eyes", side);
    add_half(handles, name + " upper", side, -1);
    add_half(handles, name + " lower", side, 1);
  }
  add_box(handles, "Face", "Face", std::nullopt);
  return handles;
}

}  // namespace

std::span<const FaceHandle> face_handles() {
  static const std::vector<FaceHandle> handles = make_handles();
  return handles;
}

std::string_view name_of(Role role) {
  constexpr std::array names{"move", "size", "turn", "lid", "turn", "bend", "corner"};
  return names[static_cast<std::size_t>(role)];
}

Vec2 place_of(const FaceHandle& handle, const Face& face) {
  const Vec2 place = axes_of(face, handle.side).place(own_place(handle, face));
  return {within(place.x, 0, robot::screen_width), within(place.y, 0, robot::screen_height)};
}

std::vector<Vec2> guide_of(const FaceHandle& handle, const Face& face) {
  const robot::Eye& values = eye_of(face, handle.side.value_or(Side::left));
  const Vec2 own = own_place(handle, face);
  std::vector<Vec2> guide;
  switch (handle.role) {
    case Role::move: guide = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}; break;
    case Role::turn: guide = {{0, -1}, own}; break;
    case Role::lid_height: guide = {lid_point(handle, values, -1), lid_point(handle, values, 1)}; break;
    case Role::lid_bend: guide = {lid_point(handle, values, 0), own}; break;
    case Role::corner: guide = {{own.x, handle.towards.y}, own, {handle.towards.x, own.y}}; break;
    case Role::size:
    case Role::lid_angle: break;
  }
  const Axes axes = axes_of(face, handle.side);
  for (Vec2& point : guide) point = axes.place(point);
  return guide;
}

Face dragged(const Face& face, const FaceHandle& handle, Vec2 by, bool mirrored) {
  Face result = face;
  if (!handle.side) {
    drag_face(result, handle, by);
    return robot::clamped(result);
  }
  drag_eye(result, handle, *handle.side, by);
  result = robot::clamped(result);
  robot::Eye& other = eye_of(result, handle.side == Side::left ? Side::right : Side::left);
  for (std::size_t i = 0; mirrored && i < other.size(); ++i) {
    const float change = eye_of(result, *handle.side)[i] - eye_of(face, *handle.side)[i];
    other[i] += i == eye::center_x || i == eye::angle ? -change : change;
  }
  return robot::clamped(result);
}

}  // namespace troupe::studio
