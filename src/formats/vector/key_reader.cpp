#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "formats/vector/keys.hpp"
#include "formats/vector/vocabulary.hpp"
#include "score/place.hpp"

namespace troupe::vector {
namespace {

double eye_fallback(std::size_t parameter) {
  using namespace robot::eye;
  const bool is_one =
      parameter == scale_x || parameter == scale_y || parameter == saturation || parameter == lightness;
  return is_one ? 1 : 0;
}

// Reads a table's members, with the binary format's value for each that is absent.
class Members : public JsonFields {
 public:
  Members(const Json& json, Fields fields, std::optional<Diagnostic>& fault)
      : JsonFields(json, "a key", fault), table_(json), fields_(fields), first_fault_(fault) {}

  [[nodiscard]] Members inner(const Json& json, std::string_view name) const {
    return {json, *find_field(fields_, name)->members, first_fault_};
  }

  double real(std::string_view name) { return number(name, find_field(fields_, name)->fallback); }
  Time time(std::string_view name) { return time_ms(name, Time{}); }
  SoundId id(std::string_view name) { return {wrapped_id(real(name))}; }

  template <class Integer>
  Integer whole(std::string_view name) {
    using Limits = std::numeric_limits<Integer>;
    return static_cast<Integer>(std::clamp<double>(real(name), Limits::min(), Limits::max()));
  }

  std::size_t word(std::string_view name, Words words, std::size_t fallback) {
    return index_of(string(name, ""), words).value_or(fallback);
  }

  /// A lone number is a list of one.
  std::vector<double> numbers(std::string_view name) {
    const Json* value = take(name);
    if (value != nullptr && value->number() != nullptr) return {*value->number()};
    std::vector<double> numbers;
    for (const Json& entry : list(name)) {
      if (entry.number() == nullptr)
        fail(entry, fmt::format("\"{}\" must hold numbers, not {}", name, describe(entry)));
      numbers.push_back(entry.number() != nullptr ? *entry.number() : 0);
    }
    return numbers;
  }

  void refuse(std::string_view name, std::string_view expected) {
    fail_type(name, *table_.find(name), expected);
  }

  static std::uint32_t wrapped_id(double id) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::fmod(id, 0x1p32)));
  }

 private:
  const Json& table_;
  Fields fields_;
  std::optional<Diagnostic>& first_fault_;
};

Move read_move(Members& key, std::string_view target, std::string_view variability) {
  return {.duration = key.time("durationTime_ms"),
          .target = key.real(target),
          .variability = key.real(variability)};
}

// Half of a pair has no effect on the robot.
void read_pair(Members& key, std::string_view x, std::string_view y, std::vector<double>& values) {
  const bool whole = key.take(x) != nullptr && key.take(y) != nullptr;
  for (const std::string_view name : {x, y}) {
    values.push_back(whole ? key.real(name) : find_field(fields_of(Kind::face), name)->fallback);
  }
}

Key read_face(Members& key) {
  Key face{.values = {key.real("faceAngle")}};
  read_pair(key, "faceCenterX", "faceCenterY", face.values);
  read_pair(key, "faceScaleX", "faceScaleY", face.values);
  face.values.push_back(key.real("scanlineOpacity"));
  for (const std::string_view name : eye_names) {
    const std::vector<double> eye = key.numbers(name);
    for (std::size_t i = 0; i < robot::eye::parameter_count; ++i) {
      face.values.push_back(i < eye.size() ? eye[i] : eye_fallback(i));
    }
  }
  return face;
}

std::array<double, 3> read_colour(Members& key, std::string_view name) {
  const Json* value = key.take(name);
  if (value == nullptr) return {};
  if (value->string() != nullptr) return colour_named(*value->string()).value_or(std::array{1.0, 1.0, 1.0});
  const std::vector<double> parts = key.numbers(name);
  if (parts.size() < 3) {
    key.fail(*value, fmt::format("\"{}\" must be red, green, blue and perhaps alpha, but it has {} of them",
                                 name, parts.size()));
    return {};
  }
  const double full = std::max({parts[0], parts[1], parts[2]}) > 1 ? 255 : 1;
  return {parts[0] / full, parts[1] / full, parts[2] / full};
}

Key read_lights(Members& key) {
  Key lights{.hold = key.time("durationTime_ms")};
  for (const std::string_view name : light_names) {
    for (const double part : read_colour(key, name)) lights.values.push_back(part);
  }
  return lights;
}

Drive read_drive(Members& key) {
  Drive drive{.duration = key.time("durationTime_ms"), .path = Drive::Path::arc, .speed = key.real("speed")};
  const Json* radius = key.require("radius_mm");
  if (radius == nullptr) return drive;
  const std::string text = radius->string() != nullptr ? *radius->string() : "";
  if (radius->number() != nullptr) {
    drive.radius_mm = *radius->number();
  } else if (const auto number = leading_integer(text)) {
    drive.radius_mm = *number;
  } else if (const auto word = index_of(text, radius_words)) {
    drive.path = *word == 0 ? Drive::Path::straight : Drive::Path::spin;
  } else {
    key.refuse("radius_mm", fmt::format("a number or one of {}", fmt::join(radius_words, ", ")));
  }
  return drive;
}

Turn read_turn(Members& key) {
  const Json* shortest = key.take("useShortestDir");
  const bool as_number = shortest != nullptr && shortest->number() != nullptr;
  return {.duration = key.time("durationTime_ms"),
          .offset_deg = key.real("offset_deg"),
          .speed = key.real("speed_degPerSec"),
          .acceleration = key.real("accel_degPerSec2"),
          .deceleration = key.real("decel_degPerSec2"),
          .tolerance_deg = key.real("tolerance_deg"),
          .half_turns = key.whole<int>("numHalfRevs"),
          .shortest = as_number ? *shortest->number() != 0 : key.boolean("useShortestDir", false)};
}

