#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <tuple>

#include "base/text.hpp"
#include "character/channel_names.hpp"
#include "character/controllers.hpp"
#include "player/clip_data.hpp"
#include "player/touch_channels.hpp"
#include "score/controls.hpp"
#include "troupe/character/visemes.hpp"

namespace troupe {
namespace {

using Kind = Expression::Kind;

template <class Data>
auto& layer_of(Data& character, Kind kind) {
  switch (kind) {
    case Kind::viseme: return character.visemes;
    case Kind::emote: return character.emotes;
    case Kind::blink_lid: return character.blinks;
    default: return character.gaze;
  }
}

std::uint32_t width_of(Action action) {
  if (action == Action::signal) return 0;
  return turns(action) ? 4 : 1;
}

/// Gives each controller its slot. Those of `before` are kept, so that what they show can fade away.
void lay_out_slots(Layer& layer, const Layer* before) {
  std::map<std::pair<Action, std::uint32_t>, std::vector<std::uint32_t>> slots;
  if (before != nullptr) {
    for (const Slot& slot : before->slots) {
      if (slot.action != Action::signal) slots[{slot.action, slot.channel}];
    }
  }
  for (std::uint32_t i = 0; i < layer.controllers.size(); ++i) {
    const Controller& controller = layer.controllers[i];
    slots[{controller.action, controller.action == Action::signal ? i : controller.channel}].push_back(i);
  }
  for (auto& [key, controllers] : slots) {
    std::stable_sort(controllers.begin(), controllers.end(), [&](std::uint32_t a, std::uint32_t b) {
      return std::pair(layer.controllers[a].expression, layer.controllers[a].timing.delay.us) <
             std::pair(layer.controllers[b].expression, layer.controllers[b].timing.delay.us);
    });
    for (const std::uint32_t i : controllers)
      layer.controllers[i].slot = static_cast<std::uint32_t>(layer.slots.size());
    layer.has_conflicts = layer.has_conflicts || controllers.size() > 1;
    layer.slots.push_back({key.first, key.second, layer.rotation_slots, std::move(controllers)});
    if (width_of(key.first) == 4) ++layer.rotation_slots;
  }
}

/// Works out what a launch needs to know of each expression, once the slots are laid out.
void find_gestures(Layer& layer) {
  layer.by_slot.resize(layer.controllers.size());
  std::vector<std::uint32_t> listed(layer.expressions.size());
  for (const Slot& slot : layer.slots) {
    for (const std::uint32_t i : slot.controllers) {
      const std::uint32_t expression = layer.controllers[i].expression;
      layer.by_slot[layer.expressions[expression].first + listed[expression]++] = i;
    }
  }
  for (BakedExpression& expression : layer.expressions) {
    Time longest_gesture;
    layer.for_each_slot(expression, [&](std::span<const std::uint32_t> turns) {
      const Timing& last = layer.controllers[turns.back()].timing;
      expression.length = std::max(expression.length, last.end());
      if (layer.controllers[turns.front()].timing.delay == last.delay) return;
      for (const std::uint32_t i : turns) {
        layer.controllers[i].gesture = last.end();
        layer.controllers[i].is_later_beat = i != turns.front();
      }
      longest_gesture = std::max(longest_gesture, last.end());
    });
    if (longest_gesture != expression.length) continue;
    for (std::uint32_t i = expression.first; i < expression.end; ++i)
      layer.controllers[i].gesture = longest_gesture;
  }
}

class Baker {
 public:
  /// `before` is the character that this one revises, if any.
  Baker(const Sheet& sheet, std::shared_ptr<const Anatomy> anatomy, const Character::Data* before)
      : data_{.body = Body(), .sheet = sheet, .anatomy = std::move(anatomy)},
        before_(before),
        body_(*data_.anatomy, before != nullptr ? before->natural : data_.anatomy->channels) {}

