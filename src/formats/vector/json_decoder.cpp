// Anki's JSON and flatc's, decoded to clips of keys.

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "formats/vector/asset_kinds.hpp"
#include "formats/vector/clip_file.hpp"
#include "formats/vector/flatc_text.hpp"
#include "formats/vector/vocabulary.hpp"
#include "score/place.hpp"

namespace troupe::vector {
namespace {

bool looks_like_key(const Json& json) {
  return kind_of_key(json) || json.find("triggerTime_ms") != nullptr;
}

bool holds_a_key(const JsonMember& member) {
  const Json::Array* keys = member.value.array();
  return keys != nullptr && std::any_of(keys->begin(), keys->end(), looks_like_key);
}

bool is_empty_list(const JsonMember& member) {
  return member.value.array() != nullptr && member.value.array()->empty();
}

bool is_anki_json(const Json& json) {
  const Json::Object* members = json.object();
  if (members == nullptr || members->empty()) return false;
  if (std::any_of(members->begin(), members->end(), holds_a_key)) return true;
  return std::all_of(members->begin(), members->end(), is_empty_list) &&
         asset_kind(json) == VectorAsset::none;
}

const Json::Array* flatc_clips(const Json& json) {
  const Json* clips = json.find("clips");
  if (clips == nullptr || clips->array() == nullptr) return nullptr;
  const auto is_clip = [](const Json& clip) { return clip.find("keyframes") != nullptr; };
  return std::any_of(clips->array()->begin(), clips->array()->end(), is_clip) ? clips->array() : nullptr;
}

// flatc prints a float that is not finite as a word.
void read_number_words(Json& value) {
  if (Json::Array* list = value.array()) std::for_each(list->begin(), list->end(), read_number_words);
  if (value.string() == nullptr) return;
  const std::string word = *value.string();
  if (word == "nan" || word == "-nan") value = std::numeric_limits<double>::quiet_NaN();
  if (word == "inf") value = std::numeric_limits<double>::infinity();
  if (word == "-inf") value = -std::numeric_limits<double>::infinity();
}

// Puts in the values that a binary file leaves out.
void complete(Json::Object& table, Fields fields) {
  for (JsonMember& member : table) {
    const Field* field = find_field(fields, member.name);
    if (field != nullptr && field->type == Type::float32) read_number_words(member.value);
    if (field == nullptr || field->type != Type::table || member.value.array() == nullptr) continue;
    for (Json& inner : *member.value.array()) {
      if (inner.object() != nullptr) complete(*inner.object(), *field->members);
    }
  }
  for (const Field& field : fields) {
    if (field.is_list() || field.type == Type::text || find(table, field.name) != nullptr) continue;
    set(table, field.name, field.type == Type::boolean ? Json(field.fallback != 0) : Json(field.fallback));
  }
}

// Text stays text unless it is the plain spelling of its number, so that "12.7" can be written back.
void read_radius_text(Json::Object& key) {
  const Json* radius = find(key, "radius_mm");
  if (radius == nullptr || radius->string() == nullptr) return;
  const auto number = leading_integer(*radius->string());
  if (number && fmt::format("{:.0f}", *number) == *radius->string()) set(key, "radius_mm", *number);
}

Json key_from_table(Json table, std::string_view track) {
  Json::Object* members = table.object();
  if (members == nullptr) return table;
  if (const auto kind = kind_named(track)) complete(*members, fields_of(*kind));
  read_radius_text(*members);
  set(*members, "Name", track);
  return table;
}

bool has_cozmo_fields(const RawClip& clip) {
  return std::any_of(clip.keys.begin(), clip.keys.end(), [](const Json& key) {
    return key.find("audioEventId") != nullptr || key.find("Left") != nullptr;
  });
}

ClipFile decode_flatc(const Json::Array& clips) {
  ClipFile file{.encoding = Encoding::binary, .is_flatc_text = true};
  for (const Json& clip : clips) file.clips.push_back(clip_from_tables(clip));
  if (std::any_of(file.clips.begin(), file.clips.end(), has_cozmo_fields)) file.robot = Robot::cozmo;
  return file;
}

ClipFile decode_anki(const Json::Object& members) {
  ClipFile file;
  for (const JsonMember& member : members) {
    const Json::Array* list = member.value.array();
    const auto is_object = [](const Json& entry) { return entry.object() != nullptr; };
    if (list != nullptr && (list->empty() || std::any_of(list->begin(), list->end(), is_object))) {
      file.clips.push_back({member.name, *list});
    } else {
      file.other_members.push_back(member);
    }
  }
  return file;
}

Result<ClipFile> decode_parsed(const Json& json) {
  if (is_anki_json(json)) return decode_anki(*json.object());
  if (const Json::Array* clips = flatc_clips(json)) return decode_flatc(*clips);
  return failure(not_a_clip(asset_kind(json)));
}

}  // namespace

const Json* exact_member(const Json& object, std::string_view name) {
  if (object.object() == nullptr) return nullptr;
  for (const JsonMember& member : *object.object()) {
    if (member.name == name) return member.value.is_null() ? nullptr : &member.value;
  }
  return nullptr;
}

std::optional<Kind> kind_of_key(const Json& key) {
  const Json* name = key.find("Name");
  return name != nullptr && name->string() != nullptr ? kind_named(*name->string()) : std::nullopt;
}

bool is_clip_json(const Json& json) {
  return is_anki_json(json) || flatc_clips(json) != nullptr;
}

bool is_robot_json(const Source& source) {
  if (source.json != nullptr)
    return is_clip_json(*source.json) || asset_kind(*source.json) != VectorAsset::none;
  const std::string text = decode_text(source.bytes.substr(0, 4096));
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string::npos || (text[start] != '{' && text[start] != '/')) return false;
  constexpr std::array<std::string_view, 3> clues{"KeyFrame", "keyframes", "triggerTime_ms"};
  return std::any_of(clues.begin(), clues.end(),
                     [&](auto clue) { return text.find(clue) != std::string::npos; });
}

