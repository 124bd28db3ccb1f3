#include "studio/stage/sheet_targets.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "calls/call.hpp"
#include "character/character_data.hpp"
#include "formats/character/members.hpp"
#include "score/visit.hpp"

namespace troupe::studio {
namespace {

constexpr auto frame_kinds = words_of<FramesControl::Kind>;

std::optional<Target> target_for(const Channel& channel) {
  const std::string& name = channel.name;
  const std::string_view family = std::string_view(name).substr(0, name.find('.'));
  const std::string rest = name.substr(std::min(family.size() + 1, name.size()));
  if (channel.kind == Channel::Kind::choice) {
    const auto* kind = std::find(frame_kinds.begin(), frame_kinds.end(), family);
    if (kind == frame_kinds.end() || channel.choices.empty()) return std::nullopt;
    return Target{*kind, rest, &channel};
  }
  if (family == "bone" || family == "node") {
    constexpr std::string_view first_of_turn = ".rotation.x";
    if (!rest.ends_with(first_of_turn)) return std::nullopt;
    return Target{"bone", rest.substr(0, rest.size() - first_of_turn.size()), &channel};
  }
  if (channel.kind != Channel::Kind::number) return std::nullopt;
  return family == "shape" ? Target{"shape", rest, &channel} : Target{"channel", name, &channel};
}

Target found_among_targets(Target wanted, const Character& character) {
  for (Target& each : targets_of(character)) {
    if (each.kind == wanted.kind && each.name == wanted.name) return std::move(each);
  }
  return wanted;
}

}  // namespace

std::vector<Target> targets_of(const Character& character) {
  const Anatomy& anatomy = *character.data().anatomy;
  std::vector<Target> targets;
  std::set<std::pair<std::string_view, std::string>> seen;
  for (const auto* channels : {&anatomy.channels, &anatomy.spare}) {
    for (const Channel& channel : *channels) {
      std::optional<Target> target = target_for(channel);
      if (target && seen.emplace(target->kind, target->name).second) targets.push_back(std::move(*target));
    }
  }
  std::stable_partition(targets.begin(), targets.end(),
                        [](const Target& each) { return each.kind != "bone"; });
  return targets;
}

Target target_of(const ExpressionComponent::Control& control, const Character& character) {
  const auto named =
      Overloaded{[](std::monostate) { return Target{}; },
                 [](const ShapeControl& each) {
                   return Target{"shape", each.shape};
                 },
                 [](const ChannelControl& each) {
                   return Target{"channel", each.channel};
                 },
                 [](const BoneControl& each) {
                   return Target{"bone", each.bone};
                 },
                 [](const FramesControl& each) {
                   return Target{frame_kinds[static_cast<std::size_t>(each.kind)], each.target};
                 },
                 [](const ParameterControl& each) {
                   return Target{"parameter", each.name};
                 },
                 [](const EventControl& each) {
                   return Target{"event", each.name};
                 }};
  return found_among_targets(std::visit(named, control), character);
}

ExpressionComponent::Control control_for(const Character& character, std::string_view kind,
                                         const std::string& name) {
  if (kind == "parameter") return ParameterControl{name};
  if (kind == "event") return EventControl{name};
  const Channel* channel = found_among_targets({kind, name}, character).channel;
  if (channel == nullptr) refuse("the model has no " + std::string(kind) + " named " + in_quotes(name));
  if (kind == "shape") return ShapeControl{name};
  if (kind == "bone")
    return BoneControl{
        .bone = name, .end = {.rotation_deg = Vec3{10, 0, 0}}, .mode = BoneControl::Mode::offset_follow};
  if (kind == "channel") {
    const bool is_bounded = channel->max < Channel::largest;
    return ChannelControl{name, widen(is_bounded ? channel->max : channel->rest + 1)};
  }
  const auto index = std::find(frame_kinds.begin(), frame_kinds.end(), kind) - frame_kinds.begin();
  return FramesControl{static_cast<FramesControl::Kind>(index), name, {channel->choices.back()}};
}

}  // namespace troupe::studio
