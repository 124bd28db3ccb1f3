#include "character/controllers.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/rotation.hpp"
#include "base/text.hpp"
#include "character/channel_names.hpp"
#include "score/controls.hpp"

namespace troupe {
namespace {

using Controllers = std::vector<Controller>;

Result<void> require_kind(const BodyBuilder& body, std::uint32_t index, Channel::Kind kind) {
  constexpr std::array kinds = {"a number", "part of a rotation", "a choice"};
  const Channel& channel = body.channels()[index];
  if (channel.kind == kind) return {};
  return failure({}, in_quotes(channel.name) + " is " + kinds[static_cast<std::size_t>(channel.kind)] +
                         ", not " + kinds[static_cast<std::size_t>(kind)]);
}

/// How the user named a channel, for a message.
struct Named {
  std::string what;
  std::string_view name;
};

Result<std::uint32_t> model_channel(const Channel& channel, const Named& named, BodyBuilder& body) {
  if (controls::is_control(channel.name)) {
    return failure(
        {}, in_quotes(channel.name) + " is how a score directs the character, so no expression can move it",
        "name one of the model's channels");
  }
  return body.of_model(channel, named.what, named.name).and_then([&](std::uint32_t index) {
    return require_kind(body, index, channel.kind).map([&] { return index; });
  });
}

Result<Controllers> bake_number(const Channel& channel, const Named& named, Action action, double max,
                                const std::optional<double>& min, BodyBuilder& body) {
  const auto index = model_channel(channel, named, body);
  if (!index) return failure(index.error());
  if (min) {
    if (const auto rested = body.set_rest(*index, static_cast<float>(*min)); !rested)
      return failure(rested.error());
  }
  body.admit(*index, static_cast<float>(max));
  return Controllers{{.action = action, .channel = *index, .value = static_cast<float>(max)}};
}

Result<Controllers> bake(std::monostate /*refused before*/, BodyBuilder& /*body*/) {
  return Controllers{};
}

Result<Controllers> bake(const ShapeControl& control, BodyBuilder& body) {
  if (const auto index = body.find(channel_names::shape(control.shape)); index && !body.is_open()) {
    const Channel& channel = body.channels()[*index];
    for (const double value : {control.max, control.min.value_or(control.max)}) {
      if (static_cast<float>(value) >= channel.min && static_cast<float>(value) <= channel.max) continue;
      return failure(
          {}, fmt::format("{} is outside its shape's range of {} to {}", value, channel.min, channel.max),
          value > 2 ? "a whole shape is 1, not 100" : "");
    }
  }
  return bake_number({channel_names::shape(control.shape), 0, 0, 1}, {"shape named", control.shape},
                     Action::set, control.max, control.min, body);
}

Result<Controllers> bake(const ChannelControl& control, BodyBuilder& body) {
  return bake_number({control.channel}, {"channel named", control.channel},
                     control.adds ? Action::add : Action::set, control.max, control.min, body);
}

/// Bakes the parts of one bone.
class BoneBaker {
 public:
  BoneBaker(const BoneControl& control, BodyBuilder& body) : control_(control), body_(body) {}

  Result<Controllers> bake() && {
    const BonePose& end = control_.end;
    Result<void> done;
    if (end.position) done = add_axes("position", *end.position, control_.start.position, 0);
    if (done && end.scale) done = add_axes("scale", *end.scale, control_.start.scale, 1);
    if (done && end.rotation_deg) done = add_rotation(from_degrees(*end.rotation_deg));
    return done.map([&] { return std::move(controllers_); });
  }

 private:
  [[nodiscard]] bool is_absolute() const { return control_.mode == BoneControl::Mode::absolute; }
  [[nodiscard]] bool follows() const { return control_.mode == BoneControl::Mode::offset_follow; }
  [[nodiscard]] bool is_anchored() const { return control_.mode == BoneControl::Mode::offset; }

  /// A humanoid bone's channels where the model has them, and else the node's own.
  [[nodiscard]] std::vector<std::string> names_of(std::string_view property, std::string_view letters) const {
    const auto as_bone = channel_names::parts_of(channel_names::bone(control_.bone, property), letters);
    const auto as_node = channel_names::parts_of(channel_names::node(control_.bone, property), letters);
    return !body_.find(as_bone[0]) && body_.find(as_node[0]) ? as_node : as_bone;
  }

  [[nodiscard]] Named what(std::string_view property) const {
    return {std::string(property) + " for a bone or node named", control_.bone};
  }