Result<ClipFile> decode_json(const Source& source) {
  if (source.json != nullptr) {
    Result<ClipFile> file = decode_parsed(*source.json);
    const bool is_wide = source.bytes.find('\0') != std::string_view::npos;
    if (file) file->is_plain_utf8 = !is_wide && !source.bytes.starts_with("\xEF\xBB\xBF");
    return file;
  }
  // Only flatc's output may have bare names; the robot refuses them in a clip of its own.
  const Result<Json> quoted = parse_json(quote_bare_words(decode_text(source.bytes)));
  if (quoted && flatc_clips(*quoted) != nullptr) return decode_flatc(*flatc_clips(*quoted));
  if (!quoted && source.bytes.find("keyframes:") != std::string_view::npos) return failure(quoted.error());
  return parse_json(source.bytes).and_then(decode_parsed);
}

RawClip clip_from_tables(const Json& clip) {
  RawClip raw;
  const Json* name = clip.find("Name");
  if (name != nullptr && name->string() != nullptr) raw.name = *name->string();
  const Json* tracks = clip.find("keyframes");
  if (tracks == nullptr || tracks->object() == nullptr) {
    raw.damage = failure(place_of(title_of(raw)), "the clip has no \"keyframes\" table").value();
    return raw;
  }
  for (const JsonMember& track : *tracks->object()) {
    if (track.value.array() == nullptr) {
      const std::string cause =
          fmt::format("a track must be a list of keys, but this is {}", describe(track.value));
      raw.damage = failure(place_of(title_of(raw), track.name), cause).value();
      return raw;
    }
    for (const Json& table : *track.value.array()) raw.keys.push_back(key_from_table(table, track.name));
  }
  return raw;
}

}  // namespace troupe::vector