  Result<Character::Data> bake(const std::optional<Clip>& idle, std::span<const Clip> clips) && {
    if (const auto checked = check_sheet(data_.sheet); !checked) return failure(checked.error());
    if (const auto added = add_mixtures(); !added) return failure(added.error());
    for (std::uint32_t i = 0; i < data_.sheet.expressions.size(); ++i) {
      if (const auto added = add_expression(i); !added) return failure(added.error());
    }
    if (idle) include(*idle);
    for (const Clip& clip : clips) include(clip);
    add_controls();
    mark_parts();
    for (const Kind kind : {Kind::viseme, Kind::emote, Kind::blink_lid, Kind::head}) {
      lay_out_slots(layer_of(data_, kind), before_ != nullptr ? &layer_of(*before_, kind) : nullptr);
      find_gestures(layer_of(data_, kind));
      for (Controller& controller : layer_of(data_, kind).controllers) {
        if (controller.action == Action::pick) controller.value = body_.channels()[controller.channel].rest;
      }
    }
    add_pools();
    data_.natural = body_.natural();
    data_.body = Body(body_.channels());
    if (idle) data_.idle.emplace(*idle, data_.body);
    return std::move(data_);
  }

 private:
  Result<void> add_mixtures() {
    for (const Mixture& mixture : data_.sheet.mixtures) {
      BakedMixture& baked = data_.mixtures.emplace_back(BakedMixture{
          body_.own({channel_names::expression(mixture.name), 0, 0, 1}),
          mixture.binary,
          mixture.group,
          {Mixture::Override::none, mixture.override_mouth, mixture.override_blink, mixture.override_look}});
      baked.overrides[static_cast<std::size_t>(mixture.group)] = Mixture::Override::none;
      for (const Mixture::Bind& bind : mixture.binds) {
        auto channel = movable_channel(bind.channel, body_);
        if (!channel)
          return failure("mixture " + in_quotes(mixture.name), channel.error().cause, channel.error().remedy);
        baked.binds.push_back({*channel, static_cast<float>(bind.amount)});
      }
    }
    mark_mouth_binds();
    return {};
  }

  void mark_mouth_binds() {
    std::vector<bool> opens_mouth(body_.channels().size());
    for (const BakedMixture& mixture : data_.mixtures) {
      for (const BakedMixture::Bind& bind : mixture.binds) {
        if (mixture.group == Mixture::Group::mouth) opens_mouth[bind.channel] = true;
      }
    }
    for (BakedMixture& mixture : data_.mixtures) {
      for (BakedMixture::Bind& bind : mixture.binds)
        bind.opens_mouth = mixture.group != Mixture::Group::mouth && opens_mouth[bind.channel];
    }
  }

  static void retime(Controller& controller, const LoudnessSettings& settings) {
    controller.timing.on = settings.on.value_or(controller.timing.on);
    controller.timing.off = settings.off.value_or(controller.timing.off);
    controller.easing = settings.easing.value_or(controller.easing);
  }

  Result<void> add_expression(std::uint32_t source) {
    const Expression& expression = data_.sheet.expressions[source];
    Layer& layer = layer_of(data_, expression.kind);
    const auto first = static_cast<std::uint32_t>(layer.controllers.size());
    for (std::size_t i = 0; i < expression.components.size(); ++i) {
      const ExpressionComponent& component = expression.components[i];
      auto controllers = bake_control(component.control, body_);
      if (!controllers)
        return failure(place_of(expression, i), controllers.error().cause, controllers.error().remedy);
      if (!component.enabled) continue;
      for (Controller& controller : *controllers) {
        const bool can_rest = controller.action <= Action::pick;
        controller.merge_back = !can_rest || (component.merge_back && !component.persistent);
        controller.persistent = can_rest && component.persistent;
        controller.expression = static_cast<std::uint32_t>(layer.expressions.size());
        controller.timing = {expression.kind == Kind::emote ? component.delay : Time{}, component.on,
                             component.hold, component.off};
        controller.easing = component.easing;
        if (expression.kind == Kind::viseme && data_.sheet.loudness)
          retime(controller, *data_.sheet.loudness);
        data_.has_anchors = data_.has_anchors || controller.anchored;
        data_.emotes_signal =
            data_.emotes_signal || (expression.kind == Kind::emote && controller.action == Action::signal);
        layer.controllers.push_back(std::move(controller));
      }
    }
    constexpr std::size_t most = std::numeric_limits<std::uint16_t>::max();
    if (std::max(layer.controllers.size(), layer.expressions.size()) >= most)
      return failure(place_of(expression), fmt::format("its kind's components pass the limit of {}", most));
    layer.expressions.push_back({.first = first,
                                 .end = static_cast<std::uint32_t>(layer.controllers.size()),
                                 .source = source,
                                 .name = expression.name});
    return {};
  }

