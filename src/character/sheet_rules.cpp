#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "base/vectors.hpp"
#include "character/character_data.hpp"
#include "character/expression_names.hpp"
#include "character/judge.hpp"
#include "character/loudness_rules.hpp"
#include "score/visit.hpp"

namespace troupe {
namespace {

void check_bone(const BoneControl& control, Judge& judge) {
  judge.named("bone", control.bone);
  judge.require(control.end != BonePose{}, "its bone has no end pose",
                R"(add one such as "end": {"rotation_deg": [0, 10, 0]})");
  for (const BonePose& pose : {control.start, control.end}) {
    for (const auto& part : {pose.position, pose.rotation_deg, pose.scale})
      judge.require(!part || length(*part) < 1e9F, "its bone's pose has a number that is huge or not finite");
  }
}

void check_component(const ExpressionComponent& component, Judge& judge) {
  const auto check_extent = [&](const auto& control) {
    judge.number("max", control.max);
    judge.number("min", control.min.value_or(0));
  };
  std::visit(
      Overloaded{[&](std::monostate) {
                   judge.require(
                       false, "it moves nothing",
                       "give it a shape, channel, bone, sprite, texture, material, parameter or event");
                 },
                 [&](const ShapeControl& control) {
                   judge.named("shape", control.shape);
                   check_extent(control);
                 },
                 [&](const ChannelControl& control) {
                   judge.named("channel", control.channel);
                   check_extent(control);
                 },
                 [&](const BoneControl& control) { check_bone(control, judge); },
                 [&](const FramesControl& control) {
                   judge.named("target", control.target);
                   judge.require(!control.frames.empty(), "it has no frames");
                 },
                 [&](const ParameterControl& control) {
                   judge.named("parameter", control.name);
                   judge.number("on value", control.on);
                   judge.number("off value", control.off);
                 },
                 [&](const EventControl& control) { judge.named("event", control.name); }},
      component.control);
  judge.time("delay", component.delay);
  judge.time("on time", component.on);
  judge.time("hold time", component.hold);
  judge.time("off time", component.off);
  judge.easing(component.easing);
}

void check_expression(const Expression& expression, Judge& judge) {
  judge.require(!expression.name.empty(), "it has no name");
  const bool is_silence = expression.kind == Expression::Kind::viseme && expression.name == "sil";
  judge.require(!expression.components.empty() || is_silence, "it has no components");
  if (expression.kind == Expression::Kind::head || expression.kind == Expression::Kind::eye ||
      expression.kind == Expression::Kind::track_lid) {
    const bool tilts = expression.direction == Expression::Direction::tilt_left ||
                       expression.direction == Expression::Direction::tilt_right;
    judge.require(expression.direction != Expression::Direction::none, "it has no direction");
    judge.require(!tilts || expression.kind == Expression::Kind::head, "only a head can tilt");
    judge.number("range", expression.range_deg, 0.001, 360);
  }
  for (std::size_t i = 0; i < expression.components.size(); ++i) {
    judge.at(place_of(expression, i));
    check_component(expression.components[i], judge);
  }
}

void check_pool(const EmotePool& pool, std::span<const std::string_view> emotes, Judge& judge) {
  judge.require(!pool.emotes.empty(), "it has no emotes");
  for (const std::string& name : pool.emotes) {
    if (std::binary_search(emotes.begin(), emotes.end(), name) || !judge.verdict) continue;
    judge.require(false, "there is no emote named " + in_quotes(name), did_you_mean(name, emotes));
  }
  judge.interval("interval", pool.interval);
  judge.time("start", pool.start);
  if (pool.hold) judge.times("hold time", *pool.hold, {});
  judge.number("chance", pool.chance, 0, 1);
  judge.number("count", pool.count, 1, 1000);
  judge.number("threshold", pool.threshold, 0, 1);
  judge.number("strength", pool.strength.low, 0, 1);
  judge.number("strength", pool.strength.high, pool.strength.low, 1);
}

void check_gaze(const GazeSettings& gaze, Judge& judge) {
  judge.number("affinity", gaze.affinity, 0, 1);
  judge.interval("affinity interval", gaze.affinity_interval);
  judge.interval("glance interval", gaze.glance_interval);
  judge.angles("glance field", gaze.glance_field, 0);
  judge.angles("eye limit", gaze.eye_limit, 0);
  judge.angles("head limit", gaze.head_limit, 0);
  judge.angles("head offset", gaze.head_offset, -180);
  judge.number("head share", gaze.head_share, 0, 1);
  judge.time("head time", gaze.head_time, 1_ms);
  judge.time("update delay", gaze.update_delay);
  judge.require(is_finite(gaze.eye_position), "its eye position is not finite");
}

void check_triggers(const Sheet& sheet, Judge& judge) {
  const std::vector<std::string_view> visemes = expression_names(sheet, Expression::Kind::viseme);
  judge.at("loudness");
  for (const LoudnessTrigger& trigger : sheet.loudness->triggers) {
    if (std::find(visemes.begin(), visemes.end(), trigger.viseme) != visemes.end() || !judge.verdict)
      continue;
    judge.require(false, "there is no viseme named " + in_quotes(trigger.viseme),
                  did_you_mean(trigger.viseme, visemes));
  }
}

}  // namespace

std::string place_of(const Expression& expression) {
  constexpr std::array kinds = {"viseme", "emote", "head", "eye", "blink lid", "track lid"};
  return fmt::format("{} {}", kinds[static_cast<std::size_t>(expression.kind)], in_quotes(expression.name));
}

std::string place_of(const Expression& expression, std::size_t component) {
  const std::string& name = expression.components[component].name;
  return fmt::format("{}, component {}{}", place_of(expression), component + 1,
                     name.empty() ? "" : " " + in_quotes(name));
}

Result<void> check_sheet(const Sheet& sheet) {
  Judge judge;
  std::set<std::string> places;
  const auto enter = [&](const std::string& place, const std::string& whole_name) {
    judge.at(place);
    judge.require(places.insert(place + whole_name).second, "another has this name", "rename one of them");
  };
  for (const Expression& expression : sheet.expressions) {
    enter(place_of(expression), expression.name);
    check_expression(expression, judge);
  }
  std::vector<std::string_view> emotes = expression_names(sheet, Expression::Kind::emote);
  std::sort(emotes.begin(), emotes.end());
  for (const EmotePool& pool : sheet.pools) {
    if (pool.name.empty()) {
      judge.at(fmt::format("pool {}", &pool - sheet.pools.data() + 1));
    } else {
      enter("pool " + in_quotes(pool.name), pool.name);
    }
    check_pool(pool, emotes, judge);
  }
  for (const Mixture& mixture : sheet.mixtures) {
    enter("mixture " + in_quotes(mixture.name), mixture.name);
    judge.require(!mixture.name.empty(), "it has no name");
    for (const Mixture::Bind& bind : mixture.binds) {
      judge.named("bind's channel", bind.channel);
      judge.number("bind's amount", bind.amount);
    }
  }
  judge.at("gaze");
  check_gaze(sheet.gaze, judge);
  judge.at("blinks");
  judge.interval("interval", sheet.blinks.interval);
  if (!sheet.loudness) return judge.verdict;
  check_triggers(sheet, judge);
  return judge.verdict.and_then([&] { return check_loudness(*sheet.loudness); });
}

}  // namespace troupe