  Result<void> add_axes(std::string_view property, Vec3 end, std::optional<Vec3> start, float neutral) {
    const Vec3 from = start.value_or(Vec3{neutral, neutral, neutral});
    const Vec3 to = is_absolute() ? end : end - from;
    const std::array<float, 3> values = {to.x, to.y, to.z};
    const std::array<float, 3> rests = {from.x, from.y, from.z};
    const std::vector<std::string> names = names_of(property, "xyz");
    for (std::size_t axis = 0; axis < names.size(); ++axis) {
      std::optional<double> rest;
      if (is_absolute() && start) rest = rests[axis];
      const auto baked = bake_number({names[axis], neutral}, what(property),
                                     follows() ? Action::add : Action::set, values[axis], rest, body_);
      if (!baked) return failure(baked.error());
      controllers_.emplace_back(baked->front()).anchored = is_anchored();
    }
    return {};
  }

  Result<void> add_rotation(Quaternion end) {
    const std::optional<Vec3>& start_deg = control_.start.rotation_deg;
    const Quaternion start = from_degrees(start_deg.value_or(Vec3{}));
    std::array<float, 4> rest{};
    store_rotation(start, rest.data());
    const std::vector<std::string> names = names_of("rotation", "xyzw");
    std::uint32_t first = 0;
    for (std::uint32_t axis = 0; axis < 4; ++axis) {
      const auto index =
          model_channel({.name = names[axis], .rest = axis == 3 ? 1.0F : 0, .kind = Channel::Kind::rotation},
                        what("rotation"), body_);
      if (!index) return failure(index.error());
      if (axis == 0) first = *index;
      if (*index != first + axis) return failure({}, "the channels of its bone's rotation are not together");
      if (is_absolute() && start_deg) {
        if (auto rested = body_.set_rest(*index, rest[axis]); !rested) return rested;
      }
      rest[axis] = body_.channels()[*index].rest;
    }
    controllers_.push_back({.action = follows() ? Action::turn_by : Action::turn,
                            .anchored = is_anchored(),
                            .channel = first,
                            .turn = is_absolute() ? aligned(end, load_rotation(rest.data()))
                                                  : aligned(inverse(start) * end, {})});
    controllers_.back().arc = Arc(controllers_.back().turn);
    return {};
  }

  const BoneControl& control_;
  BodyBuilder& body_;
  Controllers controllers_;
};

Result<Controllers> bake(const BoneControl& control, BodyBuilder& body) {
  return BoneBaker(control, body).bake();
}

Result<Controllers> bake(const FramesControl& control, BodyBuilder& body) {
  constexpr std::array kinds = {"sprite", "texture", "material"};
  const std::string kind = kinds[static_cast<std::size_t>(control.kind)];
  const auto index = model_channel(
      {.name = kind + "." + control.target, .rest = -1, .min = -1, .max = -1, .kind = Channel::Kind::choice},
      {kind + " to switch for", control.target}, body);
  if (!index) return failure(index.error());
  if (control.rest) {
    const auto rested =
        body.choice(*index, *control.rest).and_then([&](float rest) { return body.set_rest(*index, rest); });
    if (!rested) return failure(rested.error());
  }
  Controller controller{.action = Action::pick, .channel = *index};
  for (const std::string& frame : control.frames) {
    const auto value = body.choice(*index, frame);
    if (!value) return failure(value.error());
    controller.frames.push_back(*value);
  }
  return Controllers{controller};
}

Result<Controllers> bake(const ParameterControl& control, BodyBuilder& body) {
  using Type = ParameterControl::Type;
  if (control.type == Type::trigger)
    return Controllers{{.action = Action::signal, .is_trigger = true, .signal = control.name}};
  const auto value_of = [&](double value) {
    if (control.type == Type::boolean) return value != 0 ? 1.0F : 0.0F;
    return static_cast<float>(control.type == Type::integer ? std::round(value) : value);
  };
  const bool blends = control.type == Type::number;
  const Channel channel{.name = "parameter." + control.name,
                        .kind = blends ? Channel::Kind::number : Channel::Kind::choice};
  const std::uint32_t index = body.own(channel);
  return require_kind(body, index, channel.kind)
      .and_then([&] { return body.set_rest(index, value_of(control.off)); })
      .map([&] {
        const float on = value_of(control.on);
        return Controllers{
            {.action = blends ? Action::set : Action::pick, .channel = index, .value = on, .frames = {on}}};
      });
}

Result<Controllers> bake(const EventControl& control, BodyBuilder& /*body*/) {
  return Controllers{{.action = Action::signal, .signal = control.name}};
}

}  // namespace

Result<std::uint32_t> movable_channel(const std::string& name, BodyBuilder& body) {
  return model_channel({name}, {"channel named", name}, body);
}

Result<std::vector<Controller>> bake_control(const ExpressionComponent::Control& control, BodyBuilder& body) {
  return std::visit([&](const auto& each) { return bake(each, body); }, control);
}

}  // namespace troupe