SpriteKey read_sprite(Members& key) {
  return {.box = key.string("spriteBoxName"),
          .asset = key.string("assetName"),
          .layer = static_cast<int>(key.word("layer", layer_names, SpriteKey{}.layer)),
          .tinted = key.word("renderMethod", render_methods, 0) != 0,
          .ending = static_cast<SpriteKey::Ending>(key.word("spriteSeqEndType", sprite_endings, 0)),
          .opacity_percent = key.real("alpha"),
          .x = key.whole<int>("xPos"),
          .y = key.whole<int>("yPos"),
          .width = key.whole<std::uint32_t>("width"),
          .height = key.whole<std::uint32_t>("height")};
}

std::string sound_name(const Json* names, std::size_t index) {
  if (names != nullptr && names->array() != nullptr) {
    names = index < names->array()->size() ? &(*names->array())[index] : nullptr;
  } else if (index != 0) {
    names = nullptr;
  }
  return names != nullptr && names->string() != nullptr ? *names->string() : "";
}

struct GroupLists {
  std::vector<double> ids;
  std::vector<double> volumes;
  std::vector<double> probabilities;
  const Json* names = nullptr;
};

// The robot skips a group whose lists differ in length.
void add_group(const GroupLists& lists, SoundCue& cue) {
  if (lists.volumes.size() != lists.ids.size() || lists.probabilities.size() != lists.ids.size()) return;
  std::vector<SoundChoice>& group = cue.groups.emplace_back();
  for (std::size_t i = 0; i < lists.ids.size(); ++i) {
    group.push_back({.sound = {Members::wrapped_id(lists.ids[i]), sound_name(lists.names, i)},
                     .volume = lists.volumes[i],
                     .probability = lists.probabilities[i]});
  }
}

SoundCue read_old_audio(Members& key) {
  GroupLists lists{.ids = key.numbers("audioEventId"), .probabilities = key.numbers("probability")};
  const std::size_t count = lists.ids.size();
  lists.volumes.assign(count, key.number("volume", 1));
  lists.names = key.take("audioName");
  if (lists.probabilities.empty() && count != 0)
    lists.probabilities.assign(count, 1 / static_cast<double>(count));
  SoundCue cue;
  add_group(lists, cue);
  return cue;
}

std::vector<SoundSetting> read_settings(Members& key, std::string_view name, std::string_view group_name) {
  std::vector<SoundSetting> settings;
  for (const Json& json : key.list(name)) {
    Members setting = key.inner(json, name);
    settings.push_back({setting.id(group_name), setting.id("stateId")});
  }
  return settings;
}

SoundCue read_audio(Members& key) {
  if (key.take("audioEventId") != nullptr) return read_old_audio(key);
  SoundCue cue{.states = read_settings(key, "states", "stateGroupId"),
               .switches = read_settings(key, "switches", "switchGroupId")};
  for (const Json& json : key.list("eventGroups")) {
    Members group = key.inner(json, "eventGroups");
    add_group({group.numbers("eventIds"), group.numbers("volumes"), group.numbers("probabilities"),
               group.take("audioName")},
              cue);
  }
  for (const Json& json : key.list("parameters")) {
    Members parameter = key.inner(json, "parameters");
    cue.parameters.push_back({parameter.id("parameterID"), parameter.real("value"), parameter.time("time_ms"),
                              parameter.whole<int>("curveType")});
  }
  return cue;
}

Item read_untimed(Kind kind, Members& key) {
  switch (kind) {
    case Kind::lift: return read_move(key, "height_mm", "heightVariability_mm");
    case Kind::face: return read_face(key);
    case Kind::head: return read_move(key, "angle_deg", "angleVariability_deg");
    case Kind::audio: return read_audio(key);
    case Kind::lights: return read_lights(key);
    case Kind::flipbook:
      return Flipbook{.sequence = key.string("animName"), .scanline_opacity = key.real("scanlineOpacity")};
    case Kind::event: return Signal{.name = key.string("event_id"), .waits = true};
    case Kind::body: return read_drive(key);
    case Kind::record: return HeadingRecord{};
    case Kind::turn: return read_turn(key);
    case Kind::sprite: break;
  }
  return read_sprite(key);
}

}  // namespace

Result<Item> read_key(Kind kind, const Json& key) {
  std::optional<Diagnostic> fault;
  Members members(key, fields_of(kind), fault);
  const Time time = members.time("triggerTime_ms");
  Item item = read_untimed(kind, members);
  if (fault) return failure(std::move(*fault));
  set_time(item, time);
  return item;
}

std::vector<std::string_view> missing_fields(Kind kind, const Json& key) {
  std::vector<std::string_view> missing;
  for (const Field& field : fields_of(kind)) {
    const Json* value = key.find(field.name);
    if (required_in_json(kind, field) && (value == nullptr || value->is_null()))
      missing.push_back(field.name);
  }
  return missing;
}

std::optional<Time> time_of_key(const Json& key) {
  const Json* trigger = key.find("triggerTime_ms");
  return trigger != nullptr && trigger->number() != nullptr ? Time::from_ms(*trigger->number())
                                                            : std::nullopt;
}

std::string place_of_key(std::string_view clip, std::string_view track, const Json& key) {
  const auto time = time_of_key(key);
  const std::string place = time ? place_of(clip, track, *time) : place_of(clip, track);
  return key.line() != 0 && !time ? fmt::format("{}, line {}", place, key.line()) : place;
}

Json::Array padded_eye(Json::Array eye) {
  while (eye.size() < robot::eye::parameter_count) eye.emplace_back(eye_fallback(eye.size()));
  return eye;
}

}  // namespace troupe::vector
