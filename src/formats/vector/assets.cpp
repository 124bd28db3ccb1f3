#include "troupe/formats/vector/assets.hpp"

#include <fmt/format.h>

#include "base/json_fields.hpp"
#include "formats/vector/asset_kinds.hpp"
#include "formats/vector/clip_file.hpp"
#include "robot/clip_chooser.hpp"
#include "score/sound_files.hpp"

namespace troupe {
namespace {

bool has_list(const Json& json, std::string_view name) {
  const Json* member = json.find(name);
  return member != nullptr && member->array() != nullptr;
}

bool first_entry_has(const Json* list, std::string_view name) {
  if (list == nullptr || list->array() == nullptr || list->array()->empty()) return false;
  return list->array()->front().find(name) != nullptr;
}

std::string_view phrase_for(VectorAsset kind) {
  switch (kind) {
    case VectorAsset::group: return "an animation group";
    case VectorAsset::trigger_map: return "a trigger map";
    case VectorAsset::sprite_definition: return "the definition of a sprite sequence";
    case VectorAsset::light_pattern: return "a backpack light pattern";
    default: return "some other JSON";
  }
}

Result<Json> parse_asset(std::string_view bytes, VectorAsset wanted) {
  Result<Json> json = parse_json(bytes);
  if (!json) return json;
  const bool clip = vector::is_clip_json(*json);
  const VectorAsset kind = vector::asset_kind(*json);
  const bool empty_map =
      wanted == VectorAsset::trigger_map && json->array() != nullptr && json->array()->empty();
  if (!clip && (kind == wanted || empty_map)) return json;
  return failure("",
                 fmt::format("this is {}, not {}", clip ? "a clip" : phrase_for(kind), phrase_for(wanted)));
}

robot::GroupEntry read_entry(const Json& json, std::optional<Diagnostic>& fault) {
  JsonFields fields(json, "an entry of a group", fault);
  robot::GroupEntry entry{.clip = fields.string("Name"), .weight = fields.number("Weight", 1)};
  if (entry.weight < 0) fields.fail_type("Weight", *json.find("Weight"), "0 or more");

  if (const auto mood = robot::mood_named(fields.string("Mood", "Default"))) {
    entry.mood = *mood;
  } else {
    fields.fail_type("Mood", *json.find("Mood"), "Default, LowStim, MedStim, HighStim or Frustrated");
  }

  const auto cooldown = Time::from_ms(fields.number("CooldownTime_Sec", 0) * 1000);
  if (cooldown && *cooldown >= Time{}) {
    entry.cooldown = *cooldown;
  } else {
    fields.fail_type("CooldownTime_Sec", *json.find("CooldownTime_Sec"), "a number of seconds, from 0");
  }

  if (fields.boolean("UseHeadAngle", false)) {
    entry.head_min_deg = fields.number("HeadAngleMin_Deg");
    entry.head_max_deg = fields.number("HeadAngleMax_Deg");
  }
  return entry;
}

}  // namespace

VectorAsset vector::asset_kind(const Json& json) {
  if (has_list(json, "Animations") && json.find("asset") == nullptr) return VectorAsset::group;  // Not glTF.
  if (has_list(json, "Pairs") || first_entry_has(&json, "CladEvent")) return VectorAsset::trigger_map;
  if (first_entry_has(json.find("sequence"), "fileList")) return VectorAsset::sprite_definition;
  if (has_list(json, "onColors")) return VectorAsset::light_pattern;
  return VectorAsset::none;
}

Diagnostic vector::not_a_clip(VectorAsset kind) {
  const bool names_clips = kind == VectorAsset::group || kind == VectorAsset::trigger_map;
  return {.cause = fmt::format("this is {}, not a clip", phrase_for(kind)),
          .remedy = names_clips ? "open one of the clips that it leads to" : ""};
}

VectorAsset vector_asset_kind(std::string_view bytes) {
  const Result<Json> json = parse_json(bytes);
  return json && !vector::is_clip_json(*json) ? vector::asset_kind(*json) : VectorAsset::none;
}

Result<robot::Group> read_group(std::string_view bytes) {
  const Result<Json> json = parse_asset(bytes, VectorAsset::group);
  if (!json) return failure(json.error());
  std::optional<Diagnostic> fault;
  robot::Group group;
  for (const Json& entry : *json->find("Animations")->array()) group.push_back(read_entry(entry, fault));
  if (fault) return failure(*fault);
  return group;
}

Result<decltype(robot::Repertoire::triggers)> read_trigger_map(std::string_view bytes) {
  const Result<Json> json = parse_asset(bytes, VectorAsset::trigger_map);
  if (!json) return failure(json.error());
  std::optional<Diagnostic> fault;
  decltype(robot::Repertoire::triggers) triggers;
  for (const Json& entry : *(json->array() != nullptr ? json->array() : json->find("Pairs")->array())) {
    JsonFields fields(entry, "an entry of a trigger map", fault);
    std::string trigger = fields.string("CladEvent");
    triggers[std::move(trigger)] = fields.string("AnimName");
  }
  if (fault) return failure(*fault);
  return triggers;
}

void learn_sound_names(const Score& score, SoundNames& names) {
  for_each_sound_id(score, [&](const SoundId& sound) {
    if (!sound.name.empty()) names.try_emplace(sound.id, sound.name);
  });
}

void apply_sound_names(const SoundNames& names, Score& score) {
  for_each_sound_id(score, [&](SoundId& sound) {
    const auto known = names.find(sound.id);
    if (sound.name.empty() && known != names.end()) sound.name = known->second;
  });
}

}  // namespace troupe