  void include(const Clip& clip) {
    for (const std::string& name : clip.channels()) {
      if (const auto touch = haptics::channel_named(name)) body_.own(*touch);
      if (!body_.find(name) && body_.is_open() && !controls::is_control(name)) body_.own({name});
    }
  }

  std::uint32_t add_weight(std::string_view prefix, std::string_view name, Parts part = part::face) {
    return body_.own({std::string(prefix).append(name), 0, 0, 1, part});
  }

  std::uint32_t add_angle(std::string_view name, Parts part) {
    return body_.own({std::string(name), 0, -180, 180, part});
  }

  void add_controls() {
    ControlChannels& channels = data_.controls;
    channels.visemes = add_weight(controls::viseme_prefix, viseme_names[0]);
    for (const std::string_view name : viseme_names) add_weight(controls::viseme_prefix, name);
    channels.blink = add_weight(controls::blink, {}, part::face | part::lids);
    channels.gaze = add_angle(controls::gaze_yaw, part::face | part::gaze);
    add_angle(controls::gaze_pitch, part::face | part::gaze);
    channels.head = add_angle(controls::head_yaw, part::head);
    add_angle(controls::head_pitch, part::head);
    add_angle(controls::head_roll, part::head);

    for (BakedExpression& viseme : data_.visemes.expressions)
      viseme.control = add_weight(controls::viseme_prefix, viseme.name);
    for (BakedExpression& emote : data_.emotes.expressions)
      emote.control = add_weight(controls::emote_prefix, emote.name);
    auto& lids = data_.blinks.expressions;
    const auto is_both = [](const BakedExpression& lid) { return lid.name == "both"; };
    const bool has_both = std::any_of(lids.begin(), lids.end(), is_both);
    for (BakedExpression& lid : lids) {
      lid.control = add_weight(controls::lid_prefix, lid.name, part::face | part::lids);
      lid.blinks = !has_both || is_both(lid);
    }
    for (BakedExpression& expression : data_.gaze.expressions) aim(expression);
    const GazeAngles offset = data_.sheet.gaze.head_offset;
    data_.reach.head_offset = {static_cast<float>(offset.yaw_deg), static_cast<float>(offset.pitch_deg)};
  }

  /// Ties a head, eye or track lid to its angle, which can then reach its limit.
  void aim(BakedExpression& baked) {
    using Way = Expression::Direction;
    const Expression& expression = source_of(baked);
    const Way way = expression.direction;
    const bool is_head = expression.kind == Kind::head;
    const bool yaws = way == Way::left || way == Way::right || way == Way::sector;
    const bool pitches = way == Way::up || way == Way::down || way == Way::sector;
    baked.is_sector = way == Way::sector;
    baked.control = (is_head ? data_.controls.head : data_.controls.gaze) + (yaws ? 0 : (pitches ? 1 : 2));
    const bool is_negative = way == Way::right || way == Way::down || way == Way::tilt_right;
    baked.per_degree = static_cast<float>((is_negative ? -1 : 1) / expression.range_deg);

    const GazeAngles limit = is_head ? data_.sheet.gaze.head_limit : data_.sheet.gaze.eye_limit;
    Vec2& reach = is_head ? data_.reach.head : data_.reach.eyes;
    if (yaws) reach.x = static_cast<float>(limit.yaw_deg);
    if (pitches) reach.y = static_cast<float>(limit.pitch_deg);
  }

