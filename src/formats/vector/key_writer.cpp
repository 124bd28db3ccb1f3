#include <algorithm>
#include <span>

#include "formats/vector/keys.hpp"
#include "formats/vector/vocabulary.hpp"

namespace troupe::vector {
namespace {

template <class Values, class Convert>
Json list_of(const Values& values, const Convert& convert) {
  Json::Array list;
  list.reserve(values.size());
  for (const auto& value : values) list.emplace_back(convert(value));
  return list;
}

void add_face(std::span<const double> values, Json::Object& key) {
  for (std::size_t i = 0; i < face_names.size(); ++i) set(key, face_names[i], values[i]);
  for (std::size_t side = 0; side < eye_names.size(); ++side) {
    const std::size_t first = face_names.size() + side * robot::eye::parameter_count;
    set(key, eye_names[side],
        list_of(values.subspan(first, robot::eye::parameter_count), [](double v) { return v; }));
  }
}

void add_lights(std::span<const double> values, Json::Object& key) {
  for (std::size_t light = 0; light < light_names.size(); ++light) {
    const std::span<const double> parts = values.subspan(light * 3, 3);
    // The robot takes a colour with any part above 1 to be out of 255.
    const double full = *std::max_element(parts.begin(), parts.end()) > 1 ? 255 : 1;
    set(key, light_names[light], Json::Array{parts[0] * full, parts[1] * full, parts[2] * full, 0});
  }
  for (const std::string_view side : side_light_names) set(key, side, Json::Array{0, 0, 0, 0});
}

void add_members(Kind kind, const Key& item, Json::Object& key) {
  kind == Kind::face ? add_face(item.values, key) : add_lights(item.values, key);
}

void add_members(Kind kind, const Move& move, Json::Object& key) {
  set(key, kind == Kind::head ? "angle_deg" : "height_mm", move.target);
  set(key, kind == Kind::head ? "angleVariability_deg" : "heightVariability_mm", move.variability);
}

void add_members(Kind /*kind*/, const Drive& drive, Json::Object& key) {
  const std::string_view word = radius_words[drive.path == Drive::Path::straight ? 0 : 1];
  set(key, "radius_mm", drive.path == Drive::Path::arc ? Json(drive.radius_mm) : Json(word));
  set(key, "speed", drive.speed);
}

void add_members(Kind /*kind*/, const HeadingRecord& /*record*/, Json::Object& /*key*/) {}

void add_members(Kind /*kind*/, const Turn& turn, Json::Object& key) {
  set(key, "offset_deg", turn.offset_deg);
  set(key, "speed_degPerSec", turn.speed);
  set(key, "accel_degPerSec2", turn.acceleration);
  set(key, "decel_degPerSec2", turn.deceleration);
  set(key, "tolerance_deg", turn.tolerance_deg);
  set(key, "numHalfRevs", turn.half_turns);
  set(key, "useShortestDir", turn.shortest);
}

void add_members(Kind /*kind*/, const Signal& signal, Json::Object& key) {
  set(key, "event_id", signal.name);
}

void add_members(Kind /*kind*/, const Flipbook& flipbook, Json::Object& key) {
  set(key, "animName", flipbook.sequence);
  if (flipbook.scanline_opacity != 1) set(key, "scanlineOpacity", flipbook.scanline_opacity);
}

void add_members(Kind /*kind*/, const SpriteKey& sprite, Json::Object& key) {
  set(key, "spriteBoxName", sprite.box);
  set(key, "layer", layer_names[static_cast<std::size_t>(sprite.layer)]);
  set(key, "assetName", sprite.asset);
  set(key, "renderMethod", render_methods[sprite.tinted ? 1 : 0]);
  set(key, "spriteSeqEndType", sprite_endings[static_cast<std::size_t>(sprite.ending)]);
  set(key, "alpha", sprite.opacity_percent);
  set(key, "xPos", sprite.x);
  set(key, "yPos", sprite.y);
  set(key, "width", sprite.width);
  set(key, "height", sprite.height);
}

Json::Object group_of(const std::vector<SoundChoice>& choices) {
  Json::Object group{{"eventIds", list_of(choices, [](const SoundChoice& c) { return c.sound.id; })},
                     {"volumes", list_of(choices, [](const SoundChoice& c) { return c.volume; })},
                     {"probabilities", list_of(choices, [](const SoundChoice& c) { return c.probability; })}};
  if (std::any_of(choices.begin(), choices.end(),
                  [](const SoundChoice& c) { return !c.sound.name.empty(); })) {
    set(group, "audioName", list_of(choices, [](const SoundChoice& c) { return c.sound.name; }));
  }
  return group;
}

Json settings_of(const std::vector<SoundSetting>& settings, const char* group_name) {
  return list_of(settings, [group_name](const SoundSetting& setting) {
    return Json::Object{{group_name, setting.group.id}, {"stateId", setting.state.id}};
  });
}

Json::Object parameter_of(const SoundParameter& parameter) {
  return {{"parameterID", parameter.parameter.id},
          {"value", parameter.value},
          {"time_ms", parameter.time.ms()},
          {"curveType", parameter.curve}};
}

void add_members(Kind /*kind*/, const SoundCue& cue, Json::Object& key) {
  if (!cue.groups.empty()) set(key, "eventGroups", list_of(cue.groups, group_of));
  if (!cue.states.empty()) set(key, "states", settings_of(cue.states, "stateGroupId"));
  if (!cue.switches.empty()) set(key, "switches", settings_of(cue.switches, "switchGroupId"));
  if (!cue.parameters.empty()) set(key, "parameters", list_of(cue.parameters, parameter_of));
}

}  // namespace

Json::Object plain_key(Kind kind, const Item& item) {
  Json::Object key{{"Name", key_name(kind)}, {"triggerTime_ms", time_of(item).ms()}};
  if (const Time* duration = duration_of(item)) set(key, "durationTime_ms", duration->ms());
  std::visit([&](const auto& each) { add_members(kind, each, key); }, item);
  return key;
}

}  // namespace troupe::vector
