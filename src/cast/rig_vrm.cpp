#include "cast/rig_vrm.hpp"

#include <algorithm>
#include <initializer_list>

#include "base/text.hpp"
#include "cast/rig_shapes.hpp"
#include "character/channel_names.hpp"
#include "troupe/player/body.hpp"

namespace troupe::rigging {
namespace {

using Way = Expression::Direction;
using Range = VrmLookAt::Range;

Mixture::Group group_of(std::string_view name) {
  const auto is_among = [&](std::initializer_list<std::string_view> names) {
    return std::find(names.begin(), names.end(), name) != names.end();
  };
  if (is_among({"aa", "ih", "ou", "ee", "oh"})) return Mixture::Group::mouth;
  if (is_among({"blink", "blinkLeft", "blinkRight"})) return Mixture::Group::blink;
  if (is_among({"lookLeft", "lookRight", "lookUp", "lookDown"})) return Mixture::Group::look;
  return Mixture::Group::none;
}

/// Binds the step from each of a material's own values to its target.
void bind_steps(std::vector<Mixture::Bind>& binds, const std::string& stem, std::string_view letters,
                const std::array<float, 4>& from, const std::array<float, 4>& to) {
  const std::vector<std::string> channels = channel_names::parts_of(stem, letters);
  for (std::size_t i = 0; i < channels.size(); ++i) binds.push_back({channels[i], widen(to[i] - from[i])});
}

void bind_materials(std::vector<Mixture::Bind>& binds, const VrmExpression& expression,
                    std::span<const AvatarMaterial> materials) {
  for (const VrmExpression::ColourBind& bind : expression.colours) {
    if (bind.material >= materials.size()) continue;
    const auto& [name, finish] = materials[bind.material];
    if (bind.emission) {
      bind_steps(binds, channel_names::material(name, "emission"), "rgb",
                 {finish.emission.x, finish.emission.y, finish.emission.z}, bind.target);
    } else {
      bind_steps(binds, channel_names::material(name, "colour"), "rgba", finish.colour, bind.target);
    }
  }
  for (const VrmExpression::UvBind& bind : expression.uvs) {
    if (bind.material >= materials.size()) continue;
    const auto& [name, finish] = materials[bind.material];
    bind_steps(binds, channel_names::material(name, "uv_offset"), "xy",
               {finish.uv_offset.x, finish.uv_offset.y}, {bind.offset.x, bind.offset.y});
    bind_steps(binds, channel_names::material(name, "uv_scale"), "xy", {finish.uv_scale.x, finish.uv_scale.y},
               {bind.scale.x, bind.scale.y});
  }
}

/// The same slope, cut off where the output reaches `most`.
Range capped(Range range, float most) {
  const float input_deg = within(range.input_deg, 0.01F, Channel::largest);
  const float output = std::isfinite(range.output) ? range.output : 0;
  constexpr float widest_deg = 180;
  const float share = std::min({1.0F, widest_deg / input_deg, most / std::max(std::abs(output), most)});
  return {std::max(input_deg * share, 0.01F), output * share};
}

Expression eye(std::string name, Way way, Range range, ExpressionComponent::Control control) {
  return {.kind = Expression::Kind::eye,
          .name = std::move(name),
          .components = {{.control = std::move(control)}},
          .direction = way,
          .range_deg = widen(range.input_deg)};
}

std::vector<Expression> eyes_by_bones(const VrmLookAt& look_at, const Skeleton& skeleton) {
  constexpr float widest_turn_deg = 170;  // A rotation takes the short way round.
  std::vector<Expression> eyes;
  for (const std::string bone : {"leftEye", "rightEye"}) {
    if (skeleton.find(bone) == nullptr) continue;
    const auto add = [&](const char* way_name, Way way, Range map, Vec3 axis) {
      const Range range = capped(map, widest_turn_deg);
      eyes.push_back(eye(bone + " " + way_name, way, range,
                         BoneControl{.bone = bone,
                                     .end = {.rotation_deg = Vec3{} + axis * range.output},
                                     .mode = BoneControl::Mode::offset_follow}));
    };
    const bool is_left = bone == "leftEye";
    // Yaw comes first, which gives VRM's order of rotations.
    add("left", Way::left, is_left ? look_at.outer : look_at.inner, {0, 1, 0});
    add("right", Way::right, is_left ? look_at.inner : look_at.outer, {0, -1, 0});
    // For bones, three-vrm takes each vertical map for the other. This agrees with it.
    add("up", Way::up, look_at.down, {-1, 0, 0});
    add("down", Way::down, look_at.up, {1, 0, 0});
  }
  return eyes;
}

std::vector<Expression> eyes_by_expressions(const VrmLookAt& look_at, std::span<const Mixture> mixtures) {
  std::vector<Expression> eyes;
  const auto add = [&](const char* way_name, Way way, Range map, std::string_view name) {
    const auto shows = [&](const Mixture& each) { return each.name == name && !each.binds.empty(); };
    if (std::none_of(mixtures.begin(), mixtures.end(), shows)) return;
    const Range range = capped(map, 1);
    eyes.push_back(eye(way_name, way, range,
                       ChannelControl{channel_names::expression(name), widen(saturated(range.output))}));
  };
  add("left", Way::left, look_at.outer, "lookLeft");
  add("right", Way::right, look_at.outer, "lookRight");
  add("up", Way::up, look_at.up, "lookUp");
  add("down", Way::down, look_at.down, "lookDown");
  return eyes;
}

}  // namespace

std::vector<Mixture> mixtures_of(const Avatar& avatar) {
  std::vector<Mixture> mixtures;
  if (!avatar.vrm) return mixtures;
  const ShapeChannels shapes(avatar);
  for (const VrmExpression& expression : avatar.vrm->expressions) {
    std::vector<Mixture::Bind> binds = shapes.of(expression.shapes);
    bind_materials(binds, expression, avatar.materials);
    std::erase_if(binds, [](const Mixture::Bind& bind) { return !(std::abs(bind.amount) > 0); });
    for (Mixture::Bind& bind : binds)
      bind.amount = std::clamp<double>(bind.amount, -Channel::largest, Channel::largest);
    mixtures.push_back({.name = expression.name,
                        .binds = std::move(binds),
                        .binary = expression.binary,
                        .group = group_of(expression.name),
                        .override_mouth = expression.override_mouth,
                        .override_blink = expression.override_blink,
                        .override_look = expression.override_look});
  }
  return mixtures;
}

std::vector<Expression> eyes_of(const VrmLookAt& look_at, const Skeleton& skeleton,
                                std::span<const Mixture> mixtures) {
  return look_at.by_bones ? eyes_by_bones(look_at, skeleton) : eyes_by_expressions(look_at, mixtures);
}

GazeAngles eye_limit_of(const VrmLookAt& look_at) {
  const auto wider = [](Range a, Range b) {
    return widen(within(std::max(a.input_deg, b.input_deg), 20, 180));
  };
  return {wider(look_at.inner, look_at.outer), wider(look_at.up, look_at.down)};
}

}  // namespace troupe::rigging
