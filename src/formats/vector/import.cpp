#include "formats/vector/import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/json_fields.hpp"
#include "base/text.hpp"
#include "formats/vector/keys.hpp"
#include "formats/vector/vocabulary.hpp"
#include "score/item_rules.hpp"
#include "score/place.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::vector {
namespace {

bool has_short_eye(const Json& key) {
  return std::any_of(eye_names.begin(), eye_names.end(), [&](std::string_view name) {
    const Json* eye = key.find(name);
    return eye != nullptr && eye->array() != nullptr && eye->array()->size() < robot::eye::parameter_count;
  });
}

Result<std::vector<Lane>> read_lanes(std::string_view clip, Json::Array& keys, Encoding encoding,
                                     Losses& losses) {
  std::vector<Lane> lanes;
  for (Json& key : keys) {
    const auto kind = kind_of_key(key);
    if (!kind) {
      losses.add({place_of(clip), time_of_key(key)}, unknown_track_cause(key) + ", so it is left out");
      continue;
    }
    const Origin origin{place_of(clip, track_name(*kind)), time_of_key(key)};
    make_finite(key, *kind, origin, losses);
    Result<Item> item = read_key(*kind, key);
    if (!item) return failure(unreadable_key(clip, *kind, key, item.error()));
    for (const std::string_view field : missing_fields(*kind, key)) {
      losses.add(origin, fmt::format("a key has no \"{}\", so the default is used", field));
    }
    remember_spelling(*kind, key, encoding, *item);
    lane_for(*kind, lanes).items.push_back(std::move(*item));
  }
  return lanes;
}

Result<Timeline> read_clip(RawClip& clip, std::string name, const ClipFile& file, Report& report) {
  if (clip.damage) return failure(*clip.damage);
  Losses losses;
  auto lanes = read_lanes(title_of(clip), clip.keys, file.encoding, losses);
  if (!lanes) return failure(lanes.error());

  Timeline timeline{.name = std::move(name), .profile = Profile::firmware};
  for (Lane& lane : *lanes) timeline.tracks.push_back(track_from(std::move(lane)));
  Report faults;
  check_items(timeline, faults);
  if (!faults.items.empty()) return failure(faults.items.front());

  Json::Object extras;
  if (timeline.name != clip.name) {
    set(extras, file_name_extra, clip.name.value_or(""));
    losses.add({place_of(title_of(clip))},
               fmt::format("{}, so it is called {}",
                           title_of(clip) == clip.name ? "a later clip has the same name" : "it has no name",
                           in_quotes(timeline.name)));
  }
  const bool vector_binary = file.robot == Robot::vector && file.encoding == Encoding::binary;
  if (vector_binary && std::any_of(clip.keys.begin(), clip.keys.end(), has_short_eye))
    set(extras, short_eyes_extra, true);
  if (!extras.empty()) set(timeline.extras, extras_name, std::move(extras));
  losses.report(report);
  return timeline;
}

// As on the robot, a name belongs to the last clip that has it. The others are numbered.
std::vector<std::string> distinct_names(const std::vector<RawClip>& clips) {
  std::map<std::string, std::size_t> owners;
  for (std::size_t i = 0; i < clips.size(); ++i) owners[title_of(clips[i])] = i;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < clips.size(); ++i) {
    std::string name = title_of(clips[i]);
    while (owners.try_emplace(name, i).first->second != i) name += fmt::format(" ({})", i + 1);
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace

void make_finite(Json& value, Kind kind, const Origin& origin, Losses& losses) {
  if (Json::Array* list = value.array()) {
    for (Json& entry : *list) make_finite(entry, kind, origin, losses);
  } else if (Json::Object* members = value.object()) {
    for (JsonMember& member : *members) make_finite(member.value, kind, origin, losses);
  } else if (const double* number = value.number(); number != nullptr && std::isinf(*number)) {
    value = std::copysign(range_of(Type::float32).max, *number);
    losses.add(origin, "an infinite value is read as the largest finite one");
  } else if (number != nullptr && std::isnan(*number) && kind != Kind::face) {
    value = 0;
    losses.add(origin, "a value that is not a number is read as 0");
  }
}

Result<Score> import_clips(ClipFile file, Report& report) {
  std::size_t key_count = 0;
  for (const RawClip& clip : file.clips) key_count += clip.keys.size();
  if (key_count > limits::items) {
    return failure("", fmt::format("the file has {} keys, past the limit of {}", key_count, limits::items));
  }

  Score score;
  std::vector<Diagnostic> errors;
  std::vector<std::string> names = distinct_names(file.clips);
  for (std::size_t i = 0; i < file.clips.size(); ++i) {
    if (Result<Timeline> timeline = read_clip(file.clips[i], std::move(names[i]), file, report)) {
      score.timelines.push_back(std::move(*timeline));
    } else {
      errors.push_back(std::move(timeline.error()));
    }
  }
  const bool nothing_read = score.timelines.empty();
  if (nothing_read && errors.empty()) return failure("", "the file holds no clips");
  report.items.insert(report.items.end(), errors.begin() + (nothing_read ? 1 : 0), errors.end());
  if (nothing_read) return failure(errors.front());

  if (!file.other_members.empty()) set(score.extras, extras_name, std::move(file.other_members));
  if (file.robot == Robot::cozmo) {
    report.note("", "these clips are Cozmo's, and play on Vector's face and body, which have no side lights");
  }
  return score;
}

Diagnostic unreadable_key(std::string_view clip, Kind kind, const Json& key, Diagnostic fault) {
  // A key with no time is placed by its line, which the fault's own line makes needless.
  const bool has_line = !fault.place.empty();
  const std::string place = has_line && !time_of_key(key) ? place_of(clip, track_name(kind))
                                                          : place_of_key(clip, track_name(kind), key);
  fault.place = has_line ? place + ", " + fault.place : place;
  return fault;
}

std::string unknown_track_cause(const Json& key) {
  if (key.object() == nullptr) return fmt::format("{} is not a key", describe(key));
  const Json* name = key.find("Name");
  if (name == nullptr || name->string() == nullptr)
    return "a key has no \"Name\" to say which track it is on";
  return fmt::format("a key is for {}, which is not one of the robot's tracks", in_quotes(*name->string()));
}

}  // namespace troupe::vector