  /// So that a clip which moves the eyes or lids by the model's own channels is seen to.
  void mark_parts() {
    const auto mark = [&](const Layer& layer, Kind kind, Parts part) {
      for (const BakedExpression& expression : layer.expressions) {
        if (source_of(expression).kind != kind) continue;
        for (const Controller& controller : layer.controllers_of(expression)) {
          for (std::uint32_t i = 0; i < width_of(controller.action); ++i)
            body_.add_part(controller.channel + i, part);
        }
      }
    };
    mark(data_.gaze, Kind::eye, part::gaze);
    mark(data_.blinks, Kind::blink_lid, part::lids);
    for (const BakedMixture& mixture : data_.mixtures) {
      const Parts parts = body_.channels()[mixture.channel].part & (part::gaze | part::lids);
      for (const BakedMixture::Bind& bind : mixture.binds) body_.add_part(bind.channel, parts);
    }
  }

  void add_pools() {
    std::map<std::string_view, std::uint32_t> emotes;
    data_.emote_of_channel.assign(body_.channels().size(), -1);
    for (std::uint32_t i = 0; i < data_.emotes.expressions.size(); ++i) {
      emotes[data_.emotes.expressions[i].name] = i;
      data_.emote_of_channel[data_.emotes.expressions[i].control] = static_cast<std::int32_t>(i);
    }
    for (const EmotePool& pool : data_.sheet.pools) {
      std::vector<std::uint32_t>& members = data_.pools.emplace_back();
      for (const std::string& name : pool.emotes) members.push_back(emotes.at(name));
    }
  }

  [[nodiscard]] const Expression& source_of(const BakedExpression& baked) const {
    return data_.sheet.expressions[baked.source];
  }

  Character::Data data_;
  const Character::Data* before_;
  BodyBuilder body_;
};

std::optional<Clip> idle_of(const Character::Data& character) {
  return character.idle ? std::optional(character.idle->clip()) : std::nullopt;
}

}  // namespace

Result<Character> Character::bake(const Sheet& sheet, const Anatomy& anatomy,
                                  const std::optional<Clip>& idle) {
  for (const auto* list : {&anatomy.channels, &anatomy.spare}) {
    for (const Channel& channel : *list) {
      if (controls::is_control(channel.name))
        return failure("the model", "its channel " + in_quotes(channel.name) + " has the name of a control");
    }
  }
  if (idle && idle->data().directs) {
    return failure("idle loop " + in_quotes(idle->name()),
                   "it launches an emote or a look, which only a played clip can",
                   "key them with curves, or fire the emote from a repeater pool");
  }
  return Baker(sheet, std::make_shared<const Anatomy>(anatomy), nullptr).bake(idle, {}).map([](Data&& data) {
    return Character(std::make_shared<const Data>(std::move(data)));
  });
}

Result<Character> Character::revised(const Sheet& sheet) const {
  return Baker(sheet, data_->anatomy, data_.get()).bake(idle_of(*data_), {}).map([](Data&& data) {
    return Character(std::make_shared<const Data>(std::move(data)));
  });
}

Character Character::including(std::span<const Clip> clips) const {
  // The sheet has baked before, and a clip cannot make it fail.
  return Character(std::make_shared<const Data>(
      Baker(data_->sheet, data_->anatomy, data_.get()).bake(idle_of(*data_), clips).value()));
}

const Sheet& Character::sheet() const {
  return data_->sheet;
}

const Body& Character::body() const {
  return data_->body;
}

std::vector<std::size_t> Character::channels_moved_by(std::size_t expression) const {
  if (expression >= sheet().expressions.size()) return {};
  const Layer& layer = layer_of(*data_, sheet().expressions[expression].kind);
  const auto baked = std::find_if(layer.expressions.begin(), layer.expressions.end(),
                                  [&](const BakedExpression& each) { return each.source == expression; });
  std::set<std::size_t> moved;
  for (const Controller& controller : layer.controllers_of(*baked)) {
    for (std::uint32_t i = 0; i < width_of(controller.action); ++i) moved.insert(controller.channel + i);
  }
  for (const BakedMixture& mixture : data_->mixtures) {
    if (!moved.contains(mixture.channel)) continue;
    for (const BakedMixture::Bind& bind : mixture.binds) moved.insert(bind.channel);
  }
  return {moved.begin(), moved.end()};
}

}  // namespace troupe
