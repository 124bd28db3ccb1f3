#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/vectors.hpp"
#include "picture/colour.hpp"
#include "picture/robot_frame.hpp"
#include "picture/robot_model.hpp"

namespace troupe::picture {
namespace {

using namespace robot_frame;

// Past white, so that a lit lamp has a halo.
constexpr float light_strength = 3;

// Raises whatever points forwards.
Quaternion pitch(double radians) {
  return turn({0, -1, 0}, radians);
}

// `value` in 0..period.
double phase(double value, double period) {
  const double remainder = std::fmod(finite_or_zero(value), period);
  return remainder < 0 ? remainder + period : remainder;
}

// Does nothing to a model that lacks the node, like the functions below.
void rotate(Model& model, std::string_view name, Quaternion rotation) {
  if (const auto node = model.find(name)) model.nodes[*node].transform.rotation = rotation;
}

Material* material_of(Model& model, std::string_view name) {
  const auto node = model.find(name);
  if (!node || model.nodes[*node].parts.empty()) return nullptr;
  const std::size_t material = model.nodes[*node].parts[0].material;
  return material < model.materials.size() ? &model.materials[material] : nullptr;
}

void stand(Model& model, const robot::FloorPose& floor) {
  const auto node = model.find("robot");
  if (!node) return;
  const auto coordinate = [](double mm) {
    return static_cast<float>(std::clamp(finite_or_zero(mm), -1e12, 1e12));
  };
  model.nodes[*node].transform = {{coordinate(floor.x_mm), coordinate(floor.y_mm), 0},
                                  turn({0, 0, 1}, maths::radians(phase(floor.heading_deg, 360)))};
}

// A lug that has run `distance` from the top of the rear wheel: forwards, round the front, and back beneath.
Transform lug_at(double distance) {
  constexpr double straight = -rear_axle_x;
  constexpr double half_lap = straight + maths::pi * wheel_radius;
  const double run = phase(distance, 2 * half_lap);
  const bool returning = run >= half_lap;
  const double along = returning ? run - half_lap : run;
  const auto slid = static_cast<float>(std::min(along, straight));
  const double rolled = (along - slid) / wheel_radius + (returning ? maths::pi : 0);
  return {{returning ? -slid : rear_axle_x + slid, 0, 0}, pitch(-rolled)};
}

void run_tread(Model& model, std::string_view side, double distance) {
  constexpr double circumference = 2 * maths::pi * wheel_radius;
  constexpr double lug_spacing = (circumference - 2 * rear_axle_x) / lugs_per_tread;
  const Quaternion roll = pitch(-phase(distance, circumference) / wheel_radius);
  rotate(model, fmt::format("{}_front_wheel", side), roll);
  rotate(model, fmt::format("{}_rear_wheel", side), roll);
  for (std::size_t lug = 0; lug < lugs_per_tread; ++lug) {
    if (const auto node = model.find(fmt::format("{}_lug_{}", side, lug))) {
      model.nodes[*node].transform =
          lug_at(finite_or_zero(distance) + static_cast<double>(lug) * lug_spacing);
    }
  }
}

void raise_lift(Model& model, double height_mm) {
  const double angle =
      robot::lift_angle(std::clamp(finite_or_zero(height_mm), robot::lift_min_mm, robot::lift_max_mm));
  rotate(model, "upper_arms", pitch(angle));
  rotate(model, "lower_arms", pitch(angle));
  rotate(model, "fork", pitch(-angle));
}

void show(Model& model, const Image& screen) {
  const Material* material = material_of(model, "screen");
  if (material == nullptr || !material->emission_texture ||
      *material->emission_texture >= model.textures.size())
    return;
  model.textures[*material->emission_texture] = Texture(screen, Texture::Wrap::clamp);
}

}  // namespace

void pose_robot(Model& model, const robot::Pose& pose, const Image& screen) {
  stand(model, pose.floor);
  run_tread(model, "left", pose.floor.left_tread_mm);
  run_tread(model, "right", pose.floor.right_tread_mm);
  const double head_deg = std::clamp(finite_or_zero(pose.head_deg), robot::head_min_deg, robot::head_max_deg);
  rotate(model, "head", pitch(maths::radians(head_deg)));
  raise_lift(model, pose.lift_mm);
  show(model, screen);
  for (std::size_t i = 0; i < light_names.size(); ++i) {
    const auto level = [&](std::size_t channel) {
      return linear_light(saturated(static_cast<float>(finite_or_zero(pose.lights[i][channel]))));
    };
    if (Material* lens = material_of(model, light_names[i])) {
      lens->emission = Vec3{level(0), level(1), level(2)} * light_strength;
    }
  }
}

}  // namespace troupe::picture
